"""Where things are in the picture, in pixels from its top left corner."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nnlib.arrays import Array

WIDTH, HEIGHT = 1040, 456
REACH = 1.1  # the plane runs from −REACH to REACH
RESOLUTION = 63  # of the grid on which the network is evaluated


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def axes(self, figure: Figure) -> Axes:
        left, bottom = self.left / WIDTH, 1 - self.bottom / HEIGHT
        return figure.add_axes((left, bottom, self.width / WIDTH, self.height / HEIGHT))


WHOLE = Box(0, 0, WIDTH, HEIGHT)
NETWORK = Box(102, 58, 356, 298)  # from the middle of the first column to that of the last
PLANE = Box(541, 46, 296, 296)
CURVES = Box(902, 148, 128, 194)
CAPTION = Box(0, 394, WIDTH, HEIGHT - 394)
HEADINGS, UNIT_MENUS = 22, 41  # y of each row


def columns(hidden_layers: int) -> Array:
    return np.linspace(NETWORK.left, NETWORK.right, hidden_layers + 2)


def rows(count: int, pitch: float = 62) -> Array:
    """The middles of a column's tiles, `pitch` apart if there is room."""
    steps = np.arange(count) - (count - 1) / 2
    return NETWORK.top + NETWORK.height / 2 + steps * min(pitch, NETWORK.height / count)


def grid() -> Array:
    """The middle of each cell of the plane, row by row from the top."""
    ticks = REACH * ((2 * np.arange(RESOLUTION) + 1) / RESOLUTION - 1)
    return np.column_stack([axis.ravel() for axis in np.meshgrid(ticks, ticks[::-1])])
