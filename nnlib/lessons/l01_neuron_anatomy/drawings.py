"""Lesson 01's two drawings: a nerve cell, and the model that it inspired."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from nnlib.plots.sketch import CENTRED
from nnlib.plots.style import GREY, HIDDEN, INK, INPUT, OUTPUT, subscript, tint


def nerve_cell(ax: Axes) -> None:
    """Dendrites, cell body and axon, in the colours of input, sum and output."""
    rng = np.random.default_rng(1)

    def branch(start: Any, angle: float, length: float, depth: int, color: str) -> None:
        end = start + length * np.array([np.cos(angle), np.sin(angle)])
        ax.plot(*np.array([start, end]).T, color=color, lw=1.3 * depth, solid_capstyle="round")
        for turn in (-0.45, 0.45) if depth > 1 else ():
            branch(end, angle + turn + rng.normal(0, 0.12), 0.55 * length, depth - 1, color)

    for angle in np.radians([110, 145, 180, 215, 250]):
        branch(np.array([2.5, 0]), angle, 1.15, 3, INPUT)
    along = np.linspace(2.5, 7.6, 100)
    ax.plot(along, 0.15 * np.sin((along - 2.5) * 2 * np.pi / 5.1), color=OUTPUT, lw=5)
    for tilt in (-0.6, 0, 0.6):
        branch(np.array([7.6, 0]), tilt, 0.8, 2, OUTPUT)
    ax.add_patch(Circle((2.5, 0), 0.6, fc=tint(HIDDEN), ec=HIDDEN, lw=2.5, zorder=3))
    ax.add_patch(Circle((2.5, 0), 0.18, fc=HIDDEN, zorder=4))
    ax.text(-0.9, 0, "dendrites\ncollect\nsignals", color=INPUT, size=14, **CENTRED)
    ax.text(3.1, -1.05, "the cell body\nadds them up", color=HIDDEN, size=14, va="center")
    firing = "if the total is large enough,\nthe axon fires"
    ax.text(5.4, 0.95, firing, color=OUTPUT, size=14, **CENTRED)
    ax.text(8.3, -1.5, "synapses pass it\nto other cells", color=GREY, size=14, **CENTRED)
    ax.set(xlim=(-2, 10), ylim=(-2.2, 2.2), aspect="equal")
    ax.set_axis_off()


def neuron_parts(ax: Axes) -> None:
    """Inputs, weights, bias, sum, activation and output, each named."""

    def unit(x: float, y: float, text: str, color: str, radius: float = 0.42) -> None:
        ax.add_patch(Circle((x, y), radius, fc=tint(color), ec=color, lw=2, zorder=3))
        ax.text(x, y, text, size=16, zorder=4, **CENTRED)

    def arrow(start: Any, end: Any, text: str, gap: float = 30) -> None:
        look = {"arrowstyle": "-|>", "color": GREY, "lw": 2, "shrinkB": gap, "mutation_scale": 18}
        ax.annotate("", end, start, arrowprops=look, zorder=1)
        x, y = 0.55 * np.array(start) + 0.45 * np.array(end)
        ax.text(x, y, text, size=16, bbox={"fc": "white", "lw": 0, "pad": 2}, **CENTRED)

    for j, y in enumerate([1.1, -1.1], start=1):
        unit(0, y, f"x{subscript(j)}", INPUT)
        arrow((0, y), (3.4, 0), f"× w{subscript(j)}")
    ax.text(3.4, 1.65, "bias b", size=16, **CENTRED)
    arrow((3.4, 1.4), (3.4, 0), "")
    unit(3.4, 0, "+", HIDDEN, 0.55)
    arrow((3.4, 0), (6.4, 0), "z")
    unit(6.4, 0, "g", OUTPUT, 0.55)
    arrow((6.4, 0), (8.4, 0), "", gap=0)
    ax.text(8.75, 0, "a", size=18, color=INK, **CENTRED)
    captions = {0: "inputs", 1.6: "weights", 3.4: "sum", 6.4: "activation", 8.75: "output"}
    for x, name in captions.items():
        ax.text(x, -1.95, name, size=14, color=GREY, **CENTRED)
    ax.set(xlim=(-0.9, 9.6), ylim=(-2.2, 2), aspect="equal")
    ax.set_axis_off()
