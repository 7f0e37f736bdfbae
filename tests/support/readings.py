"""The numbers that explorers display: their sums must hold, and they must stay as recorded.

After changing an explorer on purpose, run its tests with NNLIB_RECORD=1, and read the difference.
"""

import json
import math
import os
import re
from pathlib import Path

from matplotlib.text import Text

FOLDER = Path(__file__).parents[1] / "data" / "readings"
NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+−]?\d+)?"
# Two or more numbers joined by operations, then = and one number.
SUM = re.compile(
    rf"(?:^|[=:] )([−(\d][-+−×/÷(),.\d ]*[+−×/÷(][-+−×/÷(),.\d ]*) = "
    rf"({NUMBER})(%?)(?![\d.,]| [+−×/÷])"
)
# These rest on long float32 runs, which differ between processors. They are recorded on untrained
# networks instead, by test_readings.py, or have tests of their own.
TRAINED = {
    name for file in FOLDER.glob("*_trained.txt") for name in file.read_text("utf-8").split()
}


def words_on(explorer):
    artists = [artist for group in explorer.painter._groups() for artist in group]
    texts = [text for artist in artists if artist.get_visible() for text in artist.findobj(Text)]
    lines = [line for text in texts if text.get_visible() for line in text.get_text().splitlines()]
    return [" ".join(line.split()) for line in lines if re.search(r"\d", line)] or [
        explorer.reading()
    ]


def readings(explorer):
    explorer.reset()
    found = {"at first": words_on(explorer)}
    for preset in explorer.presets:
        explorer.choose_preset(preset)
        found[preset] = words_on(explorer)
    explorer.reset()
    return found


def value(text):
    return float(text.replace("−", "-").replace(",", ""))


def last_digit(text):
    digits, _, exponent = text.partition("e")
    return 10.0 ** (value(exponent or "0") - len(digits.partition(".")[2]))


def wrong_sums(line):
    """Those that rounding cannot explain."""
    for sum_, result, percent in SUM.findall(line):
        parts = re.findall(NUMBER.removeprefix("−?"), sum_)
        formula = re.sub(NUMBER.removeprefix("−?"), "{}", sum_).replace(")(", ")*(")
        formula = formula.translate(str.maketrans("−×÷", "-*/"))
        numbers, scale = list(map(value, parts)), 100 if percent else 1
        try:
            exact, slack = scale * eval(formula.format(*numbers)), 0.51 * last_digit(result)
        except SyntaxError, ZeroDivisionError:
            continue
        for i, part in enumerate(parts):
            moved = [
                *numbers[:i],
                numbers[i] + last_digit(part) / 2 * ("." in part),
                *numbers[i + 1 :],
            ]
            slack += abs(scale * eval(formula.format(*moved)) - exact)
        if abs(exact - value(result)) > slack:
            yield f"{sum_} is {exact:g}, not {result}"


def alike(line, recorded):
    """The same words, and numbers that differ by at most a rounding."""
    pairs = zip(re.findall(NUMBER, line), re.findall(NUMBER, recorded), strict=False)
    return re.sub(NUMBER, "#", line) == re.sub(NUMBER, "#", recorded) and all(
        math.isclose(value(a), value(b), abs_tol=1.01 * last_digit(b) * ("." in b))
        for a, b in pairs
    )


def check(explorer, lesson, against_record=True):
    found = readings(explorer)
    faults = [fault for lines in found.values() for line in lines for fault in wrong_sums(line)]
    assert not faults, f"{explorer.name}: {faults}"
    if not against_record:
        return
    path = FOLDER / f"{lesson}_{explorer.name}.json"
    if os.environ.get("NNLIB_RECORD"):
        rows = (json.dumps({key: lines}, ensure_ascii=False)[1:-1] for key, lines in found.items())
        path.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
    recorded = json.loads(path.read_text(encoding="utf-8"))
    assert found.keys() == recorded.keys(), f"{explorer.name} has other presets than recorded"
    for state, lines in found.items():
        for line, old in zip(lines, recorded[state], strict=True):
            assert alike(line, old), f"{explorer.name}, {state}: shows {line!r}, and not {old!r}"
