"""Preparing data for a network: one-hot labels (lesson 3) and standardising (lesson 17)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, as_numbers


def one_hot(indices: ArrayLike, classes: int) -> Array:
    """A row for each index, holding 1 in that position and 0 elsewhere."""
    rows = np.asarray(indices)[..., None] == np.arange(classes)
    if np.count_nonzero(rows) != np.size(indices):
        raise ValueError(f"With {classes} classes, each must be one of 0 to {classes - 1}.")
    return rows.astype(np.float32)


@dataclass(frozen=True)
class Scaling:
    """Standardising: subtract each column's mean, then divide by its standard deviation."""

    mean: Array
    spread: Array

    @classmethod
    def learn(cls, rows: ArrayLike) -> Scaling:
        array = as_numbers(rows, "x")
        rounding = max(1e-13, 4 * np.finfo(array.dtype).eps) * np.abs(array[0])
        constant = np.ptp(array, axis=0) <= rounding  # 0.3 and 0.1 + 0.2 are one number
        spread = np.where(constant, 1.0, array.std(axis=0, dtype=np.float64))
        return cls(array.mean(axis=0, dtype=np.float64), spread)

    def apply(self, rows: ArrayLike) -> Array:
        return (as_numbers(rows, "x") - self.mean) / self.spread

    def undo(self, rows: ArrayLike) -> Array:
        return as_numbers(rows, "x") * self.spread + self.mean
