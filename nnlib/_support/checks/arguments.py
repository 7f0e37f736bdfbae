"""Refusing a bad option, with a message that says what would do."""

import inspect
import math
from annotationlib import Format
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np


def parameters_of(function: Any) -> Mapping[str, inspect.Parameter]:
    """Its annotations stay unevaluated, since a user's may name something that is not defined."""
    return inspect.signature(function, annotation_format=Format.STRING).parameters


def choose(kind: str, name: Any, options: Mapping[str, Any]) -> Any:
    """Look `name` up in `options`, and list them all if it is not there."""
    if not isinstance(name, str) or name not in options:
        raise ValueError(f"Unknown {kind} {name!r}. Choose one of: {', '.join(options)}.")
    return options[name]


def require_count(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more; got {value!r}.")
    return int(value)


def require_between(name: str, value: Any, low: float, below: float = math.inf) -> float:
    if not (isinstance(value, Real) and low <= float(value) < below):
        limit = "finite" if below == math.inf else f"below {below}"
        raise ValueError(f"{name} must be {low} or more, and {limit}; got {value!r}.")
    return float(value)


def require_list(given: Any, least: int, advice: str) -> None:
    if np.ndim(given) != 1 or len(given) < least:
        raise ValueError(f"{advice}; got {given}.")


def require_optimizer(optimizer: Any) -> Any:
    if isinstance(optimizer, type) or not hasattr(optimizer, "step"):
        raise ValueError("optimizer must be like nn.SGD(0.1) or nn.Adam(0.001), with brackets.")
    return optimizer


def check_training_options(
    epochs: Any, batch_size: Any, schedule: Any, validation: Any, patience: Any
) -> None:
    for name, count in {"epochs": epochs, "batch_size": batch_size, "patience": patience}.items():
        if count is not None:
            require_count(name, count)
    if schedule and epochs is None:
        raise ValueError("A schedule needs to know when training ends: give a number of epochs.")
    if patience and validation is None:
        raise ValueError("patience watches the validation loss: add validation=0.2, or (x, y).")


def require_image_shape(shape: Sequence[int]) -> tuple[int, int, int]:
    """(channels, rows, columns). A grey image may leave out its one channel."""
    if np.ndim(shape) != 1 or len(shape) not in (2, 3):
        raise ValueError(
            f"An image's shape is (rows, columns) or (channels, rows, columns); got {shape}."
        )
    depth, rows, columns = (require_count("Each side of an image", n) for n in (1, *shape)[-3:])
    return depth, rows, columns


def require_window(name: str, size: int, rows: int, columns: int) -> int:
    if require_count(f"The {name}'s size", size) > min(rows, columns):
        raise ValueError(
            f"A {size}×{size} {name} does not fit in a {rows}×{columns} image. Each layer shrinks "
            "the image, so use fewer layers or a smaller kernel. Channels go first in a shape."
        )
    return int(size)
