"""Detecting columns that make poor features (ids, dates, free text) or that leak the target."""

import re

import numpy as np

from nnlib.arrays import Array, evenly_spaced

from .cell_formats import is_date, resembles_number
from .column_types import Column

MAX_CATEGORIES = 100
FEW = 10  # distinct values that any column may have, however few its rows
ID = re.compile(
    r"(?i:(.*[ _.-])?id|identifier|index|row ?(names?|number)?|no\.?|#|unnamed: \d+)|.*[a-z]I[dD]"
)
MEASURE = re.compile(r"(?i)\b(x|t|time|year|month|week|day|hour|minute|age|dose|count)s?\b")


def why_unusable(column: Column, rows: Array, alone: bool) -> str | None:
    """The reason to drop this column, or None. `alone` means that it is the only input."""
    filled = rows & ~column.gaps
    if 2 * filled.sum() < rows.sum():
        return "more gaps than values"
    if column.is_numeric:
        return "row numbers" if _is_row_index(column, alone) else None
    words = column.words[column.counts > 0]
    if all(map(is_date, words)):
        return "dates. Try a column of days"
    if sum(map(resembles_number, words[:1000])) > FEW:
        return "a mixture of numbers and words. If a word is a gap, set missing= to it"
    if len(words) > min(MAX_CATEGORIES, max(FEW, filled.sum() / 2)):
        return "too many different words, as names have"
    return None


def _is_row_index(column: Column, alone: bool) -> bool:
    """Is this a row index: unique integers that are named like an id, or count up from 0 or 1?"""
    values = column.numbers
    if column.gaps.any() or (values[:100] % 1).any() or len(np.unique(values)) < len(values):
        return False
    if ID.fullmatch(column.name):
        return len(values) > 2
    counts_up = values.min() in (0, 1) and values.max() < 1.5 * len(values) and len(values) >= FEW
    return counts_up and not alone and not MEASURE.search(column.name.replace("_", " "))


def leaks_target(column: Column, rows: Array, y: Array) -> bool:
    """Does this column alone predict the target almost perfectly?"""
    if len(y) < 20:
        return False
    chosen = evenly_spaced(np.flatnonzero(~column.gaps[rows]), 2000)
    if len(chosen) < 20:
        return False
    x = (column.numbers if column.is_numeric else column.codes)[np.flatnonzero(rows)[chosen]]
    y = y[chosen]
    if np.ptp(x) == 0 or (y == y[0]).all():
        return False
    if y.dtype.kind == "f":
        ranks = [np.unique(each, return_inverse=True)[1] for each in (x, y)]
        return column.is_numeric and bool(np.abs(np.corrcoef(np.array(ranks))).min() > 0.999)
    values, across = np.unique(x, return_inverse=True)
    classes, down = np.unique(y, return_inverse=True)
    if len(values) <= len(classes) + 2:  # the same classes under other names
        table = np.zeros((len(values), len(classes)))
        np.add.at(table, (across, down), 1)
        return bool(len(y) - table.max(axis=1).sum() <= 0.1 * (len(y) - table.sum(axis=0).max()))
    in_order = down[np.lexsort((np.arange(len(x)) % 2, x))]  # is y just x, binned?
    return column.is_numeric and int(np.count_nonzero(np.diff(in_order))) < len(classes)
