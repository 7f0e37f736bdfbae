"""Two models that a network ought to beat. Each takes rows, and gives something with `predict`."""

from dataclasses import dataclass

import numpy as np

from nnlib.activations import softmax
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.preprocessing import Scaling, one_hot

PENALTY = 1.0  # keeps the weights finite when the classes are linearly separable
MOST_STEPS, TOLERANCE = 3000, 1e-6  # converged when the gradient per row is below the tolerance


@dataclass
class FixedGuess:
    guess: np.generic

    def predict(self, x: Array) -> Array:
        return np.full(len(x), self.guess)


def fixed_guess(rows: Dataset) -> FixedGuess:
    """The commonest label, or the median of a quantity."""
    values, counts = np.unique(rows.y, return_counts=True)
    return FixedGuess(np.median(rows.y) if rows.y.dtype.kind == "f" else values[counts.argmax()])


@dataclass
class LinearModel:
    scaling: Scaling
    weights: Array  # a row for the bias, and then one for each standardised input
    classes: Array | None

    def predict(self, x: Array) -> Array:
        z = self.weights[0] + self.scaling.apply(x) @ self.weights[1:]
        return z if self.classes is None else self.classes[z.argmax(axis=1)]


def linear_model(rows: Dataset) -> LinearModel:
    """Ridge or multinomial regression, fitted to convergence."""
    scaling = Scaling.learn(rows.x)
    x = scaling.apply(rows.x)
    if rows.y.dtype.kind == "f":
        return LinearModel(scaling, np.r_[rows.y.mean(), _ridge(x, rows.y - rows.y.mean())], None)
    classes, indices = np.unique(rows.y, return_inverse=True)
    weights = _multinomial(np.c_[np.ones(len(x)), x], one_hot(indices, len(classes)))
    return LinearModel(scaling, weights, classes)


def _ridge(x: Array, y: Array) -> Array:
    """Ridge weights, at the penalty with the lowest leave-one-out error (in closed form)."""
    u, s, vt = np.linalg.svd(x, full_matrices=False)
    penalties = len(x) * np.logspace(-7, 2, 28)[:, None]
    kept = s**2 / (s**2 + penalties)  # (penalties, directions)
    leverage = 1 / len(x) + kept @ (u**2).T
    left_out = (y - (kept * (y @ u)) @ u.T) / np.maximum(1 - leverage, 1e-12)
    penalty = penalties[(left_out**2).mean(axis=1).argmin()]
    return (s / (s**2 + penalty) * (y @ u)) @ vt


def _multinomial(x: Array, targets: Array) -> Array:
    """Nesterov's momentum, with steps scaled by a bound on the curvature, so no rate is tuned."""
    penalty = PENALTY * (np.arange(x.shape[1]) > 0)[:, None]
    step = np.linalg.inv(x.T @ x / 2 + np.diag(penalty[:, 0]))
    weights = ahead = np.zeros((x.shape[1], targets.shape[1]))
    run = 0
    for _ in range(MOST_STEPS):
        gradient = x.T @ (softmax(x @ ahead) - targets) + penalty * ahead
        if np.abs(gradient).max() < TOLERANCE * len(x):
            return ahead
        new = ahead - step @ gradient
        run = 0 if np.vdot(gradient, new - weights) > 0 else run + 1  # restart if going uphill
        weights, ahead = new, new + run / (run + 3) * (new - weights)
    return weights
