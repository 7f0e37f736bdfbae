"""Lesson 15's drawings: a seven-segment display, a table of weights, and two chains of networks."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from nnlib.arrays import Array
from nnlib.plots.pixels import Pixels
from nnlib.plots.sketch import CENTRED
from nnlib.plots.style import DIVERGING, GREY, HIDDEN, INK, INPUT, NEGATIVE, OUTPUT, number, tint

# Each segment's ends, on a display 1 wide and 2 high.
SEGMENTS: dict[str, list[tuple[float, float]]] = {
    "top": [(0.15, 2), (0.85, 2)],
    "upper left": [(0, 1.15), (0, 1.85)],
    "upper right": [(1, 1.15), (1, 1.85)],
    "middle": [(0.15, 1), (0.85, 1)],
    "lower left": [(0, 0.15), (0, 0.85)],
    "lower right": [(1, 0.15), (1, 0.85)],
    "bottom": [(0.15, 0), (0.85, 0)],
}
PHOTO_LIMITS = (-0.2, 1.1)


def display(ax: Axes, lit: ArrayLike, corner: ArrayLike = (0, 0), width: float = 9) -> Any:
    """Seven segments, each as dark as it is lit. Recolour them with `segment_colors`."""
    ends = np.array(list(SEGMENTS.values())) + np.asarray(corner)
    lines = LineCollection(list(ends), colors=segment_colors(lit), linewidths=width)
    return ax.add_collection(lines, autolim=False)


def segment_colors(lit: ArrayLike) -> list[str]:
    return [tint(HIDDEN, 0.1 + 0.9 * float(amount)) for amount in np.ravel(lit)]


def bottleneck(ax: Axes, photo: Array, lit: Array, digit: int) -> None:
    """A photo, its concepts and its digit, with a network between each and the next."""
    Pixels(ax, photo, limits=PHOTO_LIMITS, extent=(0, 1.8, -0.3, 2.3))
    display(ax, lit, (5, 0))
    ax.text(9.7, 1, str(digit), size=64, color=OUTPUT, **CENTRED)
    for start, name in [(2.1, "concept\npredictor"), (6.4, "head")]:
        _arrow(ax, (start, 1), (start + 2.5, 1))
        _box(ax, start + 1.15, 1, name, GREY)
    captions = [(0.9, "input x", INPUT), (5.5, "concepts ĉ", HIDDEN), (9.7, "answer ŷ", OUTPUT)]
    for x, caption, color in captions:
        ax.text(x, -0.7, caption, size=15, color=color, **CENTRED)
    ax.set(xlim=(-0.3, 10.7), ylim=(-1, 2.4), aspect="equal")
    ax.set_axis_off()


def head_weights(ax: Axes, weights: Array, lit: Array) -> None:
    """A column for each digit and a row for each segment, in bold where the digit lights it."""
    reach = 1.5 * np.abs(weights).max()  # pale enough for the numbers to be read
    ax.imshow(weights.T, cmap=DIVERGING, vmin=-reach, vmax=reach, aspect="auto")
    for (digit, segment), weight in np.ndenumerate(weights):
        face = "bold" if lit[digit, segment] else "normal"
        ax.text(digit, segment, number(weight, 1), size=12, weight=face, color=INK, **CENTRED)
    ax.set_yticks(range(len(SEGMENTS)), list(SEGMENTS))
    ax.set(xticks=range(len(weights)), xlabel="digit", ylabel="segment")


def split_autoencoder(ax: Axes) -> None:
    """An encoder, a code in two parts, a decoder, and the adversary that watches one part."""
    boxes = [
        (0.6, 0, "income\nsaving", INPUT),
        (2.75, 0, "encoder", GREY),
        (5, 0.55, "s: repayment", HIDDEN),
        (5, -0.55, "r: the rest", HIDDEN),
        (7.25, 0, "decoder", GREY),
        (9.4, 0, "income\nsaving", OUTPUT),
        (5, -1.75, "adversary: guesses the label from r", NEGATIVE),
    ]
    for box in boxes:
        _box(ax, *box)
    for side in (1, -1):
        _arrow(ax, (3.35, 0.1 * side), (4.1, 0.5 * side))
        _arrow(ax, (5.9, 0.5 * side), (6.65, 0.1 * side))
    _arrow(ax, (1.2, 0), (2.15, 0))
    _arrow(ax, (7.85, 0), (8.8, 0))
    _arrow(ax, (5, -0.85), (5, -1.45))
    ax.set(xlim=(-0.2, 10.2), ylim=(-2.2, 1))
    ax.set_axis_off()


def _box(ax: Axes, x: float, y: float, text: str, color: str) -> None:
    plate = {"boxstyle": "round,pad=0.45", "fc": tint(color, 0.12), "ec": color, "lw": 2}
    ax.text(x, y, text, size=14, color=INK, bbox=plate, zorder=4, **CENTRED)


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    look = {"arrowstyle": "-|>", "color": GREY, "lw": 2, "mutation_scale": 18, "shrinkA": 0}
    ax.annotate("", end, start, arrowprops=look)
