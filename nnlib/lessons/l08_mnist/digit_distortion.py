"""A digit shifted, turned or speckled, against the probabilities that a network gives it."""

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from nnlib import plots
from nnlib.datasets import Dataset
from nnlib.explore.engine import Explorer, Slider, Update
from nnlib.network import Network
from nnlib.plots.charts import DigitBars


def digit_distortion(network: Network, digits: Dataset) -> Explorer:
    network = network.copy()
    speckle = np.random.default_rng(0).normal(size=(28, 28))

    # Open on a digit that is read correctly until it is shifted down.
    moved_down = network.predict(np.roll(digits.x, 4, axis=1))
    fooled = int(np.argmax((moved_down != digits.y) & (network.predict(digits.x) == digits.y)))

    def draw(figure: Figure) -> Update:
        left, middle, right = figure.subplots(1, 3, width_ratios=[1, 1, 1.6])
        before, after = plots.Pixels(left, digits.x[0]), plots.Pixels(middle, digits.x[0])
        left.set_title("as written")
        middle.set_title("as the network gets it")
        bars = DigitBars(right)
        right.set_title("blue is the true digit")
        formula = figure.suptitle(" ", size=14)

        def update(example: int, across: int, down: int, turn: int, noise: float) -> None:
            image, label = digits.x[example], digits.y[example]
            moved = Image.fromarray(image).rotate(
                -turn, Image.Resampling.BILINEAR, translate=(across, down)
            )
            shown = np.clip(np.asarray(moved) + noise * speckle, 0, 1)
            probabilities = network(shown)
            guess = probabilities.argmax()
            before.set_values(image)
            after.set_values(shown)
            bars.show(probabilities, label)
            wrong = f"wrong, and P({label}) = {probabilities[label]:.2f}"
            verdict = "right" if guess == label else wrong
            formula.set_text(f"ŷ = {guess}, with probability {probabilities[guess]:.2f}: {verdict}")

        return update

    return Explorer(
        "digit_distortion",
        draw,
        {
            "across": Slider("shift right", -6, 6, 0, 1),
            "turn": Slider("turn, degrees", -180, 180, 0, 5),
            "example": Slider("example", 0, len(digits) - 1, fooled, 1),
            "down": Slider("shift down", -6, 6, 4, 1),
            "noise": Slider("noise", 0, 1, 0, 0.05),
        },
        presets={
            "As written": {"down": 0},
            "On its side": {"down": 0, "turn": 90},
            "A bad photocopy": {"down": 0, "noise": 0.5},
        },
        size=(9, 3.2),
        alt="A digit as written, the same digit moved four pixels down, and the network's ten "
        "probabilities, whose tallest bar is now on the wrong digit.",
    )
