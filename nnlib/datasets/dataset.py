"""Examples and their answers, kept together."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from nnlib.arrays import Array, Seed
from nnlib.splitting import fold_rows, split_rows


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """`x` has an example in each row and `y` its answer. `data[:100]` is the first hundred."""

    x: Array
    y: Array
    feature_names: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: Any) -> Self:
        if isinstance(rows, int | np.integer):
            raise TypeError(f"Use data.x and data.y, as in data.x[{rows}], or a slice of rows.")
        rows = self._as_index(rows)
        return replace(self, x=self.x[rows], y=self.y[rows])

    def split(self, test_share: float = 0.2, seed: Seed = 0) -> tuple[Self, Self]:
        """A random (train, test) pair. Classes keep their proportions in both."""
        return self.divide(split_rows(len(self), test_share, seed, self._classes())[1])

    def folds(self, count: int = 5, seed: Seed = 0) -> list[tuple[Self, Self]]:
        """(train, test) pairs for cross-validation. Every row is in one of the test parts."""
        return [self.divide(held) for held in fold_rows(len(self), count, seed, self._classes())]

    def divide(self, held: Any) -> tuple[Self, Self]:
        """A (train, test) pair, with these rows as the test part: their numbers, or a flag each."""
        chosen = np.zeros(len(self), dtype=bool)
        chosen[self._as_index(held)] = True
        return self[~chosen], self[chosen]

    def _classes(self) -> Array | None:
        """Labels to stratify by. None for regression, including integers that seldom repeat."""
        if self.y.dtype.kind == "f" or self.y.ndim != 1:
            return None
        is_quantity = self.y.dtype.kind in "iu" and len(np.unique(self.y)) > min(100, len(self) / 2)
        return None if is_quantity else self.y

    def _as_index(self, rows: Any) -> Any:
        """Treat a 0 or 1 for every row as a boolean mask, not as indices of the first two rows."""
        are_flags = np.shape(rows) == (len(self),) and len(self) > 2 and np.isin(rows, (0, 1)).all()
        return np.asarray(rows, dtype=bool) if are_flags else rows

    def __repr__(self) -> str:
        return f"{type(self).__name__}(x: {self.x.shape}, y: {self.y.shape})"
