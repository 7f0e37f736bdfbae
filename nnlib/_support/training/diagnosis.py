"""Saying why a run has left a network that is of little use."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nnlib._support.data.encoding import Encoding
from nnlib._support.network.network_base import activation_of
from nnlib.arrays import Array


def diagnose(
    network: Any, inputs: Array, targets: Array, miss: float, got_worse: Callable[[], bool]
) -> str | None:
    """`miss` is the loss as a share of that of `constant_logits`.

    Gives None for a useful network, and for one that is merely too simple for its data.
    """
    if not miss > 0.1:
        return None
    unscaled = is_unscaled(network.encoding, inputs, targets)
    opening = "This network fits its own training data badly"
    if unscaled and miss > (0.1 if network.output == "identity" else 0.5):
        return f"{opening}, and the data holds large numbers. Try standardize=True."
    if miss > 0.5 and (stuck := _stuck_units(network, inputs)):
        advice = "a learning rate ten times smaller, or a weaker penalty if it has one"
        return f"{opening}: {stuck} Build it again, and try {advice}."
    if miss > 1.2:
        advice = (
            "a learning rate ten times smaller" if got_worse() else "more epochs or a larger rate"
        )
        return f"{opening}, worse than giving every example the same answer. Try {advice}."
    return None


def is_unscaled(encoding: Encoding, inputs: Array, targets: Array) -> bool:
    sizes = (np.abs(values).mean(axis=0).max() for values in (inputs, targets))
    return encoding.input_scaling is None and max(sizes) > 10


def constant_logits(output: str, targets: Array) -> Array:
    """What a network would answer if it ignored its inputs."""
    mean = targets.mean(axis=0)
    if output != "identity":
        p = mean.clip(1e-3, 1 - 1e-3)
        mean = np.log(p if output == "softmax" else p / (1 - p))
    return np.tile(mean, (len(targets), 1))


def _stuck_units(network: Any, values: Array) -> str | None:
    for i, layer in enumerate(network.layers[:-1]):
        values, _ = layer.forward(values)
        units = np.moveaxis(values, 1, 0).reshape(values.shape[1], -1)
        stuck = int(np.sum(np.ptp(units, axis=1) < 1e-6))
        if activation_of(layer) != "identity" and stuck >= 0.8 * len(units):
            kind = "are dead ReLUs, which" if activation_of(layer) == "relu" else "are stuck, and"
            return (
                f"{stuck} of the {len(units)} units in layers[{i}] {kind} give the same output "
                "for every example."
            )
    return None
