"""Lesson 21's drawings: a lookup in a phone book, and the plan of a transformer."""

from string import ascii_uppercase

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib.arrays import Array
from nnlib.plots.sketch import CENTRED, arrow, box, node
from nnlib.plots.style import GREY, HIDDEN, INK, INPUT, OUTPUT, POSITIVE


def book_lookup(ax: Axes, book: Array, weights: Array, title: str) -> None:
    """How much weight the question, which is the last row, gives to each row."""
    labels = [
        f"{ascii_uppercase[row[:26].argmax()]}\n{row[26:].argmax() if row[26:].any() else '?'}"
        for row in book
    ]
    ax.bar(range(len(book)), weights, color=POSITIVE)
    ax.set_xticks(range(len(book)), labels, color=INK, size=13)
    ax.set(ylim=(0, 1.05), xlabel="row of the book", ylabel="attention weight", title=title)


def transformer_plan(ax: Axes) -> None:
    """The main route runs from left to right, and each branch adds to it."""
    box(ax, 0, 0, 1.9, "token + position\nembeddings", INPUT, 11)
    box(ax, 9.6, 0, 1.5, "normalise,\n76 logits", OUTPUT, 11)
    arrow(ax, (0.95, 0), (8.85, 0), gap=0)
    branches = {
        3: ("normalise,\nattention", "gathers from\nearlier positions"),
        6.4: ("normalise,\ndense layers", "works on each\nposition alone"),
    }
    for x, (name, job) in branches.items():
        box(ax, x, 0.8, 1.7, name, HIDDEN, 11)
        ax.text(x, 1.35, job, size=11, color=GREY, **CENTRED)
        leave, rejoin = x - 1.3, x + 1.3
        ax.plot([leave, leave, rejoin, rejoin], [0, 0.8, 0.8, 0.5], color=GREY, lw=2, zorder=1)
        arrow(ax, (rejoin, 0.6), (rejoin, 0.14), gap=0)
        node(ax, rejoin, 0, "+", HIDDEN, 22)
    ax.add_patch(Rectangle((1.35, -0.35), 6.9, 2.05, fill=False, ec=GREY, ls="--"))
    ax.text(4.8, -0.55, "one block, repeated with new weights each time", **CENTRED)
    ax.set(xlim=(-1.05, 10.45), ylim=(-0.75, 1.75))
    ax.set_axis_off()
