"""Redrawing only what moves. matplotlib marks a changed artist as stale; the rest is kept."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.spines import Spine
from matplotlib.text import Text

from nnlib.arrays import Array
from nnlib.plots.fonts import lend_fonts

from .lettering import LetterCachingRenderer


class Painter:
    """Keeps a backdrop of everything still, and paints the moving artists over it."""

    def __init__(self, figure: Figure) -> None:
        FigureCanvasAgg(figure)
        self.figure = figure
        self.moving: set[Artist] = set()
        self.release()
        self.settle()

    def lay_out(self) -> None:
        """Place the Axes once and for all, so that nothing jumps when a label changes."""
        lend_fonts(self.figure)
        engine = self.figure.get_layout_engine()
        if engine is not None:
            engine.execute(self.figure)
        with rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
            self.figure.set_layout_engine(None)  # "none" would still cost each savefig a dry run
        self.settle()

    def release(self) -> None:
        """Let go of the pixels; the next `paint` starts afresh."""
        self._renderer: Any = None
        self._backdrop: Any = None
        self._backdrop_key: Any = None

    def settle(self) -> None:
        """Take the figure as it stands to be unchanged."""
        for ax in self.figure.axes:
            ax.xaxis.stale = ax.yaxis.stale = False
        for group in self._groups():
            for artist in group:
                for part in _parts(artist):
                    part.stale = False

    def notice_changes(self) -> None:
        """Whatever has changed once is expected to move again."""
        artists = [artist for group in self._groups() for artist in group]
        self.moving = {a for a in artists if a in self.moving or any(p.stale for p in _parts(a))}
        if any(ax.axison and (ax.xaxis.stale or ax.yaxis.stale) for ax in self.figure.axes):
            self._backdrop_key = None

    def in_motion(self) -> list[Artist]:
        return [artist for group in self._groups() for artist in group if artist in self.moving]

    def paint(self) -> Array:
        """The pixels, (height, width, RGBA), which the next call paints over."""
        self.notice_changes()
        still, front = self._layers()
        size = round(self.figure.bbox.width), round(self.figure.bbox.height)
        key = size, still, [_frame_of(ax) for ax in self.figure.axes]
        if key == self._backdrop_key:
            self._renderer.restore_region(self._backdrop)
        else:
            self._paint_backdrop(size, front)
            self._backdrop_key = key
        for artist in front:
            artist.draw(self._renderer)
        self.settle()
        return np.asarray(self._renderer.buffer_rgba())

    def _paint_backdrop(self, size: tuple[int, int], front: list[Artist]) -> None:
        if self._renderer is None or (self._renderer.width, self._renderer.height) != size:
            self._renderer = LetterCachingRenderer(*size, self.figure.dpi)
        self._renderer.clear()
        shown = [artist for artist in front if artist.get_visible()]
        for artist in shown:
            artist.draw = _draw_nothing  # type: ignore[method-assign]  # hiding would move a title
        try:
            self.figure.draw(self._renderer)
        finally:
            for artist in shown:
                del artist.draw
        self._backdrop = self._renderer.copy_from_bbox(self.figure.bbox)

    def _layers(self) -> tuple[list[Artist], list[Artist]]:
        """The still artists; and the moving ones with whatever lies over them, in drawing order."""
        still: list[Artist] = []
        front: list[Artist] = []
        for group in self._groups():
            covered = False
            for artist in sorted(group, key=Artist.get_zorder):
                moves = artist in self.moving
                (front if moves or (covered and not _is_title(artist)) else still).append(artist)
                covered = covered or (moves and not isinstance(artist, Text))
        return still, front

    def _groups(self) -> Iterator[list[Artist]]:
        for ax in self.figure.axes:
            if ax.get_visible():
                framed = ax.axison and ax.get_frame_on()
                yield [
                    artist
                    for artist in ax.get_children()
                    if artist not in (ax.patch, ax.xaxis, ax.yaxis)
                    and (framed or not isinstance(artist, Spine))
                ]
        rest = self.figure.get_children()
        yield [a for a in rest if a is not self.figure.patch and not isinstance(a, Axes)]


def _draw_nothing(renderer: Any) -> None:
    pass


def _parts(artist: Artist) -> list[Artist]:
    """A legend or an inset does not notice when a piece of it changes."""
    return artist.findobj() if isinstance(artist, Legend | Axes) else [artist]


def _is_title(artist: Artist) -> bool:
    return isinstance(artist.axes, Axes) and artist is artist.axes.title


def _frame_of(ax: Axes) -> tuple:
    limits = np.array([ax.get_xlim(), ax.get_ylim()]).tobytes()
    return limits, ax.get_xscale(), ax.get_yscale(), ax.axison, ax.get_facecolor()
