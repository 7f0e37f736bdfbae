"""A photograph of a digit, what the network is shown of it, and what the network says."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageOps

from nnlib import plots
from nnlib.arrays import Array
from nnlib.datasets.photo import MAX_BYTES, read_digit, read_photo
from nnlib.datasets.samples import sample_photo
from nnlib.explore.engine import Choice, Explorer, Update
from nnlib.network import Network

from ._upload import FileExplorer, Upload

ROUTES = ("only shrunk", "prepared like MNIST")
THUMBNAIL = (320, 320)


class OwnPhoto(FileExplorer):
    def __init__(self, network: Network) -> None:
        self.network, self.file = network.copy(), None
        samples = [sample_photo(scene) for scene in ("paper", "blackboard", "blank")]
        super().__init__(
            "own_photo",
            self.draw,
            {
                "file": Upload("Upload a photo of a digit", MAX_BYTES, samples),
                "route": Choice("picture is", ROUTES, ROUTES[1]),
            },
            presets={
                "Chalk on a blackboard": {"file": samples[1]},
                "Blank paper": {"file": samples[2]},
            },
            alt="A photograph of a small, thin 3 on shaded paper; the bold, centred 28 by 28 "
            "picture that is made from it; and the network's probabilities, highest for 3.",
            size=(9, 3.3),
        )

    def draw(self, figure: Figure) -> Update:
        left, middle, right = figure.subplots(1, 3, width_ratios=[1, 1, 1.3])
        photo = plots.Pixels(left, np.ones((*THUMBNAIL, 3)), smooth=True)
        seen = plots.Pixels(middle, np.zeros((28, 28)))
        bars = right.bar(range(10), np.zeros(10), color=plots.OUTPUT)
        left.set_title("your picture")
        middle.set_title("what the network saw")
        right.set(xticks=range(10), ylim=(0, 1), xlabel="digit", ylabel="probability")
        verdict = right.set_title(" ")

        def update(file: Any, route: str) -> None:
            if file is not self.file:
                self.read(file)
                photo.set_values(self.thumbnail)
            digit = self.digits.get(route)
            chances = np.zeros(10) if digit is None else self.network(digit)
            seen.set_values(np.zeros((28, 28)) if digit is None else digit)
            for bar, chance in zip(bars, chances, strict=True):
                bar.set_height(chance)
            best = chances.argmax()
            answer = f"ŷ = {best}, with probability {chances[best]:.2f}"
            verdict.set_text("no answer" if digit is None else answer)
            said = f"{file['name']}, {route}: the network reads {best}."
            self.tell(self.refusal if digit is None else said)

        return update

    def read(self, file: Any) -> None:
        self.file, self.thumbnail = file, np.ones((*THUMBNAIL, 3))
        self.digits: dict[str, Array] = {}
        try:
            picture = Image.fromarray(read_photo(file))
            self.thumbnail = np.asarray(ImageOps.pad(picture, THUMBNAIL, color="white")) / 255
            self.digits[ROUTES[0]] = 1 - np.asarray(picture.convert("L").resize((28, 28))) / 255
            self.digits[ROUTES[1]] = read_digit(file)
        except ValueError as error:
            self.refusal = ValueError(str(error))  # without the traceback, which holds the pixels


def own_photo(network: Network) -> Explorer:
    """`network` has been trained on MNIST."""
    return OwnPhoto(network)
