"""The shape of the package: imports that run one way, and names that an editor can find."""

import ast
import graphlib
import inspect
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import jedi
import pytest

import nnlib as nn
from nnlib.course import lessons

PACKAGE = Path(nn.__file__).parent
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
LEVELS = {"_support": 0, "datasets": 2, "plots": 3, "explore": 4, "exercises": 4, "lessons": 5}
LEVELS |= dict.fromkeys(["arrays", "preprocessing", "splitting"], 0)  # they know of no network
LEVELS |= {"course": 7, "__main__": 7}
MATHS, CONTENTS = 1, 6


def level(module):
    if module in ("nnlib", "nnlib.explore"):  # tables of contents, which look names up on demand
        return CONTENTS
    return LEVELS.get(module.split(".")[1], MATHS)


def imports(module):
    """Every nnlib module that it imports, inside functions and for type checking too."""
    path = FILES[module]
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in FILES)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names if source in FILES else []:
                yield whole if (whole := f"{source}.{alias.name}") in FILES else source


GRAPH = {module: set(imports(module)) for module in FILES}
EDGES = [(module, other) for module, others in GRAPH.items() for other in others]


def test_imports_run_one_way():
    assert len(EDGES) > 500
    assert [(a, b) for a, b in EDGES if level(b) > level(a)] == []
    graphlib.TopologicalSorter(GRAPH).prepare()  # raises if there is a circle


def test_every_imported_package_is_declared():
    project = tomllib.loads((lessons.CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    sources = "\n".join(path.read_text(encoding="utf-8") for path in FILES.values())
    imported = set(
        re.findall(r"(?m)^ *(?:import (?=\S+( as \w+)?$)|from (?=\S+ import ))(\w+)", sources)
    )
    providers = packages_distributions()
    for module in {name for _, name in imported} - sys.stdlib_module_names - {"nnlib"}:
        assert {name.lower().replace("_", "-") for name in providers[module]} & declared, module


def test_no_lesson_imports_another():
    def lesson(module):
        return (found := re.match(r"nnlib\.lessons\.l\d\d", module)) and found[0]

    assert [(a, b) for a, b in EDGES if lesson(b) and lesson(a) != lesson(b)] == []


def test_each_lesson_has_one_folder_and_every_explorer_is_listed():
    folders = sorted((PACKAGE / "lessons").glob("l[0-9]*"))
    assert [f.name for f in folders] == [f"l{path.stem}" for path in lessons.all_lessons()]
    files = {path.stem for folder in folders for path in folder.glob("[a-z]*.py")}
    text = "".join(path.read_text(encoding="utf-8") for path in lessons.all_lessons())
    helpers = {name for name in files if f".{name} import" in text}  # what set-up cells import
    assert files - helpers - {"drawings", "exercises"} <= set(nn.lessons.__all__) <= files


@pytest.mark.parametrize("module", [nn, nn.datasets, nn.explore], ids=lambda m: m.__name__)
def test_an_editor_completes_every_public_name(module):
    code = f"import nnlib\n{module.__name__}."
    script = jedi.Script(code, project=jedi.Project(PACKAGE.parent))
    assert set(dir(module)) - {each.name for each in script.complete()} == set()
    assert all(getattr(module, name) for name in dir(module))


def test_a_star_import_brings_functions_and_spares_common_variables():
    exec("network = 1\nfrom nnlib import *", scope := {})
    assert scope["load"] is nn.load and scope["network"] == 1


def test_fit_shows_and_hands_on_every_option_of_train(monkeypatch):
    of_train, of_fit = (dict(inspect.signature(f).parameters) for f in (nn.train, nn.fit))
    assert of_fit.items() >= of_train.items()
    options = {name: object() for name in list(of_train)[3:]}
    assert all(re.search(rf"\b{name}\b", nn.fit.__doc__) for name in options)
    received = {}
    monkeypatch.setattr("nnlib.training.train", lambda *data, **named: received.update(named) or ())
    nn.fit(nn.mlp([1, 1]), [1], [1], **options)
    assert received == options
