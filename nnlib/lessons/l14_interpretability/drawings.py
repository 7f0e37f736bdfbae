"""Attribution maps, with the outline of what they explain drawn over them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from nnlib.arrays import Array
from nnlib.plots.pixels import Pixels
from nnlib.plots.style import DIVERGING, INK


class AttributionMap:
    """Blue counts for the answer, and orange against it."""

    def __init__(self, ax: Axes, shape: tuple[int, ...]) -> None:
        self.pixels = Pixels(ax, np.zeros(shape), cmap=DIVERGING)
        (self.outline,) = ax.plot([], [], color=INK, lw=1)

    def show(self, values: Array, figure: Array, reach: float | None = None) -> None:
        """Outline where `figure` > 0.5. Colours saturate at ±`reach`, or else at the peak."""
        reach = reach or float(np.abs(values).max())
        self.pixels.set_values(values, (-reach, reach))
        self.outline.set_data(*_edges(figure > 0.5))


def draw_maps(axes: Sequence[Axes], maps: Sequence[Array], lesions: Array) -> None:
    """Maps of scans, by pixel or by patch, on one colour scale. Each lesion is circled."""
    reach = float(np.abs(maps).max())
    for ax, values, lesion in zip(axes, maps, lesions, strict=True):
        patch = np.ones((len(lesion) // len(values),) * 2)
        Pixels(ax, np.kron(values, patch), cmap=DIVERGING, limits=(-reach, reach))
        row, column = np.argwhere(lesion == lesion.max())[0].tolist()
        ax.add_patch(Circle((column, row), 3, fill=False, ec=INK, lw=1))


def _edges(inside: Array) -> tuple[Array, Array]:
    """x and y of the pixel edges round a boolean mask, with NaN between one edge and the next."""
    rows, columns = np.nonzero(np.diff(inside, axis=0, prepend=False, append=False))
    level = columns[:, None] + [-0.5, 0.5, np.nan], rows[:, None] + [-0.5, -0.5, np.nan]
    rows, columns = np.nonzero(np.diff(inside, axis=1, prepend=False, append=False))
    upright = columns[:, None] + [-0.5, -0.5, np.nan], rows[:, None] + [-0.5, 0.5, np.nan]
    return np.append(level[0], upright[0]), np.append(level[1], upright[1])
