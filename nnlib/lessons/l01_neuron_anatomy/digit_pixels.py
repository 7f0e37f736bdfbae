"""One digit three ways: as a picture, as a table of numbers, and as the row a network receives."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nnlib import plots
from nnlib.datasets import digits
from nnlib.explore.engine import Explorer, Slider, Update

from .._gestures import drag


def digit_pixels() -> Explorer:
    images = digits(100)[0].reshape(-1, 28, 28)

    def draw(figure: Figure) -> Update:
        whole, close, flat = figure.subplots(1, 3, width_ratios=[1, 1, 1.5])
        picture = plots.Pixels(whole, images[0])
        whole.set(xticks=[0, 14, 27], yticks=[0, 14, 27], xlabel="column", ylabel="row")
        whole.set_title("what you see")
        window = whole.add_patch(Rectangle((0, 0), 3, 3, fill=False, ec=plots.INPUT, lw=2.5))

        zoom = plots.Pixels(close, np.zeros((3, 3)))
        close.add_patch(Rectangle((0.5, 0.5), 1, 1, fill=False, ec=plots.INPUT, lw=3))
        close.set_title("close up")
        numbers = [close.text(c, r, "", ha="center", va="center") for r, c in np.ndindex(3, 3)]

        (signal,) = flat.plot(np.zeros(784), color=plots.GREY, lw=0.8, drawstyle="steps-mid")
        (dot,) = flat.plot([], [], "o", ms=11, color=plots.INPUT, mec="white", clip_on=False)
        flat.set(xlim=(0, 783), ylim=(-0.03, 1.05), xticks=[0, 392, 783], yticks=[0, 0.5, 1])
        flat.set(xlabel="position k", ylabel="input xₖ", title="what the network gets")
        formula = figure.suptitle(" ", size=14)

        def update(example: int, row: int, column: int) -> None:
            image, k = images[example], 28 * row + column
            patch = np.pad(image, 1)[row : row + 3, column : column + 3]
            picture.set_values(image)
            window.set_xy((column - 1.5, row - 1.5))
            zoom.set_values(patch)
            for text, ink in zip(numbers, patch.ravel(), strict=True):
                text.set(text=f"{ink:.2f}", color="white" if ink > 0.5 else plots.INK)
            signal.set_ydata(image.ravel())
            dot.set_data([k], [image[row, column]])
            formula.set_text(
                f"k = 28 × {row} + {column} = {k}        "
                f"xₖ = {255 * image[row, column]:.0f} / 255 = {image[row, column]:.2f}"
            )

        return update

    return Explorer(
        "digit_pixels",
        draw,
        {
            "example": Slider("example", 0, len(images) - 1, 0, 1),
            "row": Slider("row", 0, 27, 13, 1),
            "column": Slider("column", 0, 27, 13, 1),
        },
        presets={"One step right": {"column": 14}, "One step down": {"row": 14}},
        pointer=drag("Choose a pixel.", "column", "row", digits=0),
        size=(9, 3.3),
        alt="A handwritten digit, a close-up of nine of its pixels with their values, and all 784 "
        "pixels in one row, where the digit has become a comb of spikes.",
    )
