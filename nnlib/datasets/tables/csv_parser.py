"""Parsing CSV text, and detecting its separator, header and footer from a sample of rows."""

import io
import re
from contextlib import suppress
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from .cell_formats import NA_VALUES, resembles_number, simplified

MAX_COLUMNS = 1_000
SEPARATORS = "\t;|, "  # the earlier wins a tie; a space stands for any run of spaces and tabs
END = "\x1e"  # a sentinel cell added to every line, because pandas silently pads short rows
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|avg|mean|median|(min|max)(imum)?):?")

Row = list[str]


def parse(text: str, separator: str, width: int, **options: Any) -> pd.DataFrame:
    """The first `width` cells of every row, blank ones too. Each row's last cell is END."""
    terminated = f"{text}\n".replace("\n", f"{separator}{END}\n").encode()
    return pd.read_csv(
        io.BytesIO(terminated),
        sep=r"\s+" if separator == " " else separator,
        names=range(width),
        usecols=range(width),
        skipinitialspace=True,
        keep_default_na=False,
        low_memory=False,
        **options,
    )


def trimmed(cell: str) -> str:
    return re.sub(f".{END}", "", cell).strip() if END in cell else cell.strip()


def rows_of(text: str, separator: str) -> list[Row]:
    """The trimmed cells of a few lines."""
    most = max(line.count(separator) + line.count("\t") for line in text.split("\n"))
    width = min(most, MAX_COLUMNS) + 2
    for ending in ("", '"'):  # the text may stop in the middle of a quoted cell
        with suppress(pd.errors.ParserError):
            widest = f"-{separator}" * width  # pandas wants one row to be as wide as is asked for
            frame = parse(f"{widest}\n{text}{ending}", separator, width, dtype=object)
            rows = frame.to_numpy().tolist()[1:]
            return [list(map(trimmed, row[: [*row, END].index(END)])) for row in rows]
    return [[text]]


def usual_width(rows: list[Row]) -> int:
    return mode([len(row) for row in rows if any(row)][::-1] or [0])


def table_score(rows: list[Row], expected: str) -> tuple[bool, bool, int, int]:
    """A sort key for choosing the separator: how much these rows look like a table.

    In order: has several columns, has one named `expected`, rows of equal width, numeric cells.
    """
    width = usual_width(rows)
    alike = [row for row in rows if len(row) == width and any(row)] or [[]]
    named = any(_has(row, expected) and len(row) >= width - 1 for row in rows[:50])
    return width > 1, named, len(alike), sum(map(resembles_number, alike[-1]))


def first_row(rows: list[Row], expected: str) -> tuple[int, bool]:
    """Where the table starts, below any title, and whether that row holds the columns' names."""
    width = usual_width(rows)
    full = [i for i, row in enumerate(rows) if len(row) == width and any(row)]
    later = np.array([rows[i] for i in full[len(full) // 2 :][:50]], dtype=object)
    numeric = [c for c, cells in enumerate(later.T) if _numbers_only(list(cells))]
    used = (later != "").mean(axis=0) > 0.5

    def is_substantial(row: Row) -> bool:
        return 2 * sum(map(bool, row)) > used.sum() and len(row) >= width - 1

    def is_data(row: Row) -> bool:
        return is_substantial(row) and _numbers_only([row[c] for c in numeric])

    data = next((i for i in full if is_data(rows[i])), 50)
    above = [i for i, row in enumerate(rows[:data]) if is_substantial(row)]
    top = max(
        above or [min(data, full[-1]) if numeric else full[0]],
        key=lambda i: (_has(rows[i], expected), sum(map(bool, rows[i]))),
    )
    below = [rows[i] for i in full if i > top]
    unique = [cell for c, cell in enumerate(rows[top][:width]) if all(r[c] != cell for r in below)]
    if _has(unique, expected) or (numeric and top < data):
        return top, True
    if not numeric:  # in an all-text table, a header's cells do not recur in their columns
        return top, 2 * len(unique) > width
    return top, _count_upwards(rows[top])


def is_footer(row: Row, width: int, head: list[Row]) -> bool:
    """Is this a summary row or a footnote? A "total" that other rows use is just a category."""
    first, *others = [cell for cell in row if cell] or [""]
    if SUMMARY.fullmatch(simplified(first)):
        return all(other == row for other in head if first in other)
    return not first or (len(row) == 1 < width - 1 and " " in first)


def _has(row: Row, name: str) -> bool:
    return bool(name) and simplified(name) in map(simplified, row)


def _numbers_only(cells: Row) -> bool:
    filled = [cell for cell in cells if cell and cell not in NA_VALUES]
    return bool(filled) and sum(map(resembles_number, filled)) >= 0.95 * len(filled)


def _count_upwards(row: Row) -> bool:
    """Is this a header of consecutive integers, such as 0, 1, 2 or 2023, 2024?"""
    counts = [int(cell) for cell in row if re.fullmatch("[0-9]{1,4}", cell)]
    run = len(counts) == sum(map(resembles_number, row)) > 1 and set(np.diff(counts)) == {1}
    return run and (counts[0] >= 1900 or (counts[0] <= 1 and len(counts) > 2))
