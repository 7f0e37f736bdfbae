"""The two types that every module uses, and turning what a caller gives into an array of floats."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
type Seed = int | np.random.Generator


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Return `values` as float32 or float64, without a copy if it already is one of those."""
    try:
        array = np.asarray(values)
        if array.dtype.char in "fd":
            return array
        if array.dtype.kind in "cmM":
            raise TypeError(f"got {array.dtype}")
        return array.astype(np.float32 if array.dtype.char in "?bBe" else np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length ({error})."
        ) from None


def on_floats(function: Callable[[Array], Array]) -> Callable[[ArrayLike], Array]:
    """Let a formula take any numbers. Left as they are, small integers wrap round at 0 or 255."""

    @wraps(function)
    def converting(z: ArrayLike) -> Array:
        ready = type(z) is np.ndarray and z.dtype.char in "fd"
        return function(z if ready else as_numbers(z, "z"))  # type: ignore[arg-type]

    return converting


def evenly_spaced(rows: Array, count: int) -> Array:
    """At most `count` of the rows, evenly spaced."""
    return rows[:: math.ceil(len(rows) / count)]
