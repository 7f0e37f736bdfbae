"""A network in training, beside its linearisation."""

from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Update
from nnlib.plots import number

from .._gestures import play_along


def lazy_training(
    x: Array, y: Array, grid: Array, runs: Mapping[int, Mapping[int, Any]]
) -> Explorer:
    """`runs[width][step]` has the `network`'s curve on the grid, that of the `linearised`
    network, the `kernel` between the grid and each x, and the kernel's relative `change`."""
    widths = sorted(runs)
    steps, shown = sorted(runs[widths[0]]), len(x) // 2
    slices = [moment.kernel[:, shown] for run in runs.values() for moment in run.values()]

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.4, 1])
        left.set(xlim=(-3, 3), ylim=(-2.6, 2.6), xlabel="x", ylabel="f(x)")
        right.set(xlim=(-3, 3), xlabel="x", ylabel=f"kernel K(x, {number(x[shown], 1)})")
        right.set_ylim(min(map(min, slices)) - 0.1, max(map(max, slices)) + 0.1)
        pale = plots.tint(plots.HIDDEN, 0.4)
        (linearised,) = left.plot(grid, grid, color=pale, lw=7, label="linearised")
        (network,) = left.plot(grid, grid, color=plots.OUTPUT, lw=2, label="network")
        left.plot(x, y, "o", color=plots.INK, ms=8, mec="white")
        (first,) = right.plot(grid, grid, color=pale, lw=7, label="at the start")
        (latest,) = right.plot(grid, grid, color=plots.OUTPUT, lw=2, label="now")
        for ax in (left, right):
            ax.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2)
        formula = figure.suptitle(" ", size=14)

        def update(width: int, step: int) -> None:
            now = runs[width][step]
            linearised.set_ydata(now.linearised)
            network.set_ydata(now.network)
            first.set_ydata(runs[width][0].kernel[:, shown])
            latest.set_ydata(now.kernel[:, shown])
            formula.set_text(
                f"largest gap = {number(abs(now.network - now.linearised).max())}       "
                f"change in the kernel = {now.change:.1%}"
            )

        return update

    return Explorer(
        "lazy_training",
        draw,
        {
            "width": Choice("width m", widths, slide=True),
            "step": Choice("training step", steps, steps[-1], slide=True),
        },
        presets={"Very wide": {"width": widths[-1]}, "Before training": {"step": 0}},
        play=play_along("step", steps, rate=4),
        alt="A narrow trained network and its linearisation both pass through six points, but "
        "differ between them. Beside this, the network's kernel has changed during training.",
    )
