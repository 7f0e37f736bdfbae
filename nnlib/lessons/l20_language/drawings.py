"""Lesson 20's drawings: a table of pairs, a network on a window, and a map of embeddings."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

import numpy as np
from matplotlib.axes import Axes

from nnlib.arrays import Array
from nnlib.plots.sketch import CENTRED, arrow, box, visible
from nnlib.plots.style import GREY, HIDDEN, INPUT, NEGATIVE, OUTPUT, POSITIVE, SEQUENTIAL, tint


def pair_table(ax: Axes, counts: Mapping[str, int], firsts: str) -> None:
    """For each of `firsts`, the share of times that each small letter, or a space, came next."""
    seconds = " " + ascii_lowercase
    shares = [[counts[a + b] / counts[a] for b in seconds] for a in firsts]
    picture = ax.imshow(shares, cmap=SEQUENTIAL, vmin=0, vmax=0.5)
    ax.set_xticks(range(len(seconds)), map(visible, seconds))
    ax.set_yticks(range(len(firsts)), map(visible, firsts))
    ax.set(xlabel="next character", ylabel="this character")
    ax.spines[:].set_visible(True)
    ax.figure.colorbar(picture, label="probability", extend="max", shrink=0.8, pad=0.02)


def window_diagram(ax: Axes, context: str, tokens: Sequence[int]) -> None:
    """From five characters, at the bottom, to the logits for the next."""
    for x, (character, token) in enumerate(zip(context, tokens, strict=True)):
        box(ax, x, 0, 0.4, visible(character), INPUT, 15)
        box(ax, x, 1, 1, f"row {token} of E", INPUT)
        arrow(ax, (x, 0.27), (x, 0.73), gap=0)
    for y, width, text, color in [(2, 4, "384 ReLUs", HIDDEN), (3, 2, "76 logits", OUTPUT)]:
        box(ax, 2, y, width, text, color)
        arrow(ax, (2, y - 0.73), (2, y - 0.27), gap=0)
    notes = ["the last five characters", "5 × 16 = 80 inputs", "a hidden layer", "what comes next?"]
    for y, note in enumerate(notes):
        ax.text(4.7, y, note, va="center", color=GREY)
    ax.set(xlim=(-0.6, 6.4), ylim=(-0.4, 3.4))
    ax.set_axis_off()


def letter_map(ax: Axes, E: Array, vocabulary: Sequence[str], title: str) -> None:
    """Each small letter, written at the point given by its two numbers."""
    points = np.array([E[vocabulary.index(letter)] for letter in ascii_lowercase])
    ax.plot(*points.T, ls="")  # text alone would not set the limits
    ring = {"boxstyle": "circle,pad=0.12", "fc": tint(NEGATIVE, 0.3), "ec": NEGATIVE}
    for letter, (x, y) in zip(ascii_lowercase, points, strict=True):
        if letter in "aeiou":
            ax.text(x, y, letter, size=13, weight="bold", bbox=ring, zorder=2, **CENTRED)
        else:
            ax.text(x, y, letter, size=13, color=POSITIVE, **CENTRED)
    ax.margins(0.1)
    ax.set(title=title, xlabel="first number", ylabel="second number")
