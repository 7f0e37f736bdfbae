"""A lesson's explorers on the old widget libraries that Colab has."""

import os
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from nnlib.course import lessons
from nnlib.course.run_notebook import run

COLABS = ["ipywidgets==7.7.1", "anywidget==0.9.21", "ipython-genutils", "psygnal"]
PRETEND = """
import sys, types, ipywidgets
assert ipywidgets.__version__ == "7.7.1"
output = sys.modules["google.colab.output"] = types.ModuleType("output")
output.enable_custom_widget_manager = lambda: None
output._widgets = types.SimpleNamespace(_installed_url="manager.js")
"""
TRY = (
    "from tests.support.in_kernel import try_explorer, shown\nfor view in shown: try_explorer(view)"
)


@pytest.fixture(scope="module")
def old_widgets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--retries=1"]
    if subprocess.call([*install, "--target", folder, *COLABS]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("could not fetch ipywidgets 7.7")
    return folder


def test_explorers_work_and_tell_colab_how_to_show_them(old_widgets):
    notebook = lessons.read(lessons.find_lesson("1"))
    notebook.cells = [new_code_cell(PRETEND), *notebook.cells, new_code_cell(TRY)]
    notebook.cells.append(new_code_cell("nn.explore.playground()"))
    run(notebook, {"PYTHONPATH": f"{old_widgets}{os.pathsep}{lessons.CHECKOUT}"})
    shown = [o.metadata for c in notebook.cells for o in c.get("outputs", []) if "metadata" in o]
    explorers = [each for each in shown if each.get("nnlib", {}).get("explorer")]
    assert explorers and all("manager.js" in str(each) for each in explorers)
