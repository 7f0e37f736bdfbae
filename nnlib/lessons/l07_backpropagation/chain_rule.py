"""A nudge to a weight, followed link by link to the cost."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import activations, plots
from nnlib.explore.engine import Choice, Explorer, Slider, Update
from nnlib.plots import number
from nnlib.plots.sketch import CENTRED, arrow, node

NODES = {"w": plots.INPUT, "z": plots.HIDDEN, "a": plots.HIDDEN, "C": plots.OUTPUT}
LINKS = ["z = 2w − 1", "a = g(z)", "C = (a − 1)²"]


def chain_rule() -> Explorer:
    """One neuron with input 2, bias −1 and target 1."""

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set(xlim=(-0.35, 3.35), ylim=(-1, 1))
        ax.set_axis_off()
        inside_nodes, below_nodes, above_arrows = [], [], []
        for i, (name, color) in enumerate(NODES.items()):
            inside_nodes.append(node(ax, i, 0, "", color, 56))
            below_nodes.append(ax.text(i, -0.75, "", size=14, color=plots.OUTPUT, **CENTRED))
            ax.text(i, 0.68, name, size=16, color=color, **CENTRED)
        for i, link in enumerate(LINKS):
            arrow(ax, (i, 0), (i + 1, 0), gap=31)
            above_arrows.append(ax.text(i + 0.5, 0.25, "", size=14, **CENTRED))
            ax.text(i + 0.5, -0.25, link, size=12, color=plots.GREY, **CENTRED)
        formula = figure.suptitle(" \n ", size=14)

        def update(w: float, nudge: float, g: str) -> None:
            weights = np.array([w, w + nudge])  # before and after
            z = 2 * weights - 1
            a = activations.apply(g, z)
            values = [weights, z, a, (a - 1) ** 2]
            slopes = [2, float(activations.slope(g, z[0])), 2 * (a[0] - 1)]
            for i, (before, after) in enumerate(values):
                inside_nodes[i].set_text(number(before))
                below_nodes[i].set_text(f"moves {number(after - before, 4)}")
            for text, slope in zip(above_arrows, slopes, strict=True):
                text.set_text(f"× {number(slope, 3)}")
            formula.set_text(
                f"chain rule:  dC/dw = 2 × {number(slopes[1], 3)} × ({number(slopes[2], 3)}) = "
                f"{number(float(np.prod(slopes)), 3)}\n"
                f"measured:  C's move ÷ w's move = {number(np.diff(values[3])[0] / nudge, 3)}"
            )

        return update

    return Explorer(
        "chain_rule",
        draw,
        {
            "w": Slider("weight w", -2, 3, 0.5),
            "nudge": Choice("nudge to w", [0.001, 0.01, 0.03, 0.1, 0.3, 1.0], 0.01, slide=True),
            "g": Choice("activation g", ["sigmoid", "tanh"]),
        },
        presets={
            "A shove, not a nudge": {"nudge": 1.0},
            "Wrong, and saturated": {"w": -2},
        },
        size=(9, 3.0),
        alt="A chain from weight to weighted sum to output to cost. Each arrow carries its slope, "
        "and a small move in the weight is multiplied by each slope on its way to the cost.",
    )
