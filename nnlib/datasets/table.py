"""A table's rows as arrays, with what is needed to treat other rows in the same way."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from nnlib._support.checks.arguments import choose
from nnlib._support.data.column_names import Columns
from nnlib.arrays import Array

from .dataset import Dataset


@dataclass(frozen=True, repr=False, eq=False)
class Table(Dataset):
    """A Dataset that remembers how it was read."""

    columns: Columns = field(default_factory=Columns)
    classes: Array | None = None  # the different labels; None if y is a quantity
    lines: Array = field(default_factory=lambda: np.zeros(0, int))  # each row's line in the file
    notes: tuple[str, ...] = ()  # whatever was left out or interpreted
    gaps: Array = field(default_factory=lambda: np.zeros(0, bool))  # True where x was filled in

    def __getitem__(self, rows: Any) -> Self:
        return replace(super().__getitem__(rows), lines=self.lines[rows], gaps=self.gaps[rows])

    def divide(self, held: Any) -> tuple[Self, Self]:
        """A (train, test) pair. The gaps in both are filled from the training rows alone."""
        train, test = super().divide(held)
        train = train.filled()
        return train, test.filled(train.columns.fills)

    def filled(self, fills: Any = None) -> Self:
        """With `fills` in the gaps of each column of x: by default, the mean of its other rows."""
        if fills is None:
            fills = self.x.sum(axis=0, where=~self.gaps) / np.maximum((~self.gaps).sum(axis=0), 1)
        x = np.where(self.gaps, fills, self.x) if self.gaps.any() else self.x
        return replace(self, x=x, columns=self.columns.but(fills=np.asarray(fills).tolist()))

    def pick(self, *names: str) -> Array:
        """The columns of x that have these `feature_names`."""
        positions = {name: i for i, name in enumerate(self.feature_names)}
        return self.x[:, [choose("column", name, positions) for name in names]]
