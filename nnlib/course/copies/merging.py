"""Bringing a student's copy up to date, cell by cell, without losing anything that they typed.

This is a three-way merge. A copy's metadata holds a hash of each cell as it was handed out, and a
cell whose hash differs is the student's work. The hashes are saved with the cells, so a file that
is overwritten by an older save can simply be merged again.
"""

import copy
import json
from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode, v4

from nnlib.course.hashing import short_hash
from nnlib.course.lessons import tags

Hashes = Mapping[str, str]  # by cell id

NOTE = "*The course has {} a cell that you had changed. Yours is kept below{}.*"


def cell_hash(cell: NotebookNode) -> str:
    return _digest([cell.cell_type, cell.source, cell.get("attachments") or {}])


def with_record(book: NotebookNode) -> NotebookNode:
    hashes = {cell.id: cell_hash(cell) for cell in book.cells}
    book.metadata["nnlib"] = {"edition": edition(book), "cells": hashes}
    return book


def edition(notebook: NotebookNode) -> str:
    """A hash of all the cells, including their outputs."""
    return _digest(notebook.cells)


def merge(mine: NotebookNode, base: Hashes, new: NotebookNode) -> NotebookNode:
    """`new`, with whatever the student has changed in, added to or deleted from `base`."""
    latest = {cell.id: cell for cell in new.cells}
    # What to put in the place of each of the course's cells. None is the top of the notebook.
    placed: dict[str | None, list[NotebookNode]] = {None: []}
    last = None
    for key, cell in _identified(copy.deepcopy(mine.cells), base, latest):
        edited = cell_hash(cell) != base.get(key)
        if key in latest:
            last, course = key, copy.deepcopy(latest[key])
            if cell_hash(cell) == cell_hash(course):
                placed[key] = [_with_my_results(course, cell)]
            elif not edited:
                placed[key] = [course]
            elif cell_hash(course) == base.get(key):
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
        # A cell that the student deleted comes back only if the course has changed it.
        unchanged = cell_hash(cell) == base.get(cell.id)
        cells += placed.get(cell.id, [] if unchanged else [cell])
    merged.cells = _with_distinct_ids(cells)
    return merged


def _identified(
    cells: list[NotebookNode], base: Hashes, latest: Mapping[str, NotebookNode]
) -> list[tuple[str, NotebookNode]]:
    """Each cell, with the course's id for it or else "". Pasting and Colab give cells new ids."""
    known = {key: cell_hash(cell) for key, cell in latest.items()} | dict(base)
    absent = [key for key in known if key not in {cell.get("id") for cell in cells}]
    pairs = []
    for cell in cells:
        key, content = cell.get("id"), cell_hash(cell)
        if key not in known:
            key = next((other for other in absent if known.get(other) == content), "")
        known.pop(key, None)  # a second cell with this id is the student's own
        pairs.append((key, cell))
    return pairs


def _with_my_results(course: NotebookNode, cell: NotebookNode) -> NotebookNode:
    """Keep the student's output for an exercise. Other cells take the course's newer output."""
    if cell.cell_type == "code" and "exercise" in tags(course):
        course.outputs, course.execution_count = cell.outputs, cell.execution_count
    return course


def _set_aside(cell: NotebookNode, event: str, live: bool) -> list[NotebookNode]:
    """Keep an edited cell under a note. Unless `live`, code becomes raw so that it cannot run."""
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
    return short_hash(json.dumps(content, sort_keys=True).encode(), 12)
