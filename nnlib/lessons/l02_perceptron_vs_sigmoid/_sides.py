"""The plane of two inputs, coloured by what a perceptron answers there."""

import numpy as np
from matplotlib.axes import Axes

from nnlib import plots
from nnlib.arrays import Array


class Sides(plots.Surface):
    """Blue where the perceptron fires and orange where it does not, around the unit square."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax, (-0.4, 1.4), level=0, bands=2, resolution=3)
        ax.set(xlabel="x₁", ylabel="x₂", aspect="equal", xticks=[0, 1], yticks=[0, 1])

    def show(self, weights: Array) -> None:
        """`weights` is (b, w₁, w₂)."""
        z = weights[0] + self.points @ np.asarray(weights[1:])
        self.set_values(z + 1e-9)  # z = 0 fires, so it belongs to the blue side
