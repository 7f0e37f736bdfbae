"""The plane: the examples, and behind them what the network says at every point."""

from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.ticker import MaxNLocator

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Values
from nnlib.plots import CLASS_COLORS, DIVERGING, GREY, INK
from nnlib.plots.style import CLASS_MARKERS

from . import layout
from .batched_artists import Label, Labels, shortened
from .examples import HEIGHTS, Examples, OwnData
from .layout import PLANE, REACH, RESOLUTION

COLORS = to_rgba_array(CLASS_COLORS)[:, :3]
GROUPS = len(CLASS_COLORS)  # a line of markers for each class or, in regression, band of heights
DEPTH = 0.4  # of the strongest background colour, so that the points stand out


class Plane:
    def __init__(self, ax: Axes, sheet: Axes, names: Sequence[str], own: OwnData | None) -> None:
        self.own, self.grid = own, layout.grid()
        extent = (-REACH, REACH, -REACH, REACH)
        self.background = plots.Pixels(ax, np.ones((2, 2, 3)), extent=extent, smooth=True)
        (self.pinned,) = ax.plot([], [], color=GREY, lw=1.8, dashes=(2, 1.5))
        (self.boundary,) = ax.plot([], [], color=INK, lw=1.4)
        self.test, self.train = (
            [ax.plot([], [], ls="", ms=5.2)[0] for _ in range(GROUPS)] for _ in range(2)
        )
        self.keys = [sheet.plot([], [], ls="", ms=8)[0] for _ in range(GROUPS)]
        (self.pen,) = sheet.plot([], [], "o", ms=15, mfc="none", mec=GREY, mew=1)
        self.labels = Labels(sheet)
        self.examples: Examples | None = None
        self._frame(ax, names)

    def show_examples(self, examples: Examples, values: Values) -> None:
        if examples is not self.examples:
            self.examples = examples
            self._place_points(examples)
            self._place_key(examples)
        for line in self.test:
            line.set_visible(values["show_test"] and len(line.get_xydata()) > 0)  # type: ignore[arg-type]
        self.pen.set_data(*self.key_places[[examples.pen(values)]].T)

    def show_classes(self, probabilities: Array, hard: bool) -> None:
        """Colour each point by its most likely class, darker where its margin is larger."""
        by_class = np.ascontiguousarray(probabilities.T)
        winner, first = probabilities.argmax(axis=1), by_class.max(axis=0)
        is_winner = np.arange(len(by_class))[:, None] == winner
        second = np.where(is_winner, 0, by_class).max(axis=0)
        self._paint(winner, (first > second) * 0.8 if hard else first - second)
        leads = by_class - np.where(is_winner, second, first)
        self._outline(leads[:1] if len(leads) == 2 else leads)

    def show_heights(self, heights: Array, hard: bool) -> None:
        self._paint(heights > 0, (heights != 0) * 0.8 if hard else np.abs(heights).clip(0, 1))
        self._outline([heights] if hard else [])

    def class_at(self, point: Array) -> int | None:
        """Which legend entry is under a point of the picture."""
        across, down = (point - self.key_places).T
        near = (across > -10) & (across < self.key_pitch - 10) & (np.abs(down) < 10)
        return int(near.argmax()) if near.any() else None

    def _paint(self, color: Array, strength: Array) -> None:
        shades = 1 - DEPTH * strength[:, None] * (1 - COLORS).take(color.astype(int), axis=0)
        self.background.set_values(shades.reshape(RESOLUTION, RESOLUTION, 3))

    def _outline(self, surfaces: Any) -> None:
        """Draw where each surface crosses zero, as one line with gaps in it."""
        x, y = self.grid.T.reshape(2, RESOLUTION, RESOLUTION)
        pieces = [np.empty((0, 2))]
        for surface in surfaces:
            heights = surface.reshape(x.shape)
            contours = contourpy.contour_generator(x, y, heights, line_type="ChunkCombinedNan")
            line: Any = contours.lines(0)[0][0]
            pieces += [] if line is None else [line, np.full((1, 2), np.nan)]
        self.boundary.set_data(*np.concatenate(pieces).T)

    def _place_points(self, examples: Examples) -> None:
        for lines, data in ((self.train, examples.train), (self.test, examples.test)):
            groups = data.y if examples.labels else ((data.y.clip(-1, 1) + 1) * 4.5).round()
            for group, line in enumerate(lines):
                line.set_data(*data.x[groups == group].T)
                line.set(visible=group in groups, **_look(examples, group, lines is self.test))

    def _place_key(self, examples: Examples) -> None:
        names = list(examples.labels)
        if not names:
            ends = self.own.y_scaling.undo(HEIGHTS) if self.own and self.own.y_scaling else HEIGHTS
            names = [f"y = {end:.4g}".replace("-", "−") for end in ends]
        across = len(names) if len(names) <= 3 or not self.own else (len(names) + 1) // 2
        self.key_pitch = min(PLANE.width / across, 40 + 9 * max(map(len, names)))
        row, column = np.divmod(np.arange(len(names)), across)
        top = layout.HEADINGS + 7 - 14 * row.max()
        self.key_places = np.c_[PLANE.left + 9 + column * self.key_pitch, top + 19 * row]
        for group, key in enumerate(self.keys):
            key.set_data(*self.key_places[group : group + 1].T)
            shade = group if examples.labels else min(group, 1) * (GROUPS - 1)
            key.set(visible=group < len(names), **_look(examples, shade, False))
        room = max(3, int((self.key_pitch - 24) / 8.2))
        entries = zip(self.key_places, names, strict=True)
        self.labels.show([Label(x + 14, y + 5, shortened(name, room)) for (x, y), name in entries])

    def _frame(self, ax: Axes, names: Sequence[str]) -> None:
        ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.spines[:].set_visible(True)
        ax.tick_params(length=3, pad=2)
        for i, (axis, symbol) in enumerate([(ax.xaxis, "x₁"), (ax.yaxis, "x₂")]):
            name = symbol if names[i] == symbol else f"{symbol}: {shortened(str(names[i]), 28)}"
            axis.set_label_text(plots.plain(name))
            axis.labelpad = 1
            if self.own:  # the network sees −1 to 1, but the user knows the original units
                middle, half = self.own.x_scaling.mean[i], self.own.x_scaling.spread[i]
                ticks = np.array(MaxNLocator(4).tick_values(middle - half, middle + half))
                ticks = ticks[np.abs(ticks - middle) <= 1.02 * half]
                texts = [f"{tick:z.8g}".replace("-", "−") for tick in ticks]
                turn: dict[str, Any] = {"rotation": 90, "va": "center"} if i else {}
                axis.set_ticks((ticks - middle) / half, texts, **turn)


def _look(examples: Examples, group: int, hollow: bool) -> dict[str, Any]:
    """Marker style for a class or, in regression, a band of y. Test points are `hollow`."""
    if not examples.labels:
        shade = DIVERGING(group / (GROUPS - 1))
        return {"marker": "D" if hollow else "o", "mfc": shade, "mec": GREY, "mew": 0.5}
    color, marker = CLASS_COLORS[group], CLASS_MARKERS[group]
    if hollow:
        return {"marker": marker, "mfc": "white", "mec": color, "mew": 1.1}
    return {"marker": marker, "mfc": color, "mec": "white", "mew": 0.5}
