"""Small generated data sets. The two-input ones lie in or near the square from −1 to 1.

For classes, `noise` is the standard deviation of a jitter on the points; for regression, on y.
"""

from collections.abc import Callable

import numpy as np

from nnlib._support.checks.arguments import require_count
from nnlib.arrays import Array, Seed

from .dataset import Dataset

PLANE = ("x₁", "x₂")


def blobs(n: int = 200, noise: float = 0.0, seed: Seed = 0, classes: int = 2) -> Dataset:
    """A round cloud for each class."""
    rng, y = _rng_and_labels(n, seed, classes)
    centres = _polar(0.55, np.pi * (1.25 + 2 * y / classes))
    return _jittered(centres + rng.normal(0, 0.15, (n, 2)), y, noise, rng)


def circle(n: int = 200, noise: float = 0.0, seed: Seed = 0, classes: int = 2) -> Dataset:
    """A disc of the last class, inside a ring of each of the others."""
    rng, y = _rng_and_labels(n, seed, classes)
    radius = 0.9 * (classes - 1 - y + 0.6 * np.sqrt(rng.random(n))) / (classes - 0.4)
    return _jittered(_polar(radius, rng.uniform(0, 2 * np.pi, n)), y, noise, rng)


def spiral(n: int = 200, noise: float = 0.0, seed: Seed = 0, classes: int = 2) -> Dataset:
    """An arm for each class. With two classes, each arm winds one and three-quarter times."""
    rng, y = _rng_and_labels(n, seed, classes)
    along = rng.uniform(0.05, 1, n)
    angle = 2 * np.pi * (3.5 * along + y) / classes
    return _jittered(_polar(0.9 * along, angle), y, noise, rng)


def moons(n: int = 200, noise: float = 0.0, seed: Seed = 0) -> Dataset:
    """Two half circles that hook into each other."""
    rng, y = _rng_and_labels(n, seed)
    arc = _polar(0.6, rng.uniform(0, np.pi, n)) - [0.3, 0.15]
    return _jittered(arc * (1 - 2 * y)[:, None], y, noise, rng)


def xor(n: int = 200, noise: float = 0.0, seed: Seed = 0) -> Dataset:
    """Class 1 where the two inputs differ in sign."""
    rng, y = _rng_and_labels(n, seed)
    side = rng.choice([-1, 1], n)
    signs = np.column_stack([side, side * (1 - 2 * y)])
    return _jittered(signs * rng.uniform(0.06, 0.9, (n, 2)), y, noise, rng)


def ellipse(n: int = 200, noise: float = 0.0, seed: Seed = 0) -> Dataset:
    """Class 1 inside a tilted ellipse."""
    rng, _ = _rng_and_labels(n, seed)
    x = rng.uniform(-1, 1, (n, 2))
    inside = (x[:, 0] + x[:, 1]) ** 2 / 1.6 + (x[:, 0] - x[:, 1]) ** 2 / 0.55 < 1
    return _jittered(x, inside.astype(np.int64), noise, rng)


def plane(n: int = 200, noise: float = 0.0, seed: Seed = 0) -> Dataset:
    """Regression on a slope: y = (x₁ + x₂) / 2."""
    rng, _ = _rng_and_labels(n, seed)
    x = rng.uniform(-1, 1, (n, 2))
    return Dataset(x, x.mean(axis=1) + rng.normal(0, noise, n), PLANE)


def hills(n: int = 200, noise: float = 0.0, seed: Seed = 0) -> Dataset:
    """Regression on three hills and three hollows, between −1 and 1."""
    rng, _ = _rng_and_labels(n, seed)
    x = rng.uniform(-1, 1, (n, 2))
    y = np.cos(1.5 * np.pi * x[:, 0]) * np.sin(np.pi * x[:, 1])
    return Dataset(x, y + rng.normal(0, noise, n), PLANE)


def curve(
    n: int = 50,
    noise: float = 0.0,
    seed: Seed = 0,
    function: Callable[[Array], Array] = lambda x: np.sin(np.pi * x),
) -> Dataset:
    """Regression on one input between −1 and 1: y = sin(πx), or any `function`."""
    rng, _ = _rng_and_labels(n, seed)
    x = rng.uniform(-1, 1, n)
    return Dataset(x[:, None], function(x) + rng.normal(0, noise, n), ("x",))


def _rng_and_labels(n: int, seed: Seed, classes: int = 2) -> tuple[np.random.Generator, Array]:
    y = np.arange(require_count("n", n)) % require_count("classes", classes)
    return np.random.default_rng(seed), y


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _jittered(x: Array, y: Array, noise: float, rng: np.random.Generator) -> Dataset:
    return Dataset(x + rng.normal(0, noise, x.shape), y, PLANE)
