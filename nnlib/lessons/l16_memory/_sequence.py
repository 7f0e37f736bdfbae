"""What the one-unit memory explorers share: two sequences that differ only in their first sign."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array

from .._plotting import add_lines

LONGEST = 40  # the longest delay, in steps
LATER_SIGNS = np.random.default_rng(3).choice([-1.0, 1.0], LONGEST)


def twin_sequences(delay: int, loudness: float) -> Array:
    """(2, delay + 1): a first sign of +1 and of −1, each followed by the same later ones."""
    return np.array([[first, *(loudness * LATER_SIGNS[:delay])] for first in (1.0, -1.0)])


class TwinView:
    """The two runs' states, above the inputs. The gap between them is what is remembered."""

    def __init__(self, figure: Figure) -> None:
        top, bottom = figure.subplots(2, 1, sharex=True, height_ratios=[3, 1])
        top.set(ylim=(-1.15, 1.15), yticks=[-1, 0, 1], ylabel="state h")
        bottom.set(xlim=(0, LONGEST + 13), ylim=(-1.2, 1.2), yticks=[-1, 1])
        bottom.set(xlabel="step t", ylabel="input x", xticks=[1, 10, 20, 30, 40])
        (self.gap,) = top.fill([0], [0], color=plots.tint(plots.HIDDEN), lw=0)
        (plus,) = top.plot([], [], "o-", color=plots.POSITIVE, ms=6, label="first sign +")
        (minus,) = top.plot([], [], "s-", color=plots.NEGATIVE, ms=4, lw=1.6, label="first sign −")
        self.runs = plus, minus
        figure.legend(handles=self.runs, loc="center right")
        bottom.vlines([1, 1], 0, [1, -1], colors=[plots.POSITIVE, plots.NEGATIVE], lw=7)
        self.later = add_lines(bottom, colors=plots.GREY, linewidths=7)
        bottom.axhline(0, color=plots.FAINT, lw=1, zorder=0)

    def show(self, inputs: Array, states: Array) -> None:
        """Both are (2, steps)."""
        t = np.arange(1, inputs.shape[1] + 1)
        for line, run in zip(self.runs, states, strict=True):
            line.set_data(t, run)
        self.gap.set_xy(np.column_stack([np.r_[t, t[::-1]], np.r_[states[0], states[1, ::-1]]]))
        bars = [[(step, 0), (step, x)] for step, x in zip(t[1:], inputs[0, 1:], strict=True)]
        self.later.set_segments(bars)
