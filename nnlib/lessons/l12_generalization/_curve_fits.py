"""Shared by the explorers of curves fitted to noisy measurements of a known truth."""

from matplotlib.axes import Axes

from nnlib import plots
from nnlib.arrays import Array


def true_curve(ax: Axes, grid: Array, truth: Array) -> None:
    """Draw the truth dashed, with room above it for a legend."""
    ax.plot(grid, truth, "--", color=plots.INK, lw=1.6, label="truth", zorder=3)
    ax.set(xlim=(-1.05, 1.05), ylim=(-2, 2.4), xlabel="x", ylabel="y", xticks=[-1, 0, 1])


def sum_of_parts(parts: Array) -> str:
    """(bias², variance, noise), as a sum. They are rounded first, so that it adds up on screen."""
    shown = parts.round(3)
    return "bias² {:.3f} + variance {:.3f} + noise {:.3f} = {:.3f}".format(*shown, shown.sum())


def legend_on_top(ax: Axes) -> None:
    ax.legend(loc="upper left", ncols=3, columnspacing=0.9, handlelength=1.3, borderaxespad=0)
