"""Sixteen ReLUs learning a curve. Large steps push them below zero, where no gradient reaches."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib._support.output.progress import progress
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Play, Slider, Update
from nnlib.network import mlp
from nnlib.optimizers import Adam
from nnlib.training import train

from .._plotting import add_lines

UNITS, STEPS, RATES = 16, 150, (0.003, 0.01, 0.03, 0.1, 0.3, 1.0)


def dead_relus(x: Array, y: Array, seed: int = 0) -> Explorer:
    """`x` and `y` are flat arrays between −1 and 1, with `x` in order."""
    x, y, network = x.copy(), y.copy(), mlp([1, UNITS, 1], seed=seed)

    def run(rate: float) -> list[Array]:
        learner = network.copy()
        steps = train(learner, x, y, optimizer=Adam(rate), epochs=STEPS, batch_size=None)
        return [network.flat.copy(), *(learner.flat.copy() for _ in steps)]

    runs = {rate: run(rate) for rate in progress(RATES)}

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        left.axhspan(-8, 0, color=plots.FAINT, zorder=0)
        left.set(xlim=(-1, 1), ylim=(-8, 4), xlabel="x", ylabel="z of each hidden unit")
        left.set(title="in the grey, ReLU's slope is 0", xticks=[-1, 0, 1])
        right.set(xlim=(-1, 1), ylim=(-1.6, 1.6), xlabel="x", ylabel="y", xticks=[-1, 0, 1])
        right.set_title("the data, and the network")
        right.plot(x, y, "o", color=plots.GREY, ms=4)
        lines = add_lines(left, linewidths=1.8)
        (curve,) = right.plot(x, y, color=plots.OUTPUT, lw=3)
        formula = figure.suptitle(" ", size=14)

        def update(rate: float, step: int) -> None:
            network.flat[:] = runs[rate][step]
            guess, ((_, z, _), _) = network.forward(x[:, None])
            dead = (z <= 0).all(axis=0)
            lines.set_segments([np.column_stack([x[[0, -1]], ends]) for ends in z[[0, -1]].T])
            lines.set_color([plots.NEGATIVE if gone else plots.HIDDEN for gone in dead])
            curve.set_ydata(guess[:, 0])
            formula.set_text(
                f"step {step}:  C = {np.mean((guess[:, 0] - y) ** 2):.3f}       {dead.sum()} of "
                f"{UNITS} units are dead (orange): z ≤ 0 for every x"
            )

        return update

    return Explorer(
        "dead_relus",
        draw,
        {
            "rate": Choice("rate η", RATES, 0.3, slide=True),
            "step": Slider("step", 0, STEPS, STEPS, 1),
        },
        presets={
            "Before training": {"step": 0},
            "A gentle rate": {"rate": 0.01},
            "A brutal rate": {"rate": 1.0},
        },
        play=Play.through("step", STEPS, rate=20),
        alt="After training at a large rate, most hidden units have a weighted sum below zero for "
        "every input. The few that survive give the network only a few bends to fit a sine with.",
    )
