"""Trained networks on the recall task: their scores by delay, and their answers step by step."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Slider, Update
from nnlib.network import Network

from .._plotting import add_lines

Trials = Mapping[tuple[str, int], Sequence[tuple[Network, float]]]
LOOKS = [(plots.GREY, "^"), (plots.HIDDEN, "s"), (plots.INPUT, "o")]


def recall(trials: Trials, x: Array, opening_delay: int | None = None) -> Explorer:
    """`trials[kind, delay]` lists (network, accuracy) for each run, for up to three kinds.

    `x` is a few long sequences, whose last marks all fall on the same step.
    """
    kinds = list(dict.fromkeys(kind for kind, _ in trials))
    delays = sorted({delay for _, delay in trials})
    scores = {key: np.array([score for _, score in runs]) for key, runs in trials.items()}
    answers = {
        key: [_answers(network, x) for network, _ in runs]
        for key, runs in trials.items()
        if hasattr(runs[0][0].layers[0], "states")
    }
    watched = [kind for kind in kinds if (kind, delays[0]) in answers]
    last_mark = int(np.flatnonzero(x[0, :, -1] > 0)[-1]) + 1  # steps count from 1
    colors = [plots.sign_color(sign) for sign in x[:, last_mark - 1, 0]]

    def draw(figure: Figure) -> Update:
        axes = figure.subplot_mosaic([["scores", kind] for kind in watched], width_ratios=[1, 1.5])
        chart, places = axes["scores"], np.arange(len(delays))
        for kind, shift, (color, marker) in zip(kinds, (-0.1, 0, 0.1), LOOKS, strict=False):
            table = np.array([scores[kind, delay] for delay in delays])
            chart.plot(places + shift, table.mean(axis=1), color=color)
            dots = chart.plot(places + shift, table, marker, color=color, ms=6, alpha=0.7)
            dots[0].set_label(kind)
        chart.set(xlabel="delay", ylabel="accuracy", ylim=(0.33, 1.04))
        chart.set_xlim(-0.4, len(delays) - 0.6)
        chart.set_xticks(places, map(str, delays))
        chart.set_yticks([0.5, 0.75, 1], ["50%", "75%", "100%"])
        figure.legend(loc="outside lower left", ncols=3)
        (band,) = chart.plot([], [], color=plots.FAINT, lw=36, zorder=0)
        lines = {kind: add_lines(axes[kind], colors=colors, linewidths=1.2) for kind in watched}
        for kind in watched:
            ax = axes[kind]
            ax.axvline(last_mark, color=plots.INK, ls="--", lw=1.2)
            ax.set(xlim=(0, x.shape[1] + 1), ylim=(-0.1, 1.1), yticks=[0, 1])
            ax.set_ylabel(kind.replace(" ", "\n") + "\np(+)", size=12)
            ax.tick_params(labelbottom=kind == watched[-1])
        axes[watched[-1]].set_xlabel("step t  (the right answer: blue +, orange −)")
        formula = figure.suptitle(" ", size=14)

        def update(delay: int, run: int) -> None:
            band.set_data([delays.index(delay)] * 2, [0, 2])
            for kind, collection in lines.items():
                shown = answers[kind, delay][run - 1][:, : last_mark + delay]
                collection.set_segments([np.c_[1 + np.arange(len(p)), p] for p in shown])
            results = (f"{kind} {scores[kind, delay][run - 1]:.0%}" for kind in kinds)
            formula.set_text(f"delay {delay}, run {run}:     " + "     ".join(results))

        return update

    return Explorer(
        "recall",
        draw,
        {
            "delay": Choice("delay", delays, opening_delay or delays[-1], slide=True),
            "run": Slider("run", 1, min(map(len, trials.values())), 1, 1),
        },
        size=(9, 4.3),
        alt="Accuracy against delay: the plain cell is at chance, the fixed gate does somewhat "
        "better, and the learnt gate is at the top. Beside it, their answers step by step. Only "
        "the learnt gate's split cleanly by the last marked sign, and stay apart.",
    )


def _answers(network: Network, x: Array) -> Array:
    """The probability of + if each sequence ended at each step: (examples, steps)."""
    cell: Any
    cell, head = network.layers
    logits = head.forward(cell.states(x))[0]
    # With two classes, softmax is the sigmoid of the gap between the logits.
    return sigmoid(logits[..., -1] - logits[..., 0])
