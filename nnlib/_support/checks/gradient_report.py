"""Choosing what `check_gradients` nudges, and reporting what it finds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnlib.arrays import Array, evenly_spaced

ROWS, ENTRIES, TOLERANCE = 8, 20, 1e-3
STEPS = (1e-5, 1e-7)  # the first may cross a ReLU's corner, and the second may drown in rounding


@dataclass(frozen=True, repr=False)
class GradientCheck:
    errors: dict[str, float]  # for each array, the worst gap as a share of its largest gradient

    def __bool__(self) -> bool:
        return all(error < TOLERANCE for error in self.errors.values())

    def __repr__(self) -> str:
        rows = [
            f"  {'ok   ' if error < TOLERANCE else 'WRONG'} {error:8.1e}  {name}"
            for name, error in self.errors.items()
        ]
        verdict = (
            "Backpropagation agrees with finite differences."
            if self
            else "A gradient is wrong. Errors flow backwards, so start at the last WRONG line: the "
            "fault is in that layer, or in what comes straight after it."
        )
        return "\n".join([verdict, *rows])


def off_the_corners(network: Any, batch: Array, targets: Array) -> tuple[Array, Array]:
    """A few rows. Faint noise breaks the ties and exact zeros at which there is no one slope."""
    rng, batch = np.random.default_rng(0), evenly_spaced(batch, ROWS)
    network.flat += rng.normal(0, 0.01, network.n_parameters)
    return batch + rng.uniform(0, 0.01, batch.shape), evenly_spaced(targets, ROWS).astype(float)


def compare(
    network: Any, gradients: Sequence[Array], slopes: Sequence[Callable[..., float]]
) -> GradientCheck:
    """`slopes[i](index, h)` measures one entry of `gradients[i]`. The inputs come first."""
    rng, errors = np.random.default_rng(0), {}
    names = ["the inputs"] + [
        f"layers[{i}].{name} ({type(layer).__name__})"
        for i, layer in enumerate(network.layers)
        for name in layer.parameter_names
    ]
    for name, gradient, slope in zip(names, map(np.asarray, gradients), slopes, strict=True):
        picked = [np.abs(gradient).argmax(), *rng.permutation(gradient.size)[:ENTRIES]]
        indices = [np.unravel_index(i, gradient.shape) for i in picked]
        claimed = np.array([gradient[index] for index in indices])
        measured = np.array([[slope(index, h) for index in indices] for h in STEPS])
        scale = max(np.abs(claimed).max(), np.abs(measured[0]).max(), 1e-6)
        errors[name] = float(np.abs(measured - claimed).min(axis=0).max() / scale)
    return GradientCheck(errors)
