"""Checking an answer as its lesson would, without running the whole lesson."""

import ast
import io
import linecache
import tomllib
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from nnlib.course import lessons
from nnlib.course.editions import checked_exercises

FOLDER = Path(__file__).parents[1] / "data" / "answers"


@dataclass
class Exercise:
    name: str
    cell_id: str
    blank: str  # its cell, above the check
    check: str
    model: str  # the answer in its solution
    is_bug: bool
    earlier: list  # the lesson's statements so far, with the model answers filled in

    def scope(self, code):
        """The names that this code needs from the cells above, and no others."""
        needed, chosen = (
            _read(ast.parse(f"{code}\n{self.check}")) - _bound(ast.parse(code).body),
            [],
        )
        for statement in reversed(self.earlier):
            if _bound([statement]) & needed:
                chosen.insert(0, statement)
                needed = needed - _replaced(statement) | _read(statement)
        with redirect_stdout(io.StringIO()):
            exec(compile(ast.Module(chosen, []), "<lesson>", "exec"), scope := {})
        return scope

    def verdict(self, code, scope=None):
        scope = dict(scope or self.scope(code))
        linecache.cache["<answer>"] = len(code), None, code.splitlines(True), "<answer>"
        exec(compile(code, "<answer>", "exec"), scope)
        return eval(self.check, scope)


def _read(tree):
    """The names that it takes from outside itself."""
    if isinstance(tree, ast.Name):
        return {tree.id} if isinstance(tree.ctx, ast.Load) else set()
    names = set().union(*map(_read, ast.iter_child_nodes(tree)))
    if isinstance(tree, ast.FunctionDef | ast.Lambda | ast.ListComp | ast.GeneratorExp):
        names -= _stored(tree) | {part.arg for part in ast.walk(tree) if isinstance(part, ast.arg)}
    return names


def _stored(tree):
    names = (part for part in ast.walk(tree) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _replaced(statement):
    if isinstance(statement, ast.Try):
        return _bound(statement.body)
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in statement.names}
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    return _stored(statement) if isinstance(statement, ast.Assign) else set()


def _bound(statements):
    """The names that they set, whole or in part."""
    parts = [t for s in statements for t in getattr(s, "targets", []) if not _stored(t)]
    return set().union(*map(_replaced, statements), *map(_read, parts))


def _exercises_in(notebook):
    checked, earlier = {each.cell.id: each for each in checked_exercises(notebook)}, []
    for cell in notebook.cells:
        source = cell.source if cell.cell_type == "code" else ""
        if each := checked.get(cell.id):
            source, name = each.solution, each.check.split('"')[1]
            is_bug = "bug" in lessons.tags(cell)
            yield Exercise(name, cell.id, each.answer, each.check, source, is_bug, list(earlier))
        earlier += [s for s in ast.parse(source).body if "yours_or_ours" not in ast.unparse(s)]


@cache
def exercises():
    notebooks = map(lessons.read, lessons.all_lessons())
    return {each.name: each for notebook in notebooks for each in _exercises_in(notebook)}


@cache
def students_answers():
    """Each has an `exercise`, its `code`, whether it is `right`, and `why`."""
    files = (tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml")))
    return [answer for file in files for answer in file["answer"]]
