"""A function of two inputs as a landscape. It is projected by hand, as 3-D Axes redraw slowly."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from numpy.typing import ArrayLike

from nnlib.arrays import Array

from .style import DIVERGING, FAINT, GREY, INK, number

VIEW = np.array([[1.0, -0.22], [0.55, 0.4], [0.0, 0.95]])  # projects (x₁, x₂, height) to 2-D
LIGHT = np.array([-0.48, -0.36, 0.8])  # a unit vector, towards the light source


class Relief:
    """Evaluate anything at `relief.points`, an (n, 2) grid, and hand it to `set_values`.

    Both inputs run over `span`. Heights at `limits` are on the floor and at the top of the scale.
    """

    def __init__(
        self,
        ax: Axes,
        span: tuple[float, float],
        limits: tuple[float, float],
        label: str = "ŷ",
        cells: int = 16,
    ) -> None:
        self.ax, self.span, self.limits = ax, span, limits
        shares = np.linspace(0, 1, cells + 1)
        self.floor = np.stack(np.meshgrid(shares, shares[::-1]), axis=-1)  # the far row first
        self.points = span[0] + (span[1] - span[0]) * self.floor.reshape(-1, 2)
        self.tiles = PathCollection([], edgecolors=GREY, linewidths=0.4, zorder=2)
        self.tiles.set_snap(False)
        ax.add_collection(self.tiles, autolim=False)
        ax.set(xlim=(-0.3, 1.7), ylim=(-0.42, 1.36))
        ax.set_axis_off()
        _draw_frame(ax, span, limits, label)

    def set_values(self, values: ArrayLike) -> None:
        low, high = self.limits
        heights = np.reshape(values, self.floor.shape[:2])
        box = np.dstack([self.floor, (heights - low) / (high - low), heights])
        corners = [box[:-1, :-1], box[:-1, 1:], box[1:, 1:], box[1:, :-1], box[:-1, :-1]]
        tiles = np.stack(corners, axis=2).reshape(-1, 5, 4)  # far to near, so near ones cover
        self.tiles.set_paths([Path(outline) for outline in tiles[..., :3] @ VIEW])
        shade = tiles[:, :4, 3].mean(axis=1) / max(abs(low), abs(high))
        colors = DIVERGING(0.5 + 0.35 * shade.clip(-1, 1))
        normals = np.cross(tiles[:, 1, :3] - tiles[:, 3, :3], tiles[:, 0, :3] - tiles[:, 2, :3])
        facing = normals @ LIGHT / np.linalg.norm(normals, axis=1)
        colors[:, :3] *= 0.75 + 0.25 * facing[:, None]  # shadow is what makes a crease visible
        self.tiles.set_facecolor(colors)

    def mark(self, points: ArrayLike, heights: ArrayLike) -> None:
        """Dots at these heights, on stalks that rise from these points of the floor."""
        places = (np.asarray(points) - self.span[0]) / np.ptp(self.span)
        shares = (np.asarray(heights) - self.limits[0]) / np.ptp(self.limits)
        for place, share in zip(places, shares, strict=True):
            stalk = np.array([[*place, 0], [*place, share]]) @ VIEW
            self.ax.plot(*stalk.T, ":o", color=INK, lw=1.2, ms=9, markevery=[1], zorder=3)


def _draw_frame(
    ax: Axes, span: tuple[float, float], limits: tuple[float, float], name: str
) -> None:
    def project(*points: tuple[float, float, float]) -> Array:
        return (np.array(points) @ VIEW).T

    ax.fill(*project((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)), color=FAINT, alpha=0.5, lw=0)
    ax.plot(*project((0, 0, 1), (0, 0, 0), (1, 0, 0), (1, 1, 0)), color=GREY, lw=1, zorder=1)
    edges = [
        ("x₁", span, project((0.04, -0.2, 0), (0.55, -0.27, 0), (1, -0.2, 0))),
        ("x₂", span, project((1.1, 0.05, 0), (1.16, 0.5, 0), (1.1, 1, 0))),
        (name, limits, project((-0.12, 0, 0), (-0.15, 0, 0.5), (-0.12, 0, 1))),
    ]
    for title, ends, places in edges:
        first, middle, last = places.T
        ax.text(middle[0], middle[1], title, ha="center", va="center", zorder=1)
        for (x, y), end in zip((first, last), ends, strict=True):
            ax.text(x, y, number(end, 0), ha="center", va="center", size=11, c=GREY, zorder=1)
