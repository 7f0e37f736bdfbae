"""Small pieces of drawing that the explorers of several lessons share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from nnlib.arrays import Array


def add_lines(ax: Axes, **style: Any) -> LineCollection:
    """An empty set of lines, to be filled by `set_segments`. It leaves the axis limits alone."""
    lines = LineCollection([], **style)
    ax.add_collection(lines, autolim=False)
    return lines


def zero_line(w: Array, b: float, reach: float) -> Array:
    """The line b + w·x = 0, for `set_data`. It runs `reach` each way from nearest the origin."""
    if not w.any():
        return np.empty((2, 0))
    nearest, along = -b * w / (w @ w), np.array([-w[1], w[0]]) / np.linalg.norm(w)
    return np.column_stack([nearest - reach * along, nearest + reach * along])


def superscript(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
