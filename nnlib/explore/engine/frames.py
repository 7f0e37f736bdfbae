"""Pictures on their way to the page. A slider seldom changes much of one, so little is sent."""

import io
from typing import Any

import numpy as np
from PIL import Image

from nnlib.arrays import Array

SQUARE = 16  # pixels; JPEG's and WebP's own squares, so that a patch leaves no seam
LARGEST_PATCH = 0.35  # of the picture
LONGEST_STRIP = 4000  # squares; a JPEG is at most 65,500 pixels high


class Frames:
    """Gives a whole frame now and then, and otherwise a patch that lies over the last whole one.

    No patch rests on another, so a page can skip some, or arrive late.
    """

    def __init__(self) -> None:
        self._whole: Array = np.zeros((0, 0, 4), np.uint8)

    def encode(self, pixels: Array, dense: bool) -> dict[str, Any]:
        """New values for a Screen. On a `dense` one, colour can be kept at half the detail."""
        if pixels.shape == self._whole.shape:
            differs = pixels.view(np.uint32) != self._whole.view(np.uint32)
            changed = over_squares(np.logical_or, differs[..., 0])
            if changed.sum() <= min(LARGEST_PATCH * changed.size, LONGEST_STRIP):
                return {"patch": _patch(pixels, SQUARE * np.argwhere(changed))}
        self._whole = pixels.copy()
        return {"frame": _jpeg(pixels, "4:2:0" if dense else "4:4:4"), "patch": {}}


def over_squares(combine: np.ufunc, values: Array) -> Array:
    """From a value for each pixel, one for each square: their sum, say, if given np.add."""
    height, width = values.shape
    padded = np.pad(values, [(0, -height % SQUARE), (0, -width % SQUARE)])
    strips = combine.reduce(padded.reshape(-1, SQUARE, padded.shape[1]), axis=1)
    return combine.reduce(strips.reshape(len(strips), -1, SQUARE), axis=2)


def _patch(pixels: Array, corners: Array) -> dict[str, Any]:
    """The squares with these (top, left) corners, stacked into one narrow picture."""
    if not len(corners):
        return {}
    height, width, _ = pixels.shape
    ys = np.minimum(corners[:, 0, None] + np.arange(SQUARE), height - 1)
    xs = np.minimum(corners[:, 1, None] + np.arange(SQUARE), width - 1)
    squares = pixels.view(np.uint32).take(ys[:, :, None] * width + xs[:, None, :])
    strip = squares.view(np.uint8).reshape(-1, SQUARE, 4)
    return {"corners": corners.astype(">u2").tobytes(), "strip": _jpeg(strip, "4:4:4")}


def _jpeg(pixels: Array, subsampling: str) -> bytes:
    """JPEG is ready several times sooner than PNG."""
    file = io.BytesIO()
    picture = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
    picture.save(file, "jpeg", quality=92, subsampling=subsampling)
    return file.getvalue()
