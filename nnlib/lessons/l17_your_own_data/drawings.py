"""Rival models' scores side by side, and a closer look at the last one's answers."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from nnlib.arrays import Array
from nnlib.plots.style import GREY, INK, OUTPUT, POSITIVE, plain

from ._scores import clearly_lower, likely_mean, likely_range

MOST_CLASSES = 6


def scorecard(left: Axes, right: Axes, target: str, y: Array, answers: Mapping[str, Array]) -> str:
    """Return a verdict on the last two models. Float `y` is regression; any other is classes."""
    name, (*_, rival, model) = _short(target, 24), answers
    if y.dtype.kind == "f":
        errors = {who: np.abs(answer - y) for who, answer in answers.items()}
        scores = np.array([[each.mean(), *likely_mean(each)] for each in errors.values()])
        labels = [_figures(score) for score in scores[:, 0]]
        left.set(xlim=(0, 1.4 * scores.max() or 1), xlabel="mean error (less is better)")
        left.locator_params(axis="x", nbins=3)
        right.axline((y[0], y[0]), slope=1, color=GREY, lw=1)
        right.plot(y, answers[model], "o", ms=3, color=OUTPUT)
        right.set(xlabel=f"true {name}", ylabel=f"by the {model}")
        right.locator_params(nbins=4)
    else:
        errors = {who: answer != y for who, answer in answers.items()}
        counts = [len(y) - each.sum() for each in errors.values()]
        scores = 100 * np.array([[k / len(y), *likely_range(k, len(y))] for k in counts])
        labels = [f"{score:.0f}%" for score in scores[:, 0]]
        left.set(xlim=(0, 128), xticks=[0, 50, 100], xlabel="accuracy (%)")
        _recall_by_class(right, y, answers[model])
    left.barh(list(answers), scores[:, 0], color=[GREY, POSITIVE, OUTPUT])
    for row, ((_, low, high), label) in enumerate(zip(scores, labels, strict=True)):
        left.plot([low, high], [row, row], "|-", color=INK, lw=1.5, ms=9)
        left.annotate(label, (high, row), (6, 0), textcoords="offset points", va="center")
    left.invert_yaxis()
    for winner, loser in [(model, rival), (rival, model)]:
        if clearly_lower(errors[winner], errors[loser]):
            return f"{name}: the {winner} beats the {loser}"
    return f"{name}: no clear winner between the {rival} and the {model}"


def _recall_by_class(ax: Axes, y: Array, answers: Array) -> None:
    """The classes that are missed most, since accuracy hides those."""
    found = {label: answers[y == label] == label for label in np.unique(y).tolist()}
    worst = sorted(found, key=lambda label: found[label].mean())[:MOST_CLASSES]
    bars = ax.barh(range(len(worst)), [100 * found[label].mean() for label in worst], color=OUTPUT)
    ax.bar_label(bars, [f"{found[label].sum()}/{len(found[label])}" for label in worst], padding=4)
    ax.set_yticks(range(len(worst)), [_short(label, 14) for label in worst])
    ax.set(xlim=(0, 150), xticks=[0, 50, 100], xlabel="the network's recall (%)")
    ax.invert_yaxis()


def _figures(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e9 else f"{value:.3g}"


def _short(text: object, most: int) -> str:
    words = " ".join(str(text).split())
    return plain(words if len(words) <= most else f"{words[: most - 1]}…")
