"""Frames as small pictures: the first whole, and each other as patches over an earlier one."""

import base64
import io
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from nnlib.arrays import Array
from nnlib.plots.style import styled

from ..engine.frames import SQUARE, over_squares
from ..engine.scene import Scene

DPI = 128  # enough for a phone's dense screen, or a projector
MOST_LAYERS = 5  # that a page must decode to show one frame
LAYER_COST = 1.2  # a further layer must save a sixth of the patches


class Picture(NamedTuple):
    under: int  # the number of the picture that it lies on; −1 for the first, which is whole
    left: int
    top: int
    webp: str  # in base64


class Camera:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        scene.figure.set_dpi(DPI)
        pixels = self._pixels()
        self._salt = np.random.default_rng(0).integers(2**32, size=pixels.shape[:2], dtype="u4") | 1
        self.pictures = [Picture(-1, 0, 0, _webp(Image.fromarray(pixels).convert("RGB"), 85))]
        self._hashes, self._layers = [self._square_hashes(pixels)], [1]

    def shoot(self) -> dict[str, Any]:
        """The scene as it is now: the number of its picture, and its words."""
        scene = self.scene
        return {"picture": self._picture(), "reading": scene.reading(), "report": scene.report}

    def forget(self) -> None:
        """Keep only the first picture."""
        del self.pictures[1:], self._hashes[1:], self._layers[1:]

    def _picture(self) -> int:
        pixels = self._pixels()
        hashes, layers = self._square_hashes(pixels), np.array(self._layers)
        counts = np.array([np.count_nonzero(hashes != other) for other in self._hashes])
        if counts.min() == 0:
            return int(counts.argmin())
        under = int(np.where(layers < MOST_LAYERS, counts * LAYER_COST**layers, np.inf).argmin())
        changed = (hashes != self._hashes[under]) * np.uint8(255)
        height, width, _ = pixels.shape
        pixels[..., 3] = changed.repeat(SQUARE, 0).repeat(SQUARE, 1)[:height, :width]
        patches = Image.fromarray(pixels)
        box = patches.getbbox() or (0, 0, 1, 1)
        self.pictures.append(Picture(under, box[0], box[1], _webp(patches.crop(box), 70)))
        self._hashes.append(hashes)
        self._layers.append(self._layers[under] + 1)
        return len(self.pictures) - 1

    def _pixels(self) -> Array:
        with styled():
            return self.scene.painter.paint().copy()

    def _square_hashes(self, pixels: Array) -> Array:
        """A number for each square, which changes if any pixel in it does."""
        return over_squares(np.add, pixels.view(np.uint32)[..., 0] * self._salt)


def _webp(picture: Image.Image, quality: int) -> str:
    file = io.BytesIO()
    picture.save(file, "webp", quality=quality, method=2)
    return base64.b64encode(file.getvalue()).decode("ascii")
