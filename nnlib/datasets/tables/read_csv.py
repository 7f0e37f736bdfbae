"""`read_csv`: a student's own file, as a Table that a network can train on."""

import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from nnlib._support.data.column_names import Columns
from nnlib.arrays import Array
from nnlib.datasets.table import Table

from .cell_formats import as_number, deduplicated, detect_decimal, listed, shortened
from .column_checks import MAX_CATEGORIES, leaks_target, why_unusable
from .column_types import Column
from .csv_file import MAX_CELLS, Sheet

MOST_NUMBERED_CLASSES = 10  # a target with more different whole numbers is a quantity
LONGEST_LABEL = 100  # characters; NumPy pads every string in y to the longest
NO_DECIMAL = "\x7f"  # a decimal separator that matches nothing, so pandas converts only integers

Names = str | float | Iterable[str | float]


def read_csv(
    source: Any,
    target: str | int | None = None,
    *,
    like: Any = None,
    ignore: Names = (),
    keep: Names = (),
    text: Names = (),
    missing: Names = (),
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    names: Iterable[str] | None = None,
    quiet: bool = False,
) -> Table:
    """Read a path or an uploaded file. Numbers keep their units; words become columns of 0 and 1.

    target    the column to predict, which becomes y: its name, or its position from 0
    like      an earlier table, or a network with its `columns`: encode this file the same way
    ignore    columns to leave out
    keep      columns to use, though they look like row numbers or are mostly gaps
    text      columns to read as words, even if they look like numbers
    missing   what a gap is written as, besides an empty cell (and NA and its kin among numbers)
    decimal   "." or ",", for a file that could be read either way
    encoding  for a file that is not Unicode, such as "cp1252"
    header    whether the first row holds the columns' names; by default, as it looks
    names     names for all the columns, in order
    quiet     do not print the notes on what was left out
    """
    known = _known_columns(like, target)
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ","; got {decimal!r}.')
    expected = next(iter(known), "") if target is None else target
    sheet = Sheet(source, expected if isinstance(expected, str) else "", encoding, header)
    _name_columns(sheet, names, known)
    answer = None if target is None else sheet.find(target)
    kept, textual = ({sheet.find(name) for name in _each(given)} for given in (keep, text))
    if known:
        inputs = [sheet.find(name) for name in known]
        textual = {i for i, words in zip(inputs, known.values(), strict=True) if words}
        if answer is not None and like.classes is not None and like.classes.dtype.kind == "U":
            textual.add(answer)
    else:
        unwanted = {answer, *(sheet.find(name) for name in _each(ignore))}
        inputs = [i for i in range(min(sheet.width, len(sheet.names))) if i not in unwanted]
    gap_words = sorted({*known.missing, *map(str, _each(missing))})
    read, lines = _read_columns(sheet, inputs, answer, textual, gap_words, decimal, bool(known))
    rows = np.ones(len(lines), bool) if answer is None else _rows_with_a_target(read[answer])

    if not known:
        inputs = [
            i for i in inputs if _is_used(read[i], rows, i in kept | textual, len(inputs) == 1)
        ]
        if not inputs:
            reasons = " ".join(sheet.all_notes())
            raise ValueError(f"{sheet.name} has no column to predict from. {reasons}")
        for column in (read[i] for i in inputs if not read[i].is_numeric):
            column.note("Words, with an input for each category: {}.")
        known = Columns({read[i].name: _categories(read[i], rows) for i in inputs}).but(
            missing=gap_words,
            units={read[i].name: read[i].unit for i in inputs if read[i].is_numeric},
            layout=sheet.names,
            target=sheet.names[answer or 0],
        )
    table = _encoded([read[i] for i in inputs], known, rows, lines).filled(_fills(like))
    if answer is not None:
        y, classes = _answers(read[answer], rows, like)
        table = replace(table, y=y, classes=classes)
        for i in inputs if like is None else []:
            if leaks_target(read[i], rows, y):
                read[i].note(
                    "A possible leak: {} alone gives the target away. If it would not be known "
                    "before the target is, set ignore= to it."
                )
    table = replace(table, notes=sheet.all_notes())
    if not quiet and table.notes:
        console = getattr(sys.stdout, "encoding", None) or "utf-8"  # may not cover the file's text
        print("\n".join(table.notes).encode(console, "backslashreplace").decode(console))
    return table


