"""Noticing images that were prepared differently from those that a network was trained on."""

import math
import warnings
from typing import NamedTuple

import numpy as np

from nnlib._support.training.history import TrainingWarning
from nnlib.arrays import Array, evenly_spaced

SAMPLE = 64  # images looked at


class PixelScale(NamedTuple):
    top: float  # 1 or 255
    paper: float | None = None  # the shade of the background, 0 or 1, where all agree on it

    @classmethod
    def learn(cls, batch: Array, given_shape: tuple[int, ...]) -> PixelScale | None:
        """None unless these are images. `given_shape` is that of x before it was reshaped."""
        if batch[0].size < 16 or batch.ndim == 3:  # three axes are a batch of sequences
            return None
        sample = evenly_spaced(batch, SAMPLE)
        shaped = batch.ndim == 4 or sum(side > 1 for side in given_shape[1:]) > 1
        low, high = sample.min(), sample.max()
        if low < 0 or not (high <= 1 or 250 <= high <= 255):
            return None
        top = 1 if high <= 1 else 255
        if high < top / 4 or not (shaped or _neighbours_agree(sample)):
            return None
        return cls(top, _paper(sample / top))

    def check(self, batch: Array) -> None:
        sample = evenly_spaced(batch, SAMPLE)
        high = sample.max()
        if sample.min() < 0:
            return
        if self.top == 1 and 32 <= high <= 255:
            raise ValueError(
                f"x reaches {high:g} and looks like raw 0–255 pixels, but this network was "
                "trained on values scaled to 0–1. Divide x by 255."
            )
        if self.top == 255 and 0 < high <= 1:
            raise ValueError(
                "x is scaled to 0–1, but this network was trained on raw 0–255 pixels. "
                "Multiply x by 255."
            )
        if self.top == 1 and 0.5 < 255 * high < 1.001:
            _warn(f"x reaches only {high:.4f}. Was it divided by 255 twice? Multiply it by 255.")
        elif self.paper is not None and _paper(sample / self.top) == 1 - self.paper:
            _warn(
                f"These images have a background of {self.top * (1 - self.paper):g}, but this "
                f"network was trained on {self.top * self.paper:g}. Use {self.top:g} - x."
            )


def _neighbours_agree(rows: Array) -> bool:
    """Laid out as a square, is each value like the one below it? Not so in a table."""
    side = math.isqrt(rows.shape[1])
    if side < 8 or side * side != rows.shape[1]:
        return False
    squares = (rows - rows.mean(axis=0)).reshape(-1, side, side)
    return bool((squares[:, 1:] * squares[:, :-1]).mean() > 0.3 * squares.var() > 0)


def _paper(images: Array) -> float | None:
    """Nearly every image is mostly one extreme, with some of the other."""
    rows = images.reshape(len(images), -1)
    dark, light = (rows < 0.25).mean(axis=1), (rows > 0.75).mean(axis=1)
    for shade, paper, ink in [(0, dark, light), (1, light, dark)]:
        if np.mean((paper > 0.6) & (ink > 0)) > 0.9:
            return shade
    return None


def _warn(message: str) -> None:
    warnings.warn(message, TrainingWarning, stacklevel=2)
