"""Sums and maxima along axes. Each gives what the plain NumPy call does, sooner."""

from functools import lru_cache
from typing import Any

import numpy as np

from nnlib.arrays import Array

_ones = lru_cache(maxsize=8)(np.ones)


def sum_of_rows(table: Array) -> Array:
    """`table.sum(axis=0)`, as a product with ones."""
    return _ones(len(table), table.dtype).dot(table)


def sum_over(array: Any, axis: int | tuple[int, ...] | None) -> Array:
    """`array.sum(axis, keepdims=True)`. NumPy is slow to add along a short last axis."""
    if array.ndim > 1 and array.size and axis in (-1, array.ndim - 1):
        return sum_of_rows(array.reshape(-1, array.shape[-1]).T).reshape(*array.shape[:-1], 1)
    return array.sum(axis, keepdims=True)


def largest_in_rows(array: Array) -> Array:
    """`array.max(-1, keepdims=True)`, which is three times slower on many short rows."""
    if array.size < 2048:
        return array.max(-1, keepdims=True)
    rows = array.reshape(-1, array.shape[-1])
    return rows[np.arange(len(rows)), rows.argmax(-1)].reshape(*array.shape[:-1], 1)
