"""Letting a second core work out the gradients for half of a large batch.

The mean loss of a batch is the mean of its two halves', and so are its gradients. The halves
depend on size alone, so the numbers are the same whether a second core is free, busy or missing.
"""

import contextvars
import copy
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

import numpy as np

from nnlib._support.checks.loss_functions import Loss
from nnlib._support.network.layer_base import is_built_in
from nnlib.arrays import Array

from .blas_threads import product_threads

WORTH_SHARING = 16_000_000  # multiplications in a forward pass; below this, handing over costs more

Backpropagation = Callable[[Array, Array, Any], tuple[float, list[Array]]]

_helper: ThreadPoolExecutor | None = ThreadPoolExecutor(1, "nnlib")


def on_two_cores_if_large(
    backpropagate: Backpropagation, network: Any, batch_size: int, loss: Any
) -> Backpropagation:
    """The same function, but quicker. A user's own layer or loss may need to see a whole batch."""
    own_loss = callable(loss) and not isinstance(loss, Loss)
    if own_loss or not all(is_built_in(type(layer)) for layer in network.layers):
        return backpropagate
    multiplications = batch_size * sum(
        layer.parameters()[0].size * math.prod(layer.output_shape[1:])  # weights × places used
        for layer in network.layers
        if layer.parameter_names
    )
    large = multiplications >= WORTH_SHARING and product_threads() == 1
    return partial(_in_halves, backpropagate) if large else backpropagate


def _in_halves(
    backpropagate: Backpropagation, inputs: Array, targets: Array, rng: np.random.Generator
) -> tuple[float, list[Array]]:
    count = len(inputs)
    if count % 2:  # the short batch at the end of an epoch
        return backpropagate(inputs, targets, rng)
    first, second = slice(count // 2), slice(count // 2, None)
    (loss, gradients), (other_loss, others) = _side_by_side(
        partial(backpropagate, inputs[first], targets[first], _Draws(rng, first)),
        partial(backpropagate, inputs[second], targets[second], _Draws(copy.deepcopy(rng), second)),
    )
    for gradient, other in zip(gradients, others, strict=True):
        gradient += other
        gradient /= 2
    return (loss + other_loss) / 2, gradients


class _Draws:
    """Gives half of a batch the very random numbers that it would get in the whole batch."""

    def __init__(self, rng: np.random.Generator, rows: slice) -> None:
        self.rng, self.rows = rng, rows

    def random(self, shape: tuple[int, ...], dtype: Any) -> Array:  # for Dropout
        return self.rng.random((2 * shape[0], *shape[1:]), dtype)[self.rows]

    def integers(self, low: int, high: int, size: tuple[int, int]) -> Array:  # for RandomShift
        return self.rng.integers(low, high, (size[0], 2 * size[1]))[:, self.rows]


def _side_by_side(mine: Callable[[], Any], theirs: Callable[[], Any]) -> tuple[Any, Any]:
    """Both results. The second job is taken back if the helper thread has not begun it."""
    global _helper
    try:
        later = _helper.submit(contextvars.copy_context().run, theirs) if _helper else None
    except RuntimeError:  # no thread can be started, as in a browser
        later = _helper = None
    if later is None:
        return mine(), theirs()
    try:
        result = mine()
    finally:
        if not later.cancel():
            wait([later])
    return result, theirs() if later.cancelled() else later.result()
