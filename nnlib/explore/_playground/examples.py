"""The points on the plane: generated, passed in, or clicked. All lie in or near −1 to 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib import datasets
from nnlib._support.data.inputs import require_finite
from nnlib._support.data.labels import as_labels
from nnlib.arrays import Array, as_numbers
from nnlib.datasets import Dataset
from nnlib.explore.engine import Values
from nnlib.plots import CLASS_COLORS
from nnlib.preprocessing import Scaling

from .settings import ANY_CLASSES

MOST_ROWS, MOST_CLICKED = 2000, 500
HEIGHTS = (-1.0, 1.0)  # in regression, what a click of class 0 or 1 stands for


@dataclass(frozen=True)
class OwnData:
    """The user's examples, rescaled. `labels` names each class; regression has none."""

    data: Dataset
    rows_given: int
    x_scaling: Scaling
    y_scaling: Scaling | None
    labels: tuple[str, ...]
    one_hot: bool

    @classmethod
    def prepare(cls, x: ArrayLike, y: ArrayLike, regression: bool | None) -> OwnData:
        xy = as_numbers(x, "x").astype(float)
        if xy.ndim != 2 or xy.shape[1] != 2 or len(xy) < 2:
            raise ValueError(
                "The playground shows two inputs, so x needs two columns and at least two rows; "
                f"got shape {xy.shape}."
            )
        require_finite(xy, "x")
        answers = as_labels(y)
        if len(answers) != len(xy):
            raise ValueError(f"x has {len(xy)} rows but y has {len(answers)}. They must match.")
        if one_hot := answers.ndim == 2:
            if not (np.isin(answers, (0, 1)).all() and (answers.sum(axis=1) == 1).all()):
                raise ValueError("y needs one label, one number or one one-hot row an example.")
            answers = answers.argmax(axis=1)
        found, indices = np.unique(answers, return_inverse=True)
        if len(found) < 2:
            raise ValueError(f"Every y is {found[0].item()!r}, so there is nothing to learn.")
        if regression is None:
            regression = answers.dtype.kind in "iuf" and len(found) > len(CLASS_COLORS)
        if not regression and len(found) > len(CLASS_COLORS):
            raise ValueError(
                f"y has {len(found)} classes, and the playground can show {len(CLASS_COLORS)}. "
                "Keep the rows of the commonest ones."
            )
        x_scaling, y_scaling, targets = _onto_square(xy), None, indices
        if regression:
            heights = as_numbers(answers, "y").astype(float)
            y_scaling = _onto_square(heights)
            targets = y_scaling.apply(heights)
        data = Dataset(x_scaling.apply(xy), targets)
        if len(data) > MOST_ROWS:
            data = data[np.random.default_rng(0).permutation(len(data))[:MOST_ROWS]]
        labels = () if regression else tuple(map(str, found.tolist()))
        return cls(data, len(xy), x_scaling, y_scaling, labels, one_hot)


@dataclass(frozen=True)
class Examples:
    train: Dataset  # the clicked points come last
    test: Dataset
    labels: tuple[str, ...]
    clicked: list[list[float]]  # x₁, x₂, y

    @classmethod
    def make(cls, values: Values, own: OwnData | None) -> Examples:
        name = values["data"]
        if own:
            data, labels = own.data, own.labels
        elif name == "blank":
            data = Dataset(np.empty((0, 2)), np.empty(0, int))
            labels = tuple(map(str, range(values["classes"])))
        else:
            data = getattr(datasets, name)(**generator_options(values))
            labels = () if data.y.dtype.kind == "f" else tuple(map(str, np.unique(data.y)))
        train, test = data.split(**split_options(values)) if len(data) else (data, data)
        clicked = [
            [x1, x2, pen if labels else HEIGHTS[pen]]
            for x1, x2, pen in values["points"]
            if pen < len(labels or HEIGHTS)
        ]
        if clicked:
            extra = np.array(clicked)
            y = np.r_[train.y, extra[:, 2].astype(train.y.dtype)]
            train = Dataset(np.r_[train.x, extra[:, :2]], y)
        return cls(train, test, labels, clicked)

    @property
    def output(self) -> str:
        return {0: "identity", 2: "sigmoid"}.get(len(self.labels), "softmax")

    @property
    def outputs(self) -> int:
        return len(self.labels) if self.output == "softmax" else 1

    def pen(self, values: Values) -> int:
        """The class that a click adds: the one chosen or, if there is no such class, the last."""
        return min(values["pen"], len(self.labels or HEIGHTS) - 1)


def generator_options(values: Values) -> dict[str, Any]:
    options = {"n": values["examples"], "noise": values["noise"], "seed": values["data_seed"]}
    return options | ({"classes": values["classes"]} if values["data"] in ANY_CLASSES else {})


def split_options(values: Values) -> dict[str, Any]:
    return {"test_share": round(1 - values["train_share"], 6), "seed": values["data_seed"]}


def _onto_square(array: Array) -> Scaling:
    """Min-max scaling to [−1, 1]. Halving first keeps huge values from overflowing."""
    low, high = array.min(axis=0) / 2, array.max(axis=0) / 2
    return Scaling(low + high, np.where(high > low, high - low, 1.0))
