"""What a network remembers about its data: labels, scaling, column names and the pixels' range."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array
from nnlib.preprocessing import Scaling

from . import column_names
from .inputs import as_batch, as_columns, require_finite
from .labels import Labels
from .pixel_range import PixelScale


@dataclass(frozen=True)
class Encoding:
    """Turns raw x and y into arrays for the layers, and logits back into answers."""

    input_shape: tuple[int, ...]
    outputs: int
    output: str
    dtype: np.dtype[Any]
    labels: Labels | None = None
    pixels: PixelScale | None = None
    input_names: column_names.Names | None = None
    target_names: column_names.Names | None = None
    input_scaling: Scaling | None = None
    target_scaling: Scaling | None = None
    scale_is_fixed: bool = False  # the weights suit the present scaling, so it may not change
    runs: int = 0  # how many times the network has been trained
    seen: Array | None = None  # a hash of every row trained on, if that is known

    @property
    def chooses_one_class(self) -> bool:
        return self.output == "softmax" or (self.output == "sigmoid" and self.outputs == 1)

    def inputs(self, x: ArrayLike) -> tuple[Array, bool]:
        """Return a batch for the first layer, and whether x was a single example."""
        batch, single = self._checked(x)
        return self.scaled(batch, self.input_scaling), single

    def examples(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Return a batch for the first layer, and its (examples, outputs) targets."""
        return self.scaled_pair(*self.raw_examples(x, y)[1:])

    def raw_examples(self, x: ArrayLike, y: Any) -> tuple[Labels | None, Array, Array]:
        """Check x and y. Return the labels, and both as unscaled arrays."""
        batch, single = self._checked(x)
        y = column_names.in_order(y, self.target_names, "y")
        if single and np.size(y) == self.outputs > 1:
            y = np.reshape(np.asarray(y), (1, -1))
        elif not self.chooses_one_class and np.ndim(y) > 2:
            y = np.reshape(y, (len(y), -1))  # an autoencoder's targets
        rows = len(y) if np.ndim(y) else 1
        if rows != len(batch):
            raise ValueError(f"x has {len(batch)} example(s) but y has {rows}. They must match.")
        labels = self.labels
        if labels is None and self.output != "identity":
            labels = Labels.learn(y, self.output, self.outputs)
        targets = labels.encode(y) if labels else as_columns(y, self.outputs, self.dtype)
        return labels, batch, targets

    def learn(self, x: Any, y: Any) -> tuple[Encoding, Array, Array]:
        """The same, but return an encoding that remembers the labels, names and range of pixels."""
        labels, batch, targets = self.raw_examples(x, y)
        learnt = replace(
            self,
            labels=labels,
            pixels=self.pixels or PixelScale.learn(batch, getattr(x, "shape", ())),
            input_names=self.input_names or column_names.names_of(x, 0),
            target_names=self.target_names
            or (column_names.names_of(y, 0) if self.outputs > 1 else None),
        )
        return learnt, batch, targets

    def standardized(self, batch: Array, targets: Array) -> Encoding:
        """Learn the scaling from these rows, unless an earlier fit has already fixed it."""
        if self.input_scaling:
            return self
        if self.scale_is_fixed:
            raise ValueError(
                "This network was first trained without standardize=True, so its weights expect "
                "raw values. Build a new network to standardise."
            )
        target_scaling = None if self.labels else Scaling.learn(targets)
        return replace(self, input_scaling=Scaling.learn(batch), target_scaling=target_scaling)

    def scaled(self, array: Array, scaling: Scaling | None) -> Array:
        return np.ascontiguousarray(scaling.apply(array) if scaling else array, dtype=self.dtype)

    def scaled_pair(self, batch: Array, targets: Array) -> tuple[Array, Array]:
        return self.scaled(batch, self.input_scaling), self.scaled(targets, self.target_scaling)

    def in_original_units(self, outputs: Array) -> Array:
        return self.target_scaling.undo(outputs) if self.target_scaling else outputs

    def as_slopes_of(self, x: ArrayLike, gradient: Array, logit: int) -> Array:
        """A gradient that the layers found, in the units, shape and column order of x."""
        if self.input_scaling:
            gradient = gradient / self.input_scaling.spread
        if self.target_scaling:
            gradient = gradient * self.target_scaling.spread[logit]
        if (order := column_names.positions(x, self.input_names, "x")) is None:
            return gradient.reshape(np.shape(x))
        slopes = np.zeros(np.shape(x))
        slopes[..., order] = gradient.reshape(*slopes.shape[:-1], -1)
        return slopes

    def answers(self, logits: Array) -> Any:
        if self.output == "softmax":
            choice = logits.argmax(axis=-1)
        else:
            values = self.in_original_units(logits)
            choice = values if self.output == "identity" else (values >= 0).astype(int)
            if self.outputs == 1:
                choice = choice.take(0, axis=-1)
        return self.labels.decode(choice) if self.labels else choice

    def _checked(self, x: ArrayLike) -> tuple[Array, bool]:
        batch, single = as_batch(column_names.in_order(x, self.input_names, "x"), self.input_shape)
        require_finite(batch, "x", self.dtype)
        if self.pixels:
            self.pixels.check(batch)
        return batch, single
