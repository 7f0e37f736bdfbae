import re
import warnings

import pytest

from docs.lesson_table import updated_readme
from nnlib.course.exports.front_page import PARTS
from nnlib.course.lessons import CHECKOUT, all_lessons
from nnlib.explore.engine.view import shown
from tests.support.in_kernel import try_explorer
from tests.support.peers import import_torch

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def examples(name):
    text = (CHECKOUT / "docs" / name).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def test_the_explorer_example_is_live():
    example, *_ = examples("writing.md")
    set_up, _, last_line = example.strip().rpartition("\n")
    exec(set_up, scope := {})
    eval(last_line, scope)._ipython_display_()
    try_explorer(shown[-1])
    shown[-1].close()


def test_the_library_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in examples("api.md"):
        exec(example, {})
    accuracy, *autodiff = map(float, capsys.readouterr().out.split())
    assert accuracy > 0.96 and autodiff == [9, 6]


def test_the_recipes_for_extending_run_and_check_themselves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "__main__"}
    for example in examples("extending.md"):
        if "import torch" in example:
            import_torch()
        with warnings.catch_warnings(action="error"):
            exec(example, scope)
        assert "assert " in example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)(`+).+?\1", "", page.read_text(encoding="utf-8"))  # code holds no links
    links = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_and_the_front_page_list_every_lesson_alike():
    assert PAGES[0].read_text(encoding="utf-8") == updated_readme(), "run docs/lesson_table.py"
    assert [name for part in PARTS.values() for name in part] == [p.stem for p in all_lessons()]
