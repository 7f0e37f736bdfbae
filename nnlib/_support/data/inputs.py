"""Checking what the caller hands in, so that the maths can assume clean arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nnlib.arrays import Array, as_numbers
from nnlib.preprocessing import one_hot


def as_batch(x: ArrayLike, shape: tuple[int, ...]) -> tuple[Array, bool]:
    """Return x as (examples, *shape), and whether it was a single example."""
    array, size = as_numbers(x, "x"), math.prod(shape)
    if array.size == 0:
        raise ValueError("x has no rows: there must be at least one example.")
    if array.ndim > 0 and _is_example(array.shape[1:], shape):
        return array.reshape(-1, *shape), False
    if _is_example(array.shape, shape):
        return array.reshape(1, *shape), True
    layout = f", flat or with shape {shape}" if len(shape) > 1 else ""
    raise ValueError(
        f"This network expects {size} numbers for each example{layout}, but x has shape "
        f"{array.shape}. Give one example, or a batch with one example in each row."
    )


def _is_example(given: tuple[int, ...], wanted: tuple[int, ...]) -> bool:
    sides, wanted_sides = ([n for n in shape if n != 1] for shape in (given, wanted))
    either_is_flat = len(sides) <= 1 or len(wanted) == 1
    return math.prod(given) == math.prod(wanted) and (either_is_flat or sides == wanted_sides)


def require_finite(array: Array, name: str, dtype: DTypeLike = np.float64) -> None:
    """Refuse a NaN, an infinity, or a number that `dtype` cannot hold."""
    values, largest = array.ravel("K"), float(np.finfo(dtype).max)
    with np.errstate(all="ignore"):
        if math.sqrt(values @ values) < largest:  # one quick pass, which any of those fails
            return
    finite = np.isfinite(array).reshape(len(array), -1).all(axis=1)
    if not finite.all():
        raise ValueError(
            f"{name} has a missing or infinite value in row {finite.argmin()} "
            "(counting from 0). Remove that row or fill it in."
        )
    if float(np.abs(values).max()) > largest:
        raise ValueError(f"{name} holds numbers too large for {dtype}. Scale it down first.")


def as_columns(y: ArrayLike, columns: int, dtype: DTypeLike = np.float64) -> Array:
    """Return numeric targets as (examples, columns)."""
    array = np.atleast_1d(as_numbers(y, "y"))
    if math.prod(array.shape[1:]) != columns:
        raise ValueError(
            f"The network has {columns} output(s), so y needs {columns} number(s) in each row, "
            f"but it has shape {array.shape}."
        )
    require_finite(array, "y", dtype)
    return array.reshape(-1, columns)


def paired(prediction: ArrayLike, target: ArrayLike, *, classes: bool) -> tuple[Array, Array]:
    """Return both as (examples, outputs), never broadcast. `classes` also allows class indices."""
    guess, truth = as_numbers(prediction, "The prediction"), as_numbers(target, "The target")
    if guess.size == 0:
        raise ValueError("The prediction has no rows: there must be at least one example.")
    rows = np.atleast_2d(guess) if classes else guess.reshape(len(np.atleast_1d(guess)), -1)
    if classes and truth.size == len(rows):
        truth = one_hot(truth.ravel(), rows.shape[1])
    if truth.squeeze().shape != guess.squeeze().shape:
        raise ValueError(
            f"The prediction has shape {guess.shape} but the target has shape {truth.shape}. "
            "There must be one target for each prediction."
        )
    return rows, truth.reshape(rows.shape).astype(rows.dtype)
