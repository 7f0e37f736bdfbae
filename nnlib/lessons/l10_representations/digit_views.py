"""Three kinds of digit as a linear probe sees them, in two representations."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Update
from nnlib.plots.sketch import CENTRED

TRIOS = {"3, 5, 8": [3, 5, 8], "4, 7, 9": [4, 7, 9], "2, 3, 7": [2, 3, 7], "0, 1, 6": [0, 1, 6]}
CORNERS = [(0.88, -0.88), (-0.88, 0.88), (-0.88, -0.88)]


def misread(logits: Array, labels: Array, trio: list[int]) -> Array:
    """For each image of those three digits: does one of the other two have a larger logit?"""
    rows = np.isin(labels, trio)
    return np.array(trio)[logits[rows][:, trio].argmax(axis=1)] != labels[rows]


def _panel(ax: Axes) -> tuple[list, list, list]:
    """For each of the three digits: its faint dots, its bold dots, and its region's label."""
    dots = plots.points(ax, np.zeros((3, 2)), [0, 1, 2], size=9)
    bold = plots.points(ax, np.zeros((3, 2)), [0, 1, 2], size=24)
    for faint, strong in zip(dots, bold, strict=True):
        faint.set(alpha=0.45, linewidth=0)
        strong.set(edgecolor=plots.INK, zorder=5)
    ax.plot([-1, 0, 0, 0, 1], [0, 0, -1, 0, 1], color=plots.INK, lw=1.2, zorder=4)
    ax.set(xlim=(-1, 1), ylim=(-1, 1), xticks=[0], yticks=[0], aspect="equal")
    names = [
        ax.text(*corner, "", color=color, size=22, weight="bold", zorder=6, **CENTRED)
        for corner, color in zip(CORNERS, plots.CLASS_COLORS, strict=False)
    ]
    return dots, bold, names


def digit_views(logits: Mapping[str, Array], labels: Array) -> Explorer:
    """`logits` names tables of ten logits for each image. The first is always on the left."""
    tables, labels = {name: table.copy() for name, table in logits.items()}, labels.copy()
    first, *others = tables

    def draw(figure: Figure) -> Update:
        axes = figure.subplots(1, 2)
        panels = [_panel(ax) for ax in axes]

        def update(digits: str, features: str) -> None:
            trio = TRIOS[digits]
            rows, hard = np.isin(labels, trio), misread(tables[first], labels, trio)
            for ax, (dots, bold, texts), name in zip(axes, panels, (first, features), strict=True):
                z = tables[name][rows][:, trio]
                places = z[:, :2] - z[:, 2:]
                # Scaling both axes alike keeps the boundaries in place. Using the root mean
                # square, not the maximum, stops one outlier from shrinking the rest.
                places /= 3 * np.sqrt(np.mean(places**2))
                for digit, faint, strong, text in zip(trio, dots, bold, texts, strict=True):
                    faint.set_offsets(places[(labels[rows] == digit) & ~hard])
                    strong.set_offsets(places[(labels[rows] == digit) & hard])
                    text.set_text(str(digit))
                wrong = misread(tables[name], labels, trio)
                ax.set_title(f"{name}: {wrong.sum()} of {len(wrong):,} wrong")
                ax.set_xlabel(f"logit for {trio[0]} − logit for {trio[2]}")
                ax.set_ylabel(f"logit for {trio[1]} − logit for {trio[2]}")

        return update

    return Explorer(
        "digit_views",
        draw,
        {"digits": Choice("digits", list(TRIOS)), "features": Choice("on the right", others)},
        size=(9, 4.5),
        alt="Two scatter plots of 3s, 5s and 8s, each cut into three regions by straight lines. "
        "In the pixels the three clouds run into one another. In the hidden layer they have drawn "
        "apart, and most of the images that were misread lie in their own regions.",
    )
