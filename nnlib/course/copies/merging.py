"""Bringing a student's copy up to date, cell by cell, without losing anything that they typed.

A copy's metadata holds a mark of each cell as it was handed out. A cell whose mark has changed is
the student's work. The record travels in the file, so an older save simply merges again.
"""

import copy
import hashlib
import json
from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode, v4

from nnlib.course.lessons import tags

Marks = Mapping[str, str]  # by cell id

NOTE = "*The course has {} a cell that you had changed. Yours is kept below{}.*"


def mark(cell: NotebookNode) -> str:
    return _digest([cell.cell_type, cell.source, cell.get("attachments") or {}])


def with_record(book: NotebookNode) -> NotebookNode:
    marks = {cell.id: mark(cell) for cell in book.cells}
    book.metadata["nnlib"] = {"edition": edition(book), "cells": marks}
    return book


def edition(notebook: NotebookNode) -> str:
    """Changes with any cell or output."""
    return _digest(notebook.cells)


def merge(mine: NotebookNode, base: Marks, new: NotebookNode) -> NotebookNode:
    """`new`, with whatever the student has changed in, added to or deleted from `base`."""
    latest = {cell.id: cell for cell in new.cells}
    # What to put in the place of each of the course's cells. None is the top of the notebook.
    placed: dict[str | None, list[NotebookNode]] = {None: []}
    last = None
    for key, cell in _identified(copy.deepcopy(mine.cells), base, latest):
        edited = mark(cell) != base.get(key)
        if key in latest:
            last, course = key, copy.deepcopy(latest[key])
            if mark(cell) == mark(course):
                placed[key] = [_with_my_results(course, cell)]
            elif not edited:
                placed[key] = [course]
            elif mark(course) == base.get(key):
                placed[key] = [NotebookNode(cell, id=key)]
            else:
                placed[key] = [course, *_set_aside(cell, "updated", "exercise" in tags(cell))]
        elif key not in base:
            placed[last].append(cell)
        elif edited:
            placed[last] += _set_aside(cell, "removed", live=False)
    merged = copy.deepcopy(new)
    merged.metadata = NotebookNode({**mine.metadata, **merged.metadata})
    cells = placed[None]
    for cell in merged.cells:
        deleted = mark(cell) == base.get(cell.id)  # and the course has nothing new to say there
        cells += placed.get(cell.id, [] if deleted else [cell])
    merged.cells = _with_distinct_ids(cells)
    return merged


def _identified(
    cells: list[NotebookNode], base: Marks, latest: Mapping[str, NotebookNode]
) -> list[tuple[str, NotebookNode]]:
    """Each cell, with the course's id for it or else "". Pasting and Colab give cells new ids."""
    known = {key: mark(cell) for key, cell in latest.items()} | dict(base)
    absent = [key for key in known if key not in {cell.get("id") for cell in cells}]
    pairs = []
    for cell in cells:
        key, content = cell.get("id"), mark(cell)
        if key not in known:
            key = next((other for other in absent if known.get(other) == content), "")
        known.pop(key, None)  # a second cell with this id is the student's own
        pairs.append((key, cell))
    return pairs


def _with_my_results(course: NotebookNode, cell: NotebookNode) -> NotebookNode:
    """A verdict belongs to the student. Any other saved output may have been corrected."""
    if cell.cell_type == "code" and "exercise" in tags(course):
        course.outputs, course.execution_count = cell.outputs, cell.execution_count
    return course


def _set_aside(cell: NotebookNode, event: str, live: bool) -> list[NotebookNode]:
    """Old code could undo the course's, so it becomes text, unless it answers a live exercise."""
    cell.pop("id", None)
    runs = cell.cell_type == "code" and not live
    note = v4.new_markdown_cell(NOTE.format(event, ", as text that does not run" if runs else ""))
    return [note, v4.new_raw_cell(cell.source) if runs else cell]


def _with_distinct_ids(cells: list[NotebookNode]) -> list[NotebookNode]:
    used: set[str] = set()
    for cell in cells:
        if cell.get("id", "") in ("", *used):
            cell["id"] = v4.new_raw_cell().id
        used.add(cell.id)
    return cells


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]
