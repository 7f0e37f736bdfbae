"""Many labels, or many heat maps, as one artist. An artist for each would halve the frame rate."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from PIL import Image

from nnlib.arrays import Array
from nnlib.plots import DIVERGING, INK

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
SHADES = DIVERGING(np.linspace(0.04, 0.96, 255), bytes=True).view(np.uint32).ravel()


class Label(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str  # never read as TeX
    color: str = INK
    align: float = LEFT
    size: float = 11
    bold: bool = False


class Labels(Artist):
    zorder = 5

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.labels: Sequence[Label] = []
        ax.add_artist(self)

    def show(self, labels: Sequence[Label]) -> None:
        self.labels, self.stale = labels, True

    def draw(self, renderer: Any) -> None:
        places = np.reshape([label[:2] for label in self.labels], (-1, 2))
        pixels, context = self.get_transform().transform(places).tolist(), renderer.new_gc()
        height = renderer.get_canvas_width_height()[1]
        for (x, y), label in zip(pixels, self.labels, strict=True):
            font = _font(label.size, label.bold)
            if label.align:
                width, _, _ = renderer.get_text_width_height_descent(label.text, font, False)
                x -= label.align * width
            baseline = height - y if renderer.flipy() else y
            context.set_foreground(label.color)
            renderer.draw_text(context, x, baseline, label.text, font, 0)
        context.restore()
        self.stale = False


class Tiles(Artist):
    """Square heat maps, from orange at −1 to blue at 1."""

    zorder = 2

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.show(np.empty((0, 2)), np.empty(0), np.empty((0, 1, 1)))
        ax.add_artist(self)

    def show(self, middles: Array, sides: Array, maps: Array) -> None:
        self.middles, self.sides, self.stale = middles, sides, True
        self.levels = (127.5 + 127 * np.nan_to_num(maps).clip(-1, 1)).astype(np.uint8)

    def draw(self, renderer: Any) -> None:
        to_corner, to_pixels = self.sides[:, None] * [-0.5, 0.5], self.get_transform().transform
        corners = to_pixels(self.middles + to_corner).round().astype(int)
        sizes = to_pixels(self.middles - to_corner).round().astype(int) - corners
        context = renderer.new_gc()
        for levels, corner, size in zip(self.levels, corners.tolist(), sizes.tolist(), strict=True):
            scaled = Image.fromarray(levels[::-1]).resize(size, Image.Resampling.BILINEAR)
            colors = SHADES.take(np.asarray(scaled))
            renderer.draw_image(context, *corner, colors[..., None].view(np.uint8))
        context.restore()
        self.stale = False


def shortened(text: str, length: int) -> str:
    """Cut from the middle, since names such as "site 1" and "site 2" differ only at the end."""
    line, tail = " ".join(text.split()) or "' '", max(1, length // 3)
    return line if len(line) <= length else f"{line[: length - tail - 1]}…{line[-tail:]}"


@cache
def _font(size: float, bold: bool) -> FontProperties:
    return FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=size)
