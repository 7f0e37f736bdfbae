"""The network: a heat map in every unit, an edge for every weight, a gradient under every layer."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Values
from nnlib.plots import GREY, HIDDEN, INK, INPUT, OUTPUT

from . import layout
from .batched_artists import MIDDLE, Label, Labels, Tiles
from .layout import NETWORK, RESOLUTION
from .run import Run
from .settings import FEATURES

SIGNS = to_rgba_array([plots.NEGATIVE, plots.POSITIVE])
CURVE = np.array([Path.MOVETO, *[Path.CURVE4] * 3], Path.code_type)
SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)])
UNUSED = plots.tint(GREY, 0.35)
BAR, BAR_Y = 42, NETWORK.bottom + 10  # a full bar is a gradient of 1; an empty one, 1e-7


class Wiring:
    def __init__(self, ax: Axes) -> None:
        self.edges = PathCollection([], facecolors="none", zorder=1)
        self.frames = PathCollection([], facecolors="none", zorder=3)
        self.bars = LineCollection([], linewidths=4, capstyle="round")
        for collection in (self.edges, self.frames, self.bars):
            ax.add_collection(collection, autolim=False)
        (self.highlight,) = ax.plot([], [], color=INK, lw=2.2, dashes=(2, 1.2), zorder=4)
        self.tiles, self.labels = Tiles(ax), Labels(ax)
        x1, x2 = layout.grid().T
        self.feature_maps = _maps(np.transpose([f.function(x1, x2) for f in FEATURES.values()]))
        self.run: Run | None = None

    def show(self, run: Run, values: Values, hidden: list[Array], outputs: Array) -> None:
        """`hidden` and `outputs` hold each unit's value on the grid, between −1 and 1."""
        if run is not self.run:
            self._arrange(run, values)
        weights = run.network.flat[np.array(self.edge_indices, int)]
        strength = np.tanh(np.abs(weights) / 2.5)
        colors = SIGNS[(weights > 0).astype(int)]
        colors[:, 3] = np.where(weights == 0, 0, 0.3 + 0.6 * strength)
        self.edges.set_edgecolor(colors)  # type: ignore[arg-type]
        self.edges.set_linewidth(0.5 + self.thickest * strength)
        features = self.feature_maps * np.where(self.in_use, 1, 0.22)[:, None, None]
        maps = np.concatenate([features, *map(_maps, [*hidden, outputs])])
        self.tiles.show(self.middles, self.sides, maps)
        self._highlight(run, values["chosen"])
        self.labels.show([*self.fixed_labels, *self._dead(run), *self._gradients(run)])

    def feature_at(self, point: Array) -> str | None:
        tile = self._tile_at(point)
        return list(FEATURES)[tile] if tile is not None and tile < len(FEATURES) else None

    def parameter_at(self, point: Array) -> int | None:
        """The bias of the unit under `point`, or the weight of the edge that passes nearest."""
        tile = self._tile_at(point)
        if tile is not None and tile >= len(FEATURES):
            return self.bias_indices[tile - len(FEATURES)]
        distances = np.linalg.norm(_along(self.curves) - point, axis=-1).min(axis=1)
        return self.edge_indices[distances.argmin()] if (distances < 8).any() else None

    def _tile_at(self, point: Array) -> int | None:
        inside = np.abs(self.middles - point).max(axis=1) <= self.sides / 2
        return int(inside.argmax()) if inside.any() else None

    def _arrange(self, run: Run, values: Values) -> None:
        self.run, self.in_use = run, np.array([values[key] for key in FEATURES])
        counts, self.columns = [len(FEATURES), *run.sizes[1:]], layout.columns(values["layers"])
        room = 0.58 * (self.columns[1] - self.columns[0])
        sides = [min(48, room, NETWORK.height // count - 6) for count in counts]
        places = [
            np.column_stack([np.full(count, x), layout.rows(count)])
            for x, count in zip(self.columns, counts, strict=True)
        ]
        self.middles, self.sides = np.concatenate(places), np.repeat(sides, counts)
        self.thickest = 4.0 if max(run.sizes) <= 5 else 2.4
        frames = self.middles[:, None] + self.sides[:, None, None] * SQUARE
        self.frames.set_paths([Path(frame, closed=True) for frame in frames])
        colors = [INPUT if used else UNUSED for used in self.in_use] + [HIDDEN] * sum(counts[1:-1])
        colors += plots.CLASS_COLORS[: counts[-1]] if counts[-1] > 1 else [OUTPUT]
        self.frames.set(edgecolor=colors, linewidth=1.4)
        self.fixed_labels = self._headings(values, counts)
        self._connect(run, [places[0][self.in_use], *places[1:]], sides)

    def _connect(self, run: Run, places: list[Array], sides: list[float]) -> None:
        self.edge_indices: list[int] = []
        self.bias_indices: list[int] = []
        curves = []
        for index, (layer, unit, source, _) in enumerate(run.parameters):
            if source is None:
                self.bias_indices.append(index)
            elif len(sources := places[layer - 1]):
                (x0, y0), (x1, y1) = sources[source].tolist(), places[layer][unit].tolist()
                x0, x1 = x0 + sides[layer - 1] / 2, x1 - sides[layer] / 2
                y1 += 0.6 * sides[layer] * ((source + 0.5) / len(sources) - 0.5)  # fan in
                curves.append([(x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)])
                self.edge_indices.append(index)
        self.curves = np.reshape(curves, (-1, 4, 2))
        self.edges.set_paths([Path(curve, CURVE) for curve in self.curves])

    def _headings(self, values: Values, counts: list[int]) -> list[Label]:
        layers, top = values["layers"], layout.HEADINGS
        hidden = f"{layers or 'no'} hidden layer{'s' * (layers != 1)}"
        labels = [
            Label(12, top, "features", INPUT, size=12),
            Label(self.columns.mean(), top, hidden, HIDDEN, MIDDLE, 12),
            Label(NETWORK.right, top, "output", OUTPUT, MIDDLE, 12),
            Label(12, BAR_Y + 12, "gradient size", GREY),
        ]
        for (key, feature), y in zip(FEATURES.items(), layout.rows(len(FEATURES)), strict=True):
            labels.append(Label(25, y + 5, feature.label, INK if values[key] else GREY))
        for x, count in zip(self.columns[1:-1], counts[1:-1], strict=True):
            labels.append(Label(x, layout.UNIT_MENUS + 6, str(count), HIDDEN, MIDDLE))
        return labels

    def _highlight(self, run: Run, chosen: int | None) -> None:
        outline = np.empty((0, 2))
        if chosen in self.bias_indices:
            tile = len(FEATURES) + self.bias_indices.index(chosen)
            outline = self.middles[tile] + (self.sides[tile] + 7) * SQUARE
        elif chosen in self.edge_indices:
            outline = _along(self.curves[self.edge_indices.index(chosen)])
        self.highlight.set_data(*outline.T)

    def _dead(self, run: Run) -> list[Label]:
        dead = np.flatnonzero([unit for layer in run.dead_units() for unit in layer])
        labels = [
            Label(x, y + 8, "×", INK, MIDDLE, 18) for x, y in self.middles[len(FEATURES) + dead]
        ]
        if labels:
            labels.append(Label(12, layout.UNIT_MENUS + 6, f"× {len(labels)} dead"))
        return labels

    def _gradients(self, run: Run) -> list[Label]:
        tracks, bars, labels = [], [], []
        for x, size in zip(self.columns[1:], run.gradient_sizes(), strict=True):
            share = min(1, 1 + math.log10(size) / 7) if size > 1e-7 else 0
            left = x - BAR / 2
            tracks.append([(left, BAR_Y), (left + BAR, BAR_Y)])
            bars.append([(left, BAR_Y), (left + BAR * share, BAR_Y)])
            labels.append(Label(x, BAR_Y + 20, _one_digit(size), GREY, MIDDLE))
        self.bars.set_segments(tracks + bars)
        self.bars.set_color([plots.FAINT] * len(tracks) + [GREY] * len(bars))
        return labels


def _maps(on_grid: Array) -> Array:
    """(grid points, units) to (units, rows, columns), at a third of the resolution."""
    return on_grid.T.reshape(-1, RESOLUTION, RESOLUTION)[:, 1::3, 1::3]


def _along(curves: Array) -> Array:
    """Points along Bézier curves, from their (..., 4, 2) control points."""
    t = np.linspace(0, 1, 60)[:, None]
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ curves


def _one_digit(size: float) -> str:
    if not math.isfinite(size):
        return "∞"
    text = f"{size:.1g}" if size == 0 or 0.001 <= size < 9.5 else f"{size:.0e}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
