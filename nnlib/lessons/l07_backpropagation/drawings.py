"""Lesson 07's drawings: a fork, and a product of matrices."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib.arrays import Array
from nnlib.plots.sketch import CENTRED, arrow, node
from nnlib.plots.style import FAINT, HIDDEN, INK, OUTPUT, sign_color, tint


def fork(ax: Axes) -> None:
    """One value that reaches the cost by two routes, with a slope on every link."""
    node(ax, 0, 0, "a", HIDDEN)
    node(ax, 2, 0, "C", OUTPUT)
    for y, name, slopes in [(1, "z₁", ("× 2", "× 3")), (-1, "z₂", ("× (−1)", "× 4"))]:
        node(ax, 1, y, name, HIDDEN)
        arrow(ax, (0, 0), (1, y))
        arrow(ax, (1, y), (2, 0))
        for x, slope in zip((0.42, 1.58), slopes, strict=True):
            ax.text(x, 0.85 * y, slope, size=15, **CENTRED)
    for y, text in {1: "2 × 3 = 6", -1: "(−1) × 4 = −4"}.items():
        ax.text(3, y, f"this route: {text}", size=15, color=sign_color(y), **CENTRED)
    ax.text(3, 0, "∂C/∂a = 6 − 4 = 2", size=16, weight="bold", **CENTRED)
    ax.set(xlim=(-0.25, 3.75), ylim=(-1.5, 1.5))
    ax.set_axis_off()


def matrix_product(ax: Axes, factors: dict[str, Array], result: tuple[str, Array]) -> None:
    """Captioned matrices side by side, then their product, with every entry written in."""
    blocks, left = [*factors.items(), result], 0.0
    tallest = max(len(matrix) for _, matrix in blocks)
    for i, (caption, matrix) in enumerate(blocks):
        rows, columns = matrix.shape
        if i:
            ax.text(left - 0.4, 0, "×" if i < len(factors) else "=", size=18, **CENTRED)
        for (row, column), value in np.ndenumerate(matrix):
            x, y = left + column, rows / 2 - row - 1
            fill = tint(sign_color(value), 0.25) if value else "white"
            ax.add_patch(Rectangle((x, y), 1, 1, fc=fill, ec=FAINT))
            ax.text(x + 0.5, y + 0.5, f"{value:g}".replace("-", "−"), size=13, **CENTRED)
        ax.add_patch(Rectangle((left, -rows / 2), columns, rows, fill=False, ec=INK))
        ax.text(left + columns / 2, -tallest / 2 - 0.2, caption, ha="center", va="top", size=13)
        left += columns + 0.8
    ax.set(xlim=(-0.4, left - 0.4), ylim=(-tallest / 2 - 1.3, tallest / 2 + 0.1), aspect="equal")
    ax.set_axis_off()
