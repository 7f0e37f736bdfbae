"""Cross-validated scores, and how far they can be trusted."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nnlib.arrays import Array
from nnlib.datasets import Dataset

Learner = Callable[[Dataset], Any]  # from training rows to something with `predict`
Folds = Sequence[tuple[Dataset, Dataset]]


def held_out_answers(learn: Learner, folds: Folds) -> Array:
    """Each test row's answer, from a model that has not seen it."""
    return np.concatenate([learn(train).predict(test.x) for train, test in folds])


def likely_range(right: float, n: int) -> tuple[float, float]:
    """Agresti and Coull's 95% interval for an accuracy: add two right and two wrong answers."""
    p = (right + 2) / (n + 4)
    reach = 2 * float(np.sqrt(p * (1 - p) / (n + 4)))
    return max(p - reach, 0), min(p + reach, 1)


def likely_mean(values: Array) -> tuple[float, float]:
    """A 95% bootstrap interval for the mean."""
    means = np.random.default_rng(0).choice(values, (1000, len(values))).mean(axis=1)
    return float(np.quantile(means, 0.025)), float(np.quantile(means, 0.975))


def clearly_lower(errors: Array, others: Array) -> bool:
    """A paired test at two standard errors. For right or wrong answers, it is McNemar's test."""
    gains = others * 1.0 - errors
    return bool(gains.sum() > 2 * np.sqrt((gains**2).sum()))
