"""One model fitted to many training sets, and its error split into three parts."""

from collections.abc import Mapping

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Slider, Update

from .._plotting import add_lines
from ._curve_fits import legend_on_top, sum_of_parts, true_curve

SHOWN = 15
LAYERS = {"noise": plots.tint(plots.GREY, 0.4), "bias²": plots.HIDDEN, "variance": plots.INPUT}


def bias_variance(
    fits: Mapping[int, Array], parts: Mapping[int, Array], grid: Array, truth: Array
) -> Explorer:
    """For each sample size, `fits` is (degrees, training sets, grid) and `parts` has a row of
    (bias², variance, noise) for each degree, counting from 0."""
    averages = {n: curves.mean(axis=1) for n, curves in fits.items()}
    some = {n: curves[:, :SHOWN].copy() for n, curves in fits.items()}
    degrees = range(len(next(iter(parts.values()))))

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        true_curve(left, grid, truth)
        spread = add_lines(left, colors=plots.tint(plots.INPUT, 0.55), lw=1, label="fits")
        (average,) = left.plot(grid, truth, color=plots.HIDDEN, lw=3.2, label="their average")
        legend_on_top(left)
        right.set(xlim=(-0.7, degrees[-1] + 0.7), ylim=(0, 0.75), xticks=degrees[::2])
        right.set(xlabel="degree", ylabel="error on new data")
        layers = [PolyCollection([], facecolors=c, label=name) for name, c in LAYERS.items()]
        for layer in layers:
            right.add_collection(layer, autolim=False)
        (pointer,) = right.plot([], [], "v", color=plots.INK, ms=11)
        legend_on_top(right)
        formula = figure.suptitle(" ", size=14)

        def update(degree: int, n: int) -> None:
            spread.set_segments([np.column_stack([grid, fit]) for fit in some[n][degree]])
            average.set_ydata(averages[n][degree])
            edges = np.cumsum([np.zeros(len(degrees)), *parts[n].T[[2, 0, 1]]], axis=0)
            for layer, lows, highs in zip(layers, edges, edges[1:], strict=False):
                layer.set_verts([_bar(*bar) for bar in zip(degrees, lows, highs, strict=True)])
            pointer.set_data([degree], [edges[-1, degree] + 0.035])
            formula.set_text(sum_of_parts(parts[n][degree]))

        return update

    return Explorer(
        "bias_variance",
        draw,
        {
            "degree": Slider("degree", 0, degrees[-1], 1, step=1),
            "n": Choice("examples n", list(some), slide=True),
        },
        presets={
            "Balanced": {"degree": 3},
            "Mostly variance": {"degree": degrees[-1]},
            "Flexible, with more data": {"degree": degrees[-1], "n": max(some)},
            "Stiff, with more data": {"n": max(some)},
        },
        size=(9, 3.5),
        alt="Many fits and their average, against the truth. Beside them, stacked bars of noise, "
        "squared bias and variance for each degree: bias rules on the left, variance on the right.",
    )


def _bar(x: float, low: float, high: float) -> list[tuple[float, float]]:
    return [(x - 0.4, low), (x + 0.4, low), (x + 0.4, high), (x - 0.4, high)]
