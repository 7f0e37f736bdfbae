"""How much a yes-or-no concept gives away, as its probability is sharpened or rounded."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Slider, Update

ROUNDING = {"none": 0, "0.01": 0.01, "0.1": 0.1, "0.5": 0.5, "0 or 1": 1}
DRAWN = 150


def best_accuracy(concept: Array, label: Array) -> float:
    """The best accuracy of any rule that predicts 1 when |concept − ½| is above a threshold."""
    _, level = np.unique(np.abs(concept - 0.5).round(12), return_inverse=True)
    # Right answers gained, over always predicting 1, by predicting 0 up to each level.
    gained = np.cumsum(np.bincount(level, weights=1 - 2.0 * label))
    return float(label.sum() + max(gained.max(), 0)) / len(label)


def concept_leak(x: Array, extreme: Array) -> Explorer:
    x, extreme = np.array(x).ravel(), np.array(extreme, dtype=int)

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.7, 1], sharey=True)
        edges, dots, piles = np.linspace(-0.025, 1.025, 22), [], []
        for label, name in enumerate(["mild", "extreme"]):
            look = {"color": plots.CLASS_COLORS[label], "label": name}
            dots += left.plot([], [], "os"[label], ms=6, mew=0, **look)
            piles.append(
                right.stairs(np.zeros(21), edges, orientation="horizontal", lw=2.4, **look)
            )
        piles[0].set(fill=True, facecolor=plots.tint(plots.NEGATIVE, 0.7), linewidth=0)
        left.set(xlim=(-3, 3), ylim=(-0.06, 1.06), xlabel="temperature x", ylabel="concept ĉ")
        left.legend(loc="upper left")
        right.set(xlim=(0, 0.6), xlabel="share of that kind of day")
        formula = figure.suptitle(" ", size=14)

        def update(steepness: float, rounding: str) -> None:
            concept = sigmoid(steepness * x)
            if unit := ROUNDING[rounding]:
                concept = np.round(concept / unit) * unit
            for label in (0, 1):
                chosen = extreme == label
                dots[label].set_data(x[chosen][:DRAWN], concept[chosen][:DRAWN])
                piles[label].set_data(np.histogram(concept[chosen], edges)[0] / chosen.sum())
            formula.set_text(
                f"ĉ = σ({steepness:g} x){', rounded' if unit else ''}.   "
                f"From ĉ alone, mild or extreme: {best_accuracy(concept, extreme):.0%} right"
            )

        return update

    return Explorer(
        "concept_leak",
        draw,
        {
            "steepness": Slider("steepness", 0.5, 20, 2, step=0.5),
            "rounding": Choice("rounding", list(ROUNDING), slide=True),
        },
        presets={
            "Very sure": {"steepness": 20},
            "Yes, no or unsure": {"rounding": "0.5"},
            "Hard concept": {"rounding": "0 or 1"},
        },
        size=(9, 3.4),
        alt="The probability of being above freezing, against temperature. Mild days lie on the "
        "middle of the S-shaped curve and extreme days at its ends, so the two do not overlap.",
    )
