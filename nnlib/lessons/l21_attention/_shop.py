"""The three goods that lesson 21 looks up: a key and a value for each."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib.activations import softmax
from nnlib.arrays import Array

NAMES = ("banana", "tomato", "potato")
KEYS = np.array([[2.0, 0.0], [0.0, 2.0], [-1.0, -2.0]])
PRICES = np.array([20.0, 50.0, 10.0])


def weights_for(query: ArrayLike) -> Array:
    return softmax(KEYS @ np.asarray(query))
