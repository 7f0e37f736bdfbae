"""Lessons as nbgrader assignments: each exercise becomes an answer cell and a locked test."""

import ast
import re
from collections.abc import Iterator, Mapping

from nbformat import NotebookNode, v4

from nnlib.course import lessons
from nnlib.course.editions import CheckedExercise, as_book, checked_exercises
from nnlib.course.lessons import CourseError

CONFIG = '''"""Settings for nbgrader, which reads them when it is run from this folder."""

c = get_config()  # noqa: F821 - nbgrader provides it
c.CourseDirectory.course_id = "neural-networks"

# The answer cells hold no solutions: they are what a student starts from.
c.ClearSolutions.enabled = False
# A test that a student has deleted is put back, so that the answer is still marked.
c.OverwriteCells.add_missing_cells = True
# Seconds for one cell. An endless loop is interrupted, and costs only its own marks.
c.Execute.timeout = 30
'''
WRITTEN = "*Write your answer here.*"
MARKS = 1  # for each exercise


def course_folder(notebooks: Mapping[str, NotebookNode]) -> dict[str, bytes]:
    files = {"nbgrader_config.py": CONFIG.encode()}
    for name, notebook in notebooks.items():
        files[f"source/{name}/{name}.ipynb"] = lessons.to_bytes(assignment(notebook, name))
    return files


def assignment(source: NotebookNode, name: str) -> NotebookNode:
    exercises = {exercise.cell.id: exercise for exercise in checked_exercises(source)}
    questions, book = set(_written_questions(source)), as_book(source, solutions=False)
    if not exercises and not questions:
        raise CourseError(f"{name} has no cell tagged exercise, so there is nothing to mark.")
    cells = []
    for cell in book.cells:
        cells.append(cell)
        if cell.id in exercises:
            cell.source, number = exercises[cell.id].answer, 1 + list(exercises).index(cell.id)
            _role(cell, f"answer-{number}", solution=True)
            cells.append(_test(exercises[cell.id], number))
        elif cell.id in questions:
            written = v4.new_markdown_cell(WRITTEN, id=f"{cell.id[:50]}-written")
            cells.append(_role(written, written.id, solution=True, grade=True, points=MARKS))
    last = max(i for i, cell in enumerate(cells) if "nbgrader" in cell.metadata)
    for i, cell in enumerate(cells):
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            if "nbgrader" not in cell.metadata and (i > last or _only_draws(cell.source)):
                cell.metadata.tags = [*lessons.tags(cell), "skip-execution"]  # autograding skips it
    book.cells = cells
    book.metadata.pop("nnlib", None)
    book.metadata["kernelspec"] = lessons.KERNELSPEC
    return book


def _test(exercise: CheckedExercise, number: int) -> NotebookNode:
    lines = [f"verdict = {exercise.check}", "assert verdict, verdict", "print(verdict)"]
    if exercise.marking:
        lines += ["### BEGIN HIDDEN TESTS", *exercise.marking, "### END HIDDEN TESTS"]
    cell = v4.new_code_cell("\n".join(lines), id=f"{exercise.cell.id[:50]}-marked")
    cell.metadata.tags = ["raises-exception"]  # so that Run All goes on past a blank answer
    return _role(cell, f"exercise-{number}", grade=True, locked=True, points=MARKS)


def _role(cell: NotebookNode, name: str, **role: object) -> NotebookNode:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": name, **plain, **role}
    return cell


def _written_questions(notebook: NotebookNode) -> Iterator[str]:
    """An exercise in Markdown that no cell of code answers. A challenge carries no marks."""
    cells = [
        cell for cell in notebook.cells if not set(lessons.tags(cell)) & {"hint", *lessons.CHECKS}
    ]
    for cell, after in zip(cells, [*cells[1:], None], strict=True):
        is_question = cell.cell_type == "markdown" and "exercise" in lessons.tags(cell)
        is_question &= not re.search(r"(?im)^#+ .*challenge", cell.source)
        has_code = after and after.cell_type == "code" and "exercise" in lessons.tags(after)
        if is_question and not has_code:
            yield cell.id


def _only_draws(source: str) -> bool:
    try:
        statements = [ast.unparse(statement) for statement in ast.parse(source).body]
    except SyntaxError:  # an IPython magic or shell command
        return False
    return all(re.match(r"with nn\.plots\.figure\(|nn\.explore\.", text) for text in statements)
