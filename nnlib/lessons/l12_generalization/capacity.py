"""A polynomial's degree against its error on the training points and on new ones."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Slider, Update
from nnlib.plots import number

from ._curve_fits import legend_on_top, true_curve

DEGREES, DRAWS = range(15), 20
LOWEST, HIGHEST = 0.001, 1000  # errors are clipped to this range, hence the ≤ and ≥
TICKS = ["≤ 0.001", "0.01", "0.1", "1", "10", "100", "≥ 1000"]


def capacity(
    fit: Callable[[Array, Array, int, Array], Array],
    samples: Mapping[int, tuple[Array, Array]],
    grid: Array,
    truth: Array,
    fresh: Array,
) -> Explorer:
    """`samples[n]` is n inputs, and a row of outputs for each training set. `fit(x, y, degree, at)`
    predicts at `at`. `truth` and the rows of new measurements, `fresh`, lie along `grid`."""
    curves, errors = {}, {}
    for n, (x, all_ys) in samples.items():
        ys = all_ys[:DRAWS]
        curves[n] = np.array([fit(x, ys, degree, grid) for degree in DEGREES])
        seen = np.array([fit(x, ys, degree, x) for degree in DEGREES]) - ys
        errors[n] = np.mean(seen**2, axis=2), np.mean((curves[n] - fresh[:DRAWS]) ** 2, axis=2)

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        true_curve(left, grid, truth)
        (curve,) = left.plot(grid, truth, color=plots.OUTPUT, label="fit", zorder=4)
        (dots,) = left.plot([], [], "o", color=plots.POSITIVE, ms=5.5, label="training", zorder=5)
        legend_on_top(left)
        right.set(xlim=(-0.5, 14.5), xlabel="degree", ylabel="MSE", xticks=DEGREES[::2])
        right.set(yscale="log", ylim=(LOWEST / 2, HIGHEST * 12))
        right.set_yticks(np.geomspace(LOWEST, HIGHEST, len(TICKS)), TICKS)
        right.minorticks_off()
        marker = right.axvline(0, color=plots.FAINT, lw=12)
        (training,) = right.plot([], [], "o-", ms=5, color=plots.POSITIVE, label="training")
        (new,) = right.plot([], [], "s--", ms=5, color=plots.NEGATIVE, label="new data")
        legend_on_top(right)
        formula = figure.suptitle(" ", size=14)

        def update(degree: int, n: int, sample: int) -> None:
            x, ys = samples[n]
            seen, unseen = (error[:, sample - 1] for error in errors[n])
            curve.set_ydata(curves[n][degree, sample - 1].clip(-9, 9))
            dots.set_data(x, ys[sample - 1])
            training.set_data(DEGREES, seen.clip(LOWEST, HIGHEST))
            new.set_data(DEGREES, unseen.clip(LOWEST, HIGHEST))
            marker.set_xdata([degree, degree])
            formula.set_text(
                f"gap = new {number(unseen[degree], 3)} − training {number(seen[degree], 3)} "
                f"= {number(unseen[degree].round(3) - seen[degree].round(3), 3)}"
            )

        return update

    return Explorer(
        "capacity",
        draw,
        {
            "degree": Slider("degree", 0, DEGREES[-1], 12, step=1),
            "n": Choice("examples n", list(samples), slide=True),
            "sample": Slider("training set", 1, DRAWS, 1, step=1),
        },
        presets={
            "Too stiff": {"degree": 1},
            "About right": {"degree": 3},
            "Through every point": {"degree": 14},
            "The same, with more data": {"degree": 14, "n": max(samples)},
        },
        size=(9, 3.5),
        alt="A polynomial through noisy points, beside its errors by degree. Training error only "
        "falls; the error on new data falls and then climbs.",
    )