def _known_columns(like: Any, target: str | int | None) -> Columns:
    if like is None and target is None:
        raise ValueError('Say which column to predict, as in read_csv(file, target="species").')
    if like is not None and not isinstance(getattr(like, "columns", None), dict):
        raise ValueError(
            "like= takes a table from read_csv, or a network that knows its columns: "
            "set net.columns = table.columns before saving it."
        )
    columns = {} if like is None else like.columns
    return columns if isinstance(columns, Columns) else Columns(columns)


def _fills(like: Any) -> Any:
    """Values to impute. A network's input scaling is preferred: it has the training rows' mean."""
    scaling = getattr(getattr(like, "encoding", None), "input_scaling", None)
    return scaling.mean if scaling else getattr(getattr(like, "columns", None), "fills", None)


def _name_columns(sheet: Sheet, names: Iterable[str] | None, known: Columns) -> None:
    if names is not None:
        given = list(map(str, _each(names)))
        if len(given) != sheet.width:
            raise ValueError(f"{sheet.name} has {sheet.width} columns; names has {len(given)}.")
        sheet.rename(given)
    elif not sheet.has_header:
        without_target = [name for name in known.layout if name != known.target]
        for earlier in (known.layout, without_target):
            if len(earlier) == sheet.width:
                sheet.rename(earlier)
        sheet.notes.append(
            f"Line {sheet.first_line} is read as data, and the columns are called "
            f"{listed(sheet.names, 2)}. If it holds their names, set header=True."
        )


def _read_columns(
    sheet: Sheet,
    inputs: list[int],
    answer: int | None,
    textual: set[int],
    missing: list[str],
    decimal: str | None,
    kinds_are_known: bool,
) -> tuple[dict[int, Column], Array]:
    """The input and target columns, converted to numbers where possible, and the line numbers."""
    wanted = [*inputs, *([] if answer is None else [answer])]
    head = {i: [row[i] for row in sheet.head if i < len(row)] for i in wanted if i not in textual}
    decimal = decimal or detect_decimal(chain(*head.values()))
    if not decimal and sheet.separator in ", " and not any("," in c for c in chain(*head.values())):
        decimal = "."  # a program that writes 1.234 for a thousand does not separate with commas
    # Letting pandas convert numbers is fastest. It gets no decimal separator while that is
    # ambiguous, and no target that could be class labels, since "01" must not become 1.
    plain = []
    for i, cells in head.items():
        numbers = filter(None, (as_number(cell, decimal or ".") for cell in cells))
        plain += [i] * any(i != answer or number.value % 1 for number in numbers)
    frame, lines = sheet.cells(plain, decimal or NO_DECIMAL)
    read = {i: Column(sheet, i, frame[i], lines, missing) for i in wanted}
    numeric = [i for i in head if kinds_are_known or read[i].holds_numbers()]
    numeric = [i for i in numeric if not read[i].is_numeric]
    decimal = decimal or detect_decimal(chain(*(read[i].words for i in numeric)))
    for i in numeric:
        is_code = i == answer and any(re.fullmatch("0[0-9]+", word) for word in read[i].words)
        if kinds_are_known or not is_code:
            read[i].read_numbers(decimal)
    return read, lines


def _rows_with_a_target(target: Column) -> Array:
    if target.gaps.all():
        raise ValueError(f"{target.sheet.name}: the target, {target.name!r}, is empty.")
    if target.gaps.any():
        lines = target.lines[target.gaps].tolist()
        target.note(f"Left out {len(lines):,} row(s) with no {{}}: line {listed(lines, 3)}.")
    return ~target.gaps


