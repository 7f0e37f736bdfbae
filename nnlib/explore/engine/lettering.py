"""Quick text for live frames. matplotlib outlines every letter anew, at 5 ms a line of formula."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont
from PIL import Image, ImageDraw, ImageFont

from nnlib.arrays import Array
from nnlib.plots.fonts import font_for, is_simple

PHASES = 3  # positions within a pixel at which a letter is kept
OVERSAMPLE = 3  # letters are drawn large and shrunk, which keeps their shapes and spacing true


class LetterCachingRenderer(RendererAgg):
    """Agg, with plain level text put together from letters that were each drawn once."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        self.faces: dict[int, _Face] = {}

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath or angle or not is_simple(s):
            return super().draw_text(gc, x, y, s, font_for(s, prop), angle, ismath, mtext)
        face = self._face(prop)
        picture = _coloured_line(face, s, tuple(gc.get_rgb()))
        if not gc.get_forced_alpha():
            gc.set_alpha(gc.get_rgb()[3])
        self.draw_image(gc, round(x) - face.margin, round(self.height - y) - face.depth, picture)

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath or not s or not is_simple(s):
            return super().get_text_width_height_descent(s, font_for(s, prop), ismath)
        widths, tops, bottoms = zip(*map(self._face(prop).measure, s), strict=True)
        return sum(widths), max(bottoms) - min(tops), max(bottoms)

    def _face(self, prop: FontProperties) -> _Face:
        key = hash(prop)  # by value; looking for the font's file is slower than the drawing
        if key not in self.faces:
            self.faces[key] = _face(findfont(prop), prop.get_size_in_points() * self.dpi / 72)
        return self.faces[key]


class _Face:
    """One font at one size in pixels. Pictures have their bottom row first, as Agg wants."""

    def __init__(self, path: str, size: float) -> None:
        self.font = ImageFont.truetype(str(path), size * OVERSAMPLE)
        self.margin, self.depth, self.height = (
            int(size * 0.7),
            int(size * 0.4) + 1,
            int(size * 1.6) + 1,
        )
        self.measure = lru_cache(512)(self._measure)
        self.letter = lru_cache(1024)(self._letter)

    def line(self, text: str) -> Array:
        starts = np.cumsum([0, *(self.measure(character)[0] for character in text)])
        ink = np.zeros((self.height, int(starts[-1]) + 2 * self.margin + 3), np.uint8)
        for character, start in zip(text, starts.tolist(), strict=False):
            if character != " ":
                left, phase = divmod(round(start * PHASES), PHASES)
                letter = self.letter(character, phase)
                place = ink[:, left : left + letter.shape[1]]
                np.maximum(place, letter, out=place)
        return ink

    def _measure(self, character: str) -> tuple[float, float, float]:
        _, top, _, bottom = self.font.getbbox(character, anchor="ls")
        return self.font.getlength(character) / OVERSAMPLE, top / OVERSAMPLE, bottom / OVERSAMPLE

    def _letter(self, character: str, phase: int) -> Array:
        width = int(self.measure(character)[0]) + 2 * self.margin + 1
        large = Image.new("L", (width * OVERSAMPLE, self.height * OVERSAMPLE))
        origin = (
            (self.margin + phase / PHASES) * OVERSAMPLE,
            (self.height - self.depth) * OVERSAMPLE,
        )
        ImageDraw.Draw(large).text(origin, character, fill=255, font=self.font, anchor="ls")
        return np.asarray(large.reduce(OVERSAMPLE))[::-1].copy()


_face = lru_cache(48)(_Face)


@lru_cache(64)
def _coloured_line(face: _Face, text: str, color: tuple[float, ...]) -> Array:
    ink = face.line(text)
    picture = np.empty((*ink.shape, 4), np.uint8)
    picture.view(np.uint32)[:] = (np.array(color) * 255).astype(np.uint8).view(np.uint32)
    picture[..., 3] = ink
    return picture
