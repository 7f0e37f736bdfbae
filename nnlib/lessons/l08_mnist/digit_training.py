"""A replay of a network's first steps: its guesses at the same digits, and its accuracy."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.explore.engine import Choice, Explorer, Update

from .._gestures import play_along

SHOWN = 18


def digit_training(guesses: Mapping[int, Array], digits: Dataset) -> Explorer:
    """`guesses` holds the predicted labels of `digits` after each of several numbers of steps."""
    guesses = dict(guesses)
    steps = sorted(guesses)
    right = [int((guesses[step] == digits.y).sum()) for step in steps]
    percent = [100 * count / len(digits) for count in right]

    def draw(figure: Figure) -> Update:
        grid, curve = figure.subplots(1, 2, width_ratios=[1.25, 1])
        plots.image_grid(grid, digits.x[:SHOWN], ["?"] * SHOWN, columns=6)
        curve.axhline(10, color=plots.GREY, ls=":", lw=1.5)
        curve.text(steps[-1], 12, "blind guessing", ha="right", color=plots.GREY)
        (line,) = curve.plot([], [], "o-", color=plots.NEGATIVE, ms=5, clip_on=False)
        curve.set_xscale("symlog", linthresh=1, linscale=0.3)
        curve.set_xticks([0, 1, 10, 100], ["0", "1", "10", "100"])
        curve.set(xlim=(0, steps[-1]), ylim=(0, 100), ylabel="validation accuracy, %")
        curve.set_xlabel("steps (log scale)")
        formula = figure.suptitle(" ", size=14)

        def update(step: int) -> None:
            now = steps.index(step)
            for text, guess, label in zip(grid.texts, guesses[step], digits.y, strict=False):
                symbol, color = ("✓", plots.POSITIVE) if guess == label else ("✗", plots.NEGATIVE)
                text.set(text=f"{guess} {symbol}", color=color, size=13, weight="bold")
            line.set_data(steps[: now + 1], percent[: now + 1])
            formula.set_text(
                f"step {step}:  accuracy = {right[now]:,} / {len(digits):,} = {percent[now]:.1f}%"
            )

        return update

    return Explorer(
        "digit_training",
        draw,
        {"step": Choice("steps taken", steps, steps[-1], slide=True)},
        presets={"Before any training": {"step": steps[0]}},
        play=play_along("step", steps, rate=2),
        alt="Eighteen digits, each with the network's guess, beside a curve of accuracy that "
        "climbs from blind guessing to over 90% within one epoch.",
    )
