"""The lesson's data: random signs, some of them marked. The answer is the last marked sign."""

from collections.abc import Sequence

import numpy as np

from nnlib.arrays import Array

MARKED_SHARE = 0.2


def sequences(
    count: int, steps: int, delays: Sequence[int], rng: np.random.Generator
) -> tuple[Array, Array]:
    """Inputs (count, steps, 2), and labels: 1 for +, 0 for −.

    The two inputs at each step are a sign, ±1, and a flag that is 1 if that sign is marked.
    Each sequence's delay, the number of steps after its last mark, is drawn from `delays`.
    """
    if not 0 <= min(delays) <= max(delays) < steps:
        raise ValueError(f"With {steps} steps, each delay must be from 0 to {steps - 1}.")
    signs = rng.choice([-1.0, 1.0], (count, steps))
    rows, last = np.arange(count), steps - 1 - rng.choice(delays, count)
    marks = (rng.random((count, steps)) < MARKED_SHARE) & (np.arange(steps) < last[:, None])
    marks[rows, last] = True
    return np.stack([signs, marks], axis=2), (signs[rows, last] > 0).astype(int)
