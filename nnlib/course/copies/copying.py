"""`nnlib copy`: the lessons in a folder of the student's own, kept up to date."""

import json
import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from nnlib._support.output.atomic_write import replacing
from nnlib.course import editions, lessons
from nnlib.course.exports.embed_images import with_pictures
from nnlib.course.lessons import CourseError, write_atomically
from nnlib.course.saving import explain_still_pictures

from . import merging
from .open_notebooks import open_in_jupyter

BACKUPS = "backups"
FIRST_RELEASE = Path(__file__).with_name("cells-0.1.0.json")  # its copies stored no cell hashes
OUTCOMES = {
    "new": "{count} new",
    "refreshed": "{count} refreshed",
    "merged": f"{{names}} updated with your work kept (as it was, too, in {BACKUPS}/)",
    "open": "{names} not updated while open in Jupyter",
    "foreign": "{names} left alone, as not a student's copy that can be read",
    "locked": "{names} read-only, and not updated",
}


def copy_lessons(folder: Path, origin: Path | None = None, wanted: Collection[Path] = ()) -> None:
    """Add missing lessons and update the rest. Say what happened, in one line.

    They come from the course or, unchanged, from a teacher's `origin` folder. A folder that holds
    the student edition gets no solutions from the course, and only the new lessons in `wanted`.
    """
    if folder.resolve() == (origin or lessons.lessons_folder()).resolve():
        raise CourseError(f"{folder} holds the originals. Choose another folder.")
    sources = (
        sorted(origin.glob("*.ipynb")) if origin else [*lessons.all_lessons(), lessons.glossary()]
    )
    if not sources:
        raise CourseError(f"There is no notebook in {origin}.")
    folder.mkdir(parents=True, exist_ok=True)
    names, limited = defaultdict(list), not origin and _holds_the_student_edition(folder)
    for source in sources:
        if not limited or source in wanted or (folder / source.name).exists():
            notebook = with_pictures(lessons.read(source), source)
            outcome = update(folder / source.name, notebook, solutions=not limited)
            names[outcome].append(source.stem.partition("_")[0])
    parts = [
        words.format(count=len(names[key]), names=", ".join(names[key]))
        for key, words in OUTCOMES.items()
        if names[key]
    ]
    print(f"Lessons in {folder}: {'; '.join(parts) or 'all up to date'}.", flush=True)


def students_copy(source: NotebookNode, solutions: bool = True) -> NotebookNode:
    book = editions.as_book(source, solutions)
    explain_still_pictures(book)
    book.metadata.pop("nnlib", None)
    merging.with_record(book).metadata["nnlib"]["solutions"] = solutions
    return book


def _holds_the_student_edition(folder: Path) -> bool:
    for path in lessons.all_lessons(folder):
        with suppress(CourseError, KeyError, TypeError, OSError):
            mine = lessons.read(path)
            return not (mine.metadata.get("nnlib") or _missing_record(mine, path.name))["solutions"]
    return False


def update(path: Path, source: NotebookNode, solutions: bool = True) -> str:
    """Update one copy atomically, and return the outcome: "current" or a key of OUTCOMES.

    A copy keeps its edition, unless `source` is itself a copy that was made to be handed out.
    """
    handed_out = source.metadata.get("nnlib", {}).get("solutions")
    if not path.exists():
        lessons.write(students_copy(source, solutions and handed_out is not False), path)
        return "new"
    before = path.read_bytes()
    try:
        mine = lessons.parse(before, path.name)
        record = mine.metadata.get("nnlib") or _missing_record(mine, path.name)
        new = students_copy(source, record["solutions"] if handed_out is None else handed_out)
        if record["edition"] == new.metadata["nnlib"]["edition"]:
            return "current"
        merged = merging.merge(mine, record["cells"], new)
        nbformat.validate(merged)
    except CourseError, KeyError, TypeError, AttributeError, nbformat.ValidationError:
        return "foreign"
    if open_in_jupyter(path):  # Jupyter's next save would conflict with the update
        return "open"
    untouched = merging.edition(mine) == record["edition"]
    try:
        with replacing(path) as file:
            file.write(lessons.to_bytes(merged))
            if not untouched:
                _back_up(path, before)
            if path.read_bytes() != before:
                raise InterruptedError
    except InterruptedError:
        return "open"
    except PermissionError:
        return "locked"
    return "refreshed" if untouched else "merged"


def _missing_record(mine: NotebookNode, name: str) -> dict:
    """Rebuild the record of a copy from release 0.1.0. Raises KeyError for any other notebook."""
    hashes = json.loads(FIRST_RELEASE.read_bytes())[name]
    tagged = {tag for cell in mine.cells for tag in lessons.tags(cell)}
    is_source = "test" in tagged or any(map(editions.has_slide_text, mine.cells))
    if is_source or len(set(hashes.values()) & set(map(merging.cell_hash, mine.cells))) < 3:
        raise KeyError(name)
    return {"edition": None, "cells": hashes, "solutions": "solution" in tagged}


def _back_up(path: Path, content: bytes) -> None:
    folder, day = path.parent / BACKUPS, time.strftime("%Y-%m-%d")
    folder.mkdir(exist_ok=True)
    names = (folder / f"{path.stem} {day} {number}.ipynb" for number in count(1))
    write_atomically(next(name for name in names if not name.exists()), content)


def copy_sources(folder: Path) -> None:
    """Copy the missing source notebooks. An existing one may hold someone's work, so it stays."""
    folder.mkdir(parents=True, exist_ok=True)
    written = 0
    for source in [*lessons.all_lessons(), lessons.glossary()]:
        target = folder / source.name
        if not target.exists():
            write_atomically(target, source.read_bytes())
            written += 1
        elif target.read_bytes() != source.read_bytes():
            print(
                f"Kept your {source.name}, which differs. Rename it to get a fresh copy beside it."
            )
    print(f"Wrote {written} new notebook(s) to {folder}.")
