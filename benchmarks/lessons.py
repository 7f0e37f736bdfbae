"""Each lesson's running time, peak memory and redraws, as a student has it: with no test cells."""

import json
import statistics
import time
from pathlib import Path

import nbformat

from nnlib.course import lessons, run_notebook
from nnlib.course.editions import as_book

AFTERWARDS = f"""
import runpy, time
print(time.time())
status = open("/proc/self/status", encoding="ascii").read()
print(int(status.split("VmHWM:")[1].split()[0]) / 1024)
runpy.run_path({str(Path(__file__).with_name("in_kernel.py"))!r})["report_redraws"]()
"""


def measure():
    results, redraws = {}, {}
    for path in lessons.all_lessons():
        notebook, started = as_book(lessons.read(path)), time.time()
        notebook.cells.append(nbformat.v4.new_code_cell(AFTERWARDS))
        run_notebook.run(notebook)
        ended, peak, report = notebook.cells[-1].outputs[0].text.splitlines()
        results[f"{path.stem}: Run All from a cold kernel, s"] = float(ended) - started
        results[f"{path.stem}: peak memory, MB"] = float(peak)
        redraws |= {f"{path.stem[:2]} {name}": ms for name, ms in json.loads(report).items()}
    results["explorers timed"] = len(redraws)
    results["redraw of the median explorer, ms"] = statistics.median(
        ms["median"] for ms in redraws.values()
    )
    for name in sorted(redraws, key=lambda name: -redraws[name]["slowest"])[:5]:
        results[f"slow redraw: {name}, {redraws[name]['slowest control']}, ms"] = redraws[name][
            "slowest"
        ]
    return results