def _is_used(column: Column, rows: Array, insisted: bool, alone: bool) -> bool:
    if column.gaps[rows].all():
        if column.name:
            column.note("Left out {}: empty.")
    elif not column.name:
        column.sheet.notes.append("Left out a column that has no name.")
    elif not insisted and (reason := why_unusable(column, rows, alone)):
        column.note(f"Left out {{}}: {reason}.")
    else:
        return True
    return False


def _categories(column: Column, rows: Array) -> list[str]:
    found = column.categories(rows)
    if len(found) > MAX_CATEGORIES:
        raise ValueError(
            f"{column.sheet.name}: column {column.name!r} has {len(found):,} different words, over "
            f"the limit of {MAX_CATEGORIES} categories. Group them, or use another column."
        )
    if len(found) == 1 or (not found and np.ptp(column.numbers[rows & ~column.gaps]) == 0):
        column.note("The same in every row, and so no help: {}.")
    return found


def _encoded(inputs: list[Column], known: Columns, rows: Array, lines: Array) -> Table:
    """A Table of the inputs, with categories one-hot encoded and a mask of the missing values."""
    names = [[f"{name}={word}" for word in words] or [name] for name, words in known.items()]
    starts = np.cumsum([0, *map(len, names)])
    if rows.sum() * starts[-1] > MAX_CELLS:
        raise inputs[0].sheet.too_large(f"{MAX_CELLS:,} cells, once each category has a column")
    x = np.zeros((starts[-1], rows.sum()))  # transposed, so that each write is contiguous
    gaps = np.zeros(x.shape, bool)
    for i, (column, (name, words)) in enumerate(zip(inputs, known.items(), strict=True)):
        own, blank = slice(starts[i], starts[i + 1]), column.gaps[rows]
        if words:
            positions = column.positions(words)[rows]
            x[own], gaps[own] = positions == np.arange(len(words))[:, None], positions < 0
            if unseen := set(column.words[column.codes[rows][(positions < 0) & ~blank]]):
                column.note(f"In {{}}, {listed(sorted(unseen))} is new, and counts as a gap.")
        else:
            x[own], gaps[own] = np.where(blank, 0, column.numbers[rows]), blank
            _require_same_unit(column, known.units.get(name, column.unit))
        if blank.any():
            column.note("Gaps are filled with the mean of the training rows: {}.")
    x, gaps = np.ascontiguousarray(x.T), np.ascontiguousarray(gaps.T)
    return Table(x, x[:, :0], tuple(chain(*names)), known, None, lines[rows], (), gaps)


def _require_same_unit(column: Column, before: str) -> None:
    """A unit may be omitted but not changed. % may not be omitted: 10% could be 10 or 0.1."""
    now = column.unit
    if now != before and not column.gaps.all() and ("%" in (now, before) or (now and before)):
        kinds = [f"numbers in {unit}" if unit else "plain numbers" for unit in (before, now)]
        raise column.fault(
            column.gaps.argmin(),
            f"the training table had {kinds[0]}, and this has {kinds[1]}. Write them as it did.",
        )


def _answers(target: Column, rows: Array, like: Any) -> tuple[Array, Array | None]:
    """y, and its classes. A few whole numbers that keep recurring are taken to be classes."""
    classes: Array | None = None
    if target.is_numeric:
        y, found = target.numbers[rows], np.unique(target.numbers[rows])
        few = len(found) <= min(MOST_NUMBERED_CLASSES, max(2, len(y) // 2))
        whole = (found == found.round()).all() and np.abs(found).max() < 2**53
        if whole and (few if like is None else like.classes is not None):
            y, classes = y.astype(np.int64), found.astype(np.int64)
    else:
        words = _categories(target, rows)
        classes = np.array(deduplicated(shortened(word, LONGEST_LABEL) for word in words))
        y = classes[target.positions(words)[rows]]
        if max(map(len, words)) > LONGEST_LABEL:
            target.note(f"In {{}}, labels are cut to {LONGEST_LABEL} characters.")
    kind = "a quantity" if classes is None else f"one of {listed(classes.tolist(), 5)}"
    target.note(f"The target {{}} is {kind}.")
    return y, classes


def _each(names: Any) -> list[Any]:
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
