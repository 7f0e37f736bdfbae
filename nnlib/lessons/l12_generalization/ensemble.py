"""Several erratic models, their average, and how its variance falls as more of them join."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Explorer, Slider, Update

from .._plotting import add_lines
from ._curve_fits import legend_on_top, sum_of_parts, true_curve

DRAWS = 20


def ensemble(predictions: Array, parts: Array, grid: Array, truth: Array) -> Explorer:
    """`predictions` is (training sets, members, grid). `parts` has a row of (bias², variance,
    noise) for the average of the first 1, 2, 3, … members."""
    some, sizes = predictions[:DRAWS].copy(), np.arange(1, len(parts) + 1)

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.2, 1])
        true_curve(left, grid, truth)
        spread = add_lines(left, colors=plots.tint(plots.GREY, 0.5), lw=1, label="members")
        (average,) = left.plot(grid, truth, color=plots.OUTPUT, lw=3.2, label="ensemble")
        legend_on_top(left)
        right.plot(sizes, parts[:, 1], color=plots.INPUT, label="variance")
        right.plot(sizes, parts[:, 0], "--", color=plots.HIDDEN, label="bias²")
        right.set(ylim=(0, None), xticks=[1, *sizes[4::5]])
        right.set(xlabel="members M", ylabel="part of the error")
        right.legend(loc="upper right")
        (dots,) = right.plot([], [], "o", ms=9, color=plots.INK, clip_on=False)
        formula = figure.suptitle(" ", size=14)

        def update(members: int, sample: int) -> None:
            curves = some[sample - 1, :members]
            spread.set_segments([np.column_stack([grid, curve]) for curve in curves])
            average.set_ydata(curves.mean(axis=0))
            dots.set_data([members, members], parts[members - 1, :2])
            formula.set_text(sum_of_parts(parts[members - 1]))

        return update

    return Explorer(
        "ensemble",
        draw,
        {
            "members": Slider("members M", 1, len(parts), 10, step=1),
            "sample": Slider("training set", 1, len(some), 1, step=1),
        },
        presets={"One alone": {"members": 1}, "The whole crowd": {"members": len(parts)}},
        size=(9, 3.4),
        alt="Several jagged fits and their smoother average. Beside them, variance falls with the "
        "number of members and levels off above zero, while squared bias stays flat.",
    )
