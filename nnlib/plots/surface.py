"""A function of two inputs, drawn from above as bands of colour."""

from typing import Any

import contourpy
import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize
from matplotlib.path import Path
from numpy.typing import ArrayLike

from nnlib.arrays import Array

from .style import INK, NEGATIVE, POSITIVE, tint

PALE = LinearSegmentedColormap.from_list(
    "pale", [tint(NEGATIVE, 0.6), "#ffffff", tint(POSITIVE, 0.6)]
)


class Surface:
    """Evaluate anything at `surface.points`, an (n, 2) grid, and hand it to `set_values`.

    `limits` are the values at the two ends of `cmap`. A line is drawn where the value is `level`.
    """

    def __init__(
        self,
        ax: Axes,
        xlim: tuple[float, float] = (-1.1, 1.1),
        ylim: tuple[float, float] | None = None,
        *,
        limits: tuple[float, float] = (-1, 1),
        level: float | None = None,
        cmap: str | Colormap = PALE,
        bands: int = 11,
        resolution: int = 70,
    ) -> None:
        self.ax, self.limits, self.level, self.bands = ax, limits, level, bands
        self.cmap = mpl.colormaps.get_cmap(cmap)
        ylim = ylim or xlim
        self.grid = np.meshgrid(np.linspace(*xlim, resolution), np.linspace(*ylim, resolution))
        self.points = np.column_stack([axis.ravel() for axis in self.grid])
        self.fill = PathCollection([], linewidths=0, antialiaseds=False, zorder=0)
        self.line = LineCollection([], colors=INK, linewidths=2, zorder=1)
        ax.add_collection(self.fill, autolim=False)
        ax.add_collection(self.line, autolim=False)
        ax.set(xlim=xlim, ylim=ylim)
        ax.spines[:].set_visible(True)

    def set_values(self, values: ArrayLike) -> None:
        shares = (np.arange(self.bands) + 0.5) / self.bands
        edges = np.linspace(*self.limits, self.bands + 1)[1:-1]
        contours = self._contours(values)
        regions = contours.multi_filled([-np.inf, *edges, np.inf])
        self._show(regions, self.cmap(shares), [] if self.level is None else [contours], self.level)

    def set_classes(self, probabilities: Array, colors: Any) -> None:
        """Colour each point by its most likely class, darker where its margin is larger."""
        second, first = np.sort(probabilities, axis=1)[:, -2:].T
        regions, shades, leads = [], [], []
        for p, color in zip(probabilities.T, colors, strict=False):
            leads.append(self._contours(p - np.where(p == first, second, first)))
            regions += leads[-1].multi_filled([0, 0.3, 0.6, 0.85, np.inf])
            shades += [tint(color, strength) for strength in (0.1, 0.22, 0.34, 0.46)]
        self._show(regions, shades, leads, 0)

    def colorbar(self, label: str, **options: Any) -> Any:
        scale = ScalarMappable(Normalize(*self.limits), self.cmap)
        edges = np.linspace(*self.limits, self.bands + 1)
        options = {"ticks": np.linspace(*self.limits, 3), "boundaries": edges, **options}
        return self.ax.figure.colorbar(scale, ax=self.ax, label=label, **options)

    def _contours(self, values: ArrayLike) -> Any:
        heights = np.asarray(values, dtype=float).reshape(self.grid[0].shape)
        x, y = self.grid
        return contourpy.contour_generator(x, y, heights, fill_type="ChunkCombinedCode")

    def _show(self, regions: list, colors: Any, outlined: list, level: float | None) -> None:
        empty = Path(np.empty((0, 2)))
        self.fill.set_paths([empty if xy is None else Path(xy, code) for [xy], [code] in regions])
        self.fill.set_facecolor(colors)
        self.line.set_segments([line for contours in outlined for line in contours.lines(level)])
