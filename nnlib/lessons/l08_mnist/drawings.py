"""Pictures for a digit reader: its layers, and the division of its data."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle

from nnlib.arrays import Array
from nnlib.plots.pixels import Pixels
from nnlib.plots.style import FAINT, GREY, HIDDEN, INK, INPUT, NEGATIVE, OUTPUT, POSITIVE, tint


def reader_diagram(ax: Axes, image: Array, label: int, hidden: int) -> None:
    """Image, pixels, hidden units, outputs. Only a few of the first two layers are drawn."""
    few = np.array([0, 1, 2, 3, 5, 6, 7, 8]) * 3 / 8
    layers = [
        (3.7, few, INPUT, f"{image.size} pixels"),
        (5.7, 0.4 + few[[0, 1, 2, 5, 6, 7]] * 2.2 / 3, HIDDEN, f"{hidden} ReLU units"),
        (7.7, np.linspace(3, 0, 10), OUTPUT, "10 probabilities"),
    ]
    for (x0, ys0, *_), (x1, ys1, *_) in pairwise(layers):
        wires = [[(x0, y0), (x1, y1)] for y0 in ys0 for y1 in ys1]
        ax.add_collection(LineCollection(wires, color=tint(GREY, 0.4), lw=0.7, zorder=1))
    for x, ys, color, name in layers:
        ax.plot(np.full_like(ys, x), ys, "o", ms=14, mfc=tint(color), mec=color, mew=1.8)
        ax.text(x, -0.3, name, ha="center", va="top", color=color)
        if len(ys) < 10:
            ax.text(x, 1.5, "⋮", ha="center", va="center", size=16, color=color)
    x, ys, *_ = layers[-1]
    ax.plot(x, ys[label], "o", ms=14, color=OUTPUT)
    for digit, y in enumerate(ys):
        ax.text(x + 0.3, y, str(digit), va="center", weight="bold" if digit == label else None)
    Pixels(ax, image, extent=(0, 2, 0.5, 2.5))
    ax.add_patch(Rectangle((0, 0.5), 2, 2, fill=False, edgecolor=GREY))
    ax.text(1, -0.3, "{} × {} image".format(*image.shape), ha="center", va="top")
    ax.annotate("", (3.35, 1.5), (2.15, 1.5), arrowprops={"arrowstyle": "-|>", "color": INK})
    ax.text(2.75, 1.62, "flatten", ha="center")
    ax.set(xlim=(-0.1, 8.7), ylim=(-0.6, 3.2), aspect="equal")
    ax.set_axis_off()


def three_stages(ax: Axes, train: int, validation: int, test: int) -> None:
    """Which images are used for what, while choosing, refitting and reporting."""
    both = train + validation
    sealed = (both, test, "sealed", GREY)
    stages = {
        "1. Choose": [(0, train, "train", POSITIVE), (train, validation, "validate", NEGATIVE)],
        "2. Refit": [(0, both, "train again, with the chosen settings", POSITIVE)],
        "3. Report": [(both, test, "test", OUTPUT)],
    }
    for row, parts in enumerate(stages.values()):
        ax.barh(row, both + test, 0.8, color="white", edgecolor=FAINT)
        for left, count, name, color in parts if row == 2 else [*parts, sealed]:
            ax.barh(row, count, 0.8, left, color=tint(color, 0.2), edgecolor=color, lw=1.5)
            ax.text(left + count / 2, row, f"{name}\n{count:,}", ha="center", va="center")
    ax.set_yticks(range(3), list(stages), size=14, color=INK)
    ax.set(xlim=(-200, both + test + 200), ylim=(2.5, -0.5), xticks=[])
    ax.tick_params(length=0, pad=10)
    ax.spines[:].set_visible(False)
