"""Normalising a digit of any size and position to a 28 × 28 picture, as MNIST did."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array

FRAME = 28  # pixels along a side of the picture
BOX = 20  # pixels along the digit's longer side
STROKE = 2.2  # thinner strokes are widened to this many of those pixels
FAINT = 0.15  # ink weaker than this is taken for paper
DETAIL = 200  # more pixels than this across a digit add nothing to the result


def centre_digit(ink: ArrayLike) -> Array:
    """Crop, shrink and centre a digit. In `ink`, 0 is paper and 1 is ink.

    Returns (28, 28) float32, with the longer side 20 pixels and the centre of mass on pixel
    (14, 14), or as near as it can go without pushing ink out of the frame.
    """
    sheet = np.asarray(ink, dtype=np.float32)
    if sheet.ndim != 2:
        raise ValueError(f"The ink must be a 2-D array, but its shape is {sheet.shape}.")
    if not np.isfinite(sheet).all():
        raise ValueError("The ink holds NaN or infinity. Use 0 for paper and 1 for ink.")
    if not (sheet > FAINT).any():
        raise ValueError("The picture is blank: no digit found.")
    digit = _thicken(_coarsen(_crop(np.maximum(sheet, 0) / sheet.max())))
    height, width = (max(1, round(BOX * side / max(digit.shape))) for side in digit.shape)
    digit = _averaging(len(digit), height) @ digit @ _averaging(digit.shape[1], width).T
    top, left = _start(digit.sum(axis=1)), _start(digit.sum(axis=0))
    picture = np.zeros((FRAME, FRAME), dtype=np.float32)
    picture[top : top + height, left : left + width] = digit / digit.max()
    return picture


def _crop(ink: Array) -> Array:
    rows = np.flatnonzero(ink.max(axis=1) > FAINT)
    columns = np.flatnonzero(ink.max(axis=0) > FAINT)
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _coarsen(ink: Array) -> Array:
    """Downsample by max pooling, because averaging would fade a thin line away."""
    block = -(-max(ink.shape) // DETAIL)
    for axis in (0, 1):
        ink = np.maximum.reduceat(ink, np.arange(0, ink.shape[axis], block), axis=axis)
    return ink


def _thicken(ink: Array) -> Array:
    """Widen a fine pen's line until it is as broad, for its size, as the lines in MNIST."""
    outline = np.hypot(*np.gradient(np.pad(ink, 2))).sum()
    width = 2 * ink.sum() / outline  # a long stroke has area width × length, outline 2 × length
    missing = (STROKE * max(ink.shape) - BOX * width) / (BOX - STROKE)  # the digit grows too
    for step in range(round(missing / 2)):
        ink = np.pad(ink, 1)
        tall = _dilate(ink, axis=0)
        # Dilating by a square and by a cross in turn approximates a round pen.
        ink = _dilate(tall, axis=1) if step % 2 else np.maximum(tall, _dilate(ink, axis=1))
    return ink


def _dilate(ink: Array, axis: int) -> Array:
    return np.maximum(ink, np.maximum(np.roll(ink, 1, axis), np.roll(ink, -1, axis)))


def _averaging(old: int, new: int) -> Array:
    """(new, old): how much of each old pixel lies under each new one."""
    edges = np.linspace(0, old, new + 1)[:, None]
    return np.diff(np.clip(edges - np.arange(old), 0, 1), axis=0)


def _start(mass: Array) -> int:
    """The first row (or column) that puts the centre of mass in the middle of the frame."""
    centre = np.average(np.arange(len(mass)), weights=mass)
    return int(np.clip(round(FRAME / 2 - centre), 0, FRAME - len(mass)))
