"""Distances between every row of one table and every row of another."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array


def distances(A: ArrayLike, B: ArrayLike) -> Array:
    """Entry [i, j] is the distance from A[i] to B[j]."""
    a, b = np.asarray(A, dtype=float), np.asarray(B, dtype=float)
    # |a − b|² = |a|² + |b|² − 2 a·b, which lets one matrix product do nearly all the work.
    table = -2 * a @ b.T
    table += (a * a).sum(axis=1, keepdims=True)
    table += (b * b).sum(axis=1)
    return np.sqrt(np.maximum(table, 0, out=table), out=table)  # rounding can dip below zero
