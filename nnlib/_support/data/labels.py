"""Between the caller's class labels and the 0s and 1s that a network trains on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array
from nnlib.preprocessing import one_hot

from .inputs import as_columns, require_finite


@dataclass(frozen=True)
class Labels:
    """`classes` is in output order; for a sigmoid it is (no, yes)."""

    classes: Array
    output: str  # "sigmoid" or "softmax"
    outputs: int
    as_rows: bool = False  # the labels came as one-hot rows, and go back that way

    @classmethod
    def learn(cls, y: ArrayLike, output: str, outputs: int) -> Labels:
        given, count = as_labels(y), outputs if output == "softmax" else 2
        if output == "softmax" and given.ndim == 2:
            return cls(np.arange(count), output, outputs, as_rows=True)
        if output == "sigmoid" and outputs == 1 and given.shape[1:] == (2,):
            return cls(np.arange(count), output, outputs, as_rows=True)
        if output == "sigmoid" and _are_probabilities(given):
            return cls(np.arange(2), output, outputs)
        found = np.unique(given)
        if found.dtype.kind in "iuf" and np.isin(found, np.arange(count)).all():
            return cls(np.arange(count), output, outputs)
        if found.dtype.kind == "b" and count == 2:
            return cls(np.array([False, True]), output, outputs)
        if len(found) == count:
            return cls(found, output, outputs)
        raise ValueError(
            f"y has {len(found)} different label(s) ({_some(found)}), but this {output} output "
            f'tells {count} classes apart. For k classes use k outputs and output="softmax"; '
            'to predict a quantity use output="identity".'
        )

    def encode(self, y: ArrayLike) -> Array:
        """Return (examples, outputs) targets between 0 and 1."""
        given = as_labels(y)
        if given.ndim == 2 and (self.output == "softmax" or (self.as_rows and self.outputs == 1)):
            rows = as_columns(given, len(self.classes))
            wrong = (np.abs(rows.sum(axis=1) - 1) > 1e-4) | (rows < 0).any(axis=1)
            if wrong.any():
                raise ValueError(
                    f"Row {wrong.argmax()} of y is not one-hot: it must sum to 1, with nothing "
                    'below 0. For several yes/no answers at once, use output="sigmoid".'
                )
            return rows[:, -self.outputs :]
        if self.output == "softmax":
            return one_hot(self._indices(given), self.outputs)
        if self.classes.tolist() == [0, 1] and _are_probabilities(given):
            return as_columns(given, self.outputs)
        return as_columns(self._indices(given), self.outputs)

    def decode(self, indices: Array) -> Array:
        if self.as_rows:
            return one_hot(indices, len(self.classes)).astype(int)
        return self.classes[indices]

    def _indices(self, given: Array) -> Array:
        position = {label: index for index, label in enumerate(self.classes.tolist())}
        found, where = np.unique(given, return_inverse=True)
        for label in found.tolist():
            if label not in position:
                raise ValueError(
                    f"y has the label {label!r}, but this network's labels are "
                    f"{_some(self.classes)}. Build a new network to learn other labels."
                )
        return np.array([position[label] for label in found.tolist()])[where].reshape(given.shape)


def as_labels(y: ArrayLike) -> Array:
    # A list goes through `object`, or NumPy would turn a NaN among words into the word "nan".
    array = np.atleast_1d(y if isinstance(y, np.ndarray) else np.asarray(y, dtype=object))
    if array.dtype.kind in "OT":  # these could be saved only as a pickle
        array = array.astype(object)
        for index, label in enumerate(array.flat):
            if not isinstance(label, str | int | float | np.generic) or label != label:
                raise ValueError(
                    f"y has no usable label in row {index // array[0:1].size} (counting from 0): "
                    f"it holds {label!r}. Remove that row or fill it in."
                )
        array = np.array(array.tolist())
        array = array.astype(str) if array.dtype == object else array  # huge whole numbers
    if array.dtype.kind == "f":
        require_finite(array, "y")
    if array.ndim > 2:
        raise ValueError(f"y must hold a label or a row for each example; got shape {array.shape}.")
    return array[:, 0] if array.shape[1:] == (1,) else array


def class_numbers(targets: Array) -> Array:
    """The position in `classes` of each row's class."""
    return targets.argmax(axis=1) if targets.shape[1] > 1 else (targets[:, 0] >= 0.5).astype(int)


def _are_probabilities(array: Array) -> bool:
    return array.dtype.kind == "f" and array.min() >= 0 and array.max() <= 1


def _some(labels: Array) -> str:
    return ", ".join(map(repr, labels[:10].tolist())) + (", …" if len(labels) > 10 else "")
