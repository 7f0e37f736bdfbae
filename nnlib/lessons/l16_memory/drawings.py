"""Lesson 16's drawings: sequences as rows of tiles, a recurrent cell unrolled, and a gate."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from nnlib.arrays import Array
from nnlib.plots.sketch import CENTRED, arrow, node
from nnlib.plots.style import GREY, HIDDEN, INPUT, OUTPUT, sign_color, subscript, tint


def _tile(ax: Axes, x: float, y: float, sign: float, marked: bool, size: float = 18) -> None:
    fill = tint(sign_color(sign), 1 if marked else 0.15)
    ax.add_patch(Rectangle((x - 0.43, y - 0.43), 0.86, 0.86, fc=fill))
    color = "white" if marked else GREY
    ax.text(x, y, "+" if sign > 0 else "−", size=size, color=color, **CENTRED)


def recall_task(ax: Axes, X: Array) -> None:
    """A row for each sequence, with its marked signs dark, and its delay and answer."""
    rows, steps, _ = X.shape
    for row, sequence in enumerate(X):
        for t, (sign, mark) in enumerate(sequence):
            _tile(ax, t, -row, sign, mark > 0)
        last = np.flatnonzero(sequence[:, 1])[-1]
        ax.text(steps + 0.5, -row, str(steps - 1 - last), size=15, **CENTRED)
        _tile(ax, steps + 2.2, -row, sequence[last, 0], True)
    headings = {
        (steps - 1) / 2: "marked signs are dark",
        steps + 0.5: "delay",
        steps + 2.2: "answer",
    }
    for x, heading in headings.items():
        ax.text(x, 0.9, heading, size=14, **CENTRED)
    ax.text(-0.4, 0.05 - rows, "time →", size=14, color=GREY, va="center")
    ax.set(xlim=(-0.7, steps + 3), ylim=(-rows - 0.3, 1.3), aspect="equal")
    ax.set_axis_off()


def unrolled(ax: Axes) -> None:
    """A cell with its loop, and the same cell drawn once for each step."""
    steps = 4

    def cell(x: float, suffix: str) -> None:
        node(ax, x, 0, f"x{suffix}", INPUT, 40)
        node(ax, x, 1, f"h{suffix}", HIDDEN, 40)
        arrow(ax, (x, 0), (x, 1), gap=22)
        ax.text(x + 0.14, 0.48, "w", size=15, **CENTRED)

    cell(0, "")
    arrow(ax, (0.14, 1.17), (-0.14, 1.17), HIDDEN, gap=2, bend=1.9)
    ax.text(0, 1.72, "u", size=15, color=HIDDEN, **CENTRED)
    ax.text(0.8, 0.6, "=", size=26, **CENTRED)
    node(ax, 1.5, 1, "0", GREY, 40)
    for t in range(1, steps + 1):
        cell(1.5 + t, subscript(t))
        arrow(ax, (0.5 + t, 1), (1.5 + t, 1), HIDDEN, gap=22)
        ax.text(1 + t, 1.17, "u", size=15, color=HIDDEN, **CENTRED)
    node(ax, steps + 2.5, 1, "ŷ", OUTPUT, 40)
    arrow(ax, (steps + 1.5, 1), (steps + 2.5, 1), gap=22)
    ax.text(0, -0.55, "with its loop", size=14, color=GREY, **CENTRED)
    ax.text(2 + steps / 2, -0.55, "unrolled: one copy a step", size=14, color=GREY, **CENTRED)
    ax.set(xlim=(-0.6, steps + 2.9), ylim=(-0.7, 1.9))
    ax.set_axis_off()


def gated_cell(ax: Axes) -> None:
    """The candidate and the gate are both neurons. The gate sets the two shares of the mixture."""
    old, keep, add, new = (0, 2), (3, 2), (4.2, 2), (5.2, 2)
    x, gate, candidate, write = (0, 0), (1.6, 1), (1.6, 0), (3, 0)
    ax.plot([0, 5.2], [2, 2], color=tint(HIDDEN, 0.2), lw=18, zorder=0)
    for start, end in [(old, keep), (keep, add), (add, new)]:
        arrow(ax, start, end, HIDDEN, gap=28)
    for start in (x, old):
        arrow(ax, start, gate, gap=28)
        arrow(ax, start, candidate, gap=28)
    arrow(ax, candidate, (write[0] - 0.14, 0), gap=28)
    arrow(ax, write, add, gap=28)
    arrow(ax, gate, keep, OUTPUT, gap=30)
    arrow(ax, gate, (write[0] - 0.1, 0.1), OUTPUT, gap=30)
    node(ax, *old, "old h", HIDDEN, 52)
    node(ax, *new, "new h", HIDDEN, 52)
    node(ax, *x, "x", INPUT, 52)
    node(ax, *gate, "k", OUTPUT, 52)
    node(ax, *candidate, "c", GREY, 52)
    node(ax, *add, "+", GREY, 52)
    box = {"boxstyle": "round,pad=0.45", "fc": tint(OUTPUT), "ec": OUTPUT, "lw": 2}
    ax.text(*keep, " × k ", size=14, bbox=box, **CENTRED)
    ax.text(*write, "× (1 − k)", size=14, bbox=box, **CENTRED)
    ax.text(1.5, 2.3, "the direct route: no weights, no tanh", size=13, color=HIDDEN, **CENTRED)
    ax.text(2.05, 1, "gate: a sigmoid neuron", size=13, color=OUTPUT, va="center")
    ax.text(1.6, -0.55, "candidate: a tanh neuron", size=13, color=GREY, **CENTRED)
    ax.set(xlim=(-0.35, 5.55), ylim=(-0.7, 2.5))
    ax.set_axis_off()


def gate_openings(top: Axes, bottom: Axes, sequence: Array, let_in: Array) -> None:
    """One sequence above its gates. `let_in` is (steps, units): the candidate's share, 1 − k."""
    steps, units = let_in.shape
    for t, (sign, mark) in enumerate(sequence, start=1):
        _tile(top, t, 0, sign, mark > 0, size=10)
    top.set(xlim=(0.5, steps + 0.5), ylim=(-0.5, 0.5))
    top.set_axis_off()
    edges = np.arange(steps + 1) + 0.5, np.arange(units + 1) + 0.5
    shades = LinearSegmentedColormap.from_list("open", ["white", OUTPUT])  # blue already means +
    mesh = bottom.pcolormesh(*edges, let_in.T, cmap=shades, vmin=0, vmax=1)
    bottom.set(xlabel="step t", ylabel="unit", yticks=range(1, units + 1))
    bottom.invert_yaxis()
    bottom.figure.colorbar(mesh, ax=bottom, label="share let in, 1 − k", pad=0.02)
