"""`nnlib export`: other forms of the lessons."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from nbformat import NotebookNode

from nnlib.course import lessons
from nnlib.course.copies.copying import students_copy
from nnlib.course.lessons import CourseError

from .embed_images import with_pictures
from .output_folder import deliver, require_writable

Notebooks = dict[str, NotebookNode]  # by the lesson's name
Files = dict[str, bytes]  # by path within the folder


def export(kind: str, names: Sequence[str], folder: Path, still: bool = False) -> None:
    paths = lessons.find_lessons(names)
    notebooks = _read(paths, need_outputs=kind not in ("student", "nbgrader"))
    require_writable(folder)
    if kind in ("slides", "site") and not still:
        from .recordings import attach_recordings

        attach_recordings({path: notebooks[path.stem] for path in paths})
    if kind in ("student", "site") and set(paths) & set(lessons.all_lessons()):
        notebooks.setdefault("glossary", lessons.read(lessons.glossary()))
    deliver(KINDS[kind](notebooks, folder), folder, keep_theirs=kind == "student")
    print(f"Exported {len(paths)} lesson(s) to {folder}.")


def _read(paths: Sequence[Path], need_outputs: bool) -> Notebooks:
    notebooks: Notebooks = {}
    for path in paths:
        if path.stem.casefold() in map(str.casefold, notebooks):
            raise CourseError(f"Two of those notebooks are called {path.name}. Rename one.")
        notebook = notebooks[path.stem] = with_pictures(lessons.read(path), path)
        code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
        if need_outputs and code and not any(cell.execution_count or cell.outputs for cell in code):
            raise CourseError(f"{path.name} has no saved outputs. First run: nnlib build {path}")
    return notebooks


def _student(notebooks: Notebooks, folder: Path) -> Files:
    copies = {name: students_copy(each, solutions=False) for name, each in notebooks.items()}
    return {f"{name}.ipynb": lessons.to_bytes(copy) for name, copy in copies.items()}


def _slides(notebooks: Notebooks, folder: Path) -> Files:
    from .slides import deck

    return {f"{name}.html": deck(each, notebooks).encode() for name, each in notebooks.items()}


def _pdf(notebooks: Notebooks, folder: Path) -> Files:
    from .chromium import to_pdf
    from .slides import deck

    decks = {name: deck(each) for name, each in notebooks.items()}
    return {
        f"{name}.pdf": to_pdf(name, page, folder, len(re.findall("</section>\n", page)))
        for name, page in decks.items()
    }


def _handout(notebooks: Notebooks, folder: Path) -> Files:
    from .chromium import to_pdf
    from .handout import handout

    return {f"{n}-handout.pdf": to_pdf(n, handout(each), folder) for n, each in notebooks.items()}


def _site(notebooks: Notebooks, folder: Path) -> Files:
    from .website import site

    return site(notebooks)


def _nbgrader(notebooks: Notebooks, folder: Path) -> Files:
    from .homework import course_folder

    return course_folder(notebooks)


KINDS: dict[str, Callable[[Notebooks, Path], Files]] = {
    "slides": _slides,
    "pdf": _pdf,
    "handout": _handout,
    "site": _site,
    "student": _student,
    "nbgrader": _nbgrader,
}
