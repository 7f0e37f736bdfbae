"""One vector for all of a network's parameters, of which each layer's arrays are views."""

import copy
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from nnlib.arrays import Array


def gather(
    layers: Sequence[Any], dtype: DTypeLike, redraw: bool = True
) -> tuple[tuple[Any, ...], Array]:
    """Return the layers, and a vector of which their parameters are now views."""
    own: dict[int, Any] = {}
    seeds: Counter[int] = Counter()
    for layer in layers:
        taken = _is_in_a_network(layer)
        if taken or id(layer) in own:
            layer = copy.deepcopy(layer)
        own[id(layer)] = layer
        if isinstance(seed := getattr(layer, "seed", None), int | np.integer):
            if redraw and seeds[int(seed)] and not taken:
                _draw_again(layer, [int(seed), seeds[int(seed)]])
            seeds[int(seed)] += 1
    arrays = [array.ravel() for layer in own.values() for array in layer.parameters()]
    flat, start = np.concatenate(arrays, dtype=dtype), 0
    for layer in own.values():
        for name, array in zip(layer.parameter_names, layer.parameters(), strict=True):
            vars(layer)[name] = flat[start : start + array.size].reshape(array.shape)
            start += array.size
    return tuple(own.values()), flat


def _is_in_a_network(layer: Any) -> bool:
    """A layer copies the arrays that it is first given, so only a network makes them views."""
    return any(array.base is not None for array in layer.parameters())


def _draw_again(layer: Any, seed: list[int]) -> None:
    """Layers with one seed would start alike. Weights that were set by hand are left alone."""
    arguments = layer.arguments()
    try:
        untouched, fresh = type(layer)(**arguments), type(layer)(**arguments | {"seed": seed})
    except TypeError:  # someone's own layer, which has not kept all of its arguments
        return
    for name in layer.parameter_names:
        if np.array_equal(getattr(layer, name), getattr(untouched, name)):
            setattr(layer, name, getattr(fresh, name))
