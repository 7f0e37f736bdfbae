"""A computation graph as boxes and arrows, with its values, slopes and gradients written on."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib.arrays import Array

from ..autodiff import Variable, topological_order
from .style import GREY, HIDDEN, INK, INPUT, OUTPUT, POSITIVE, plain, subscript, tint

MAX_NODES = 24
Edge = tuple[int, int]  # (a node's index in topological order, the index of one of its links)
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "zorder": 5}
_LABEL_BOX = {"boxstyle": "square,pad=0.15", "facecolor": "white", "linewidth": 0}


class GraphDiagram:
    """A box for each node, in topological order, and an arrow for each use of one by another.

    A box holds the node's formula, its value, and a line in `notes` for its gradient. With
    `slopes`, each arrow between single numbers carries its local slope.
    """

    def __init__(self, ax: Axes, output: Variable, slopes: bool = False) -> None:
        self.ax, self.slopes = ax, slopes
        self._inches = 1.2 * np.array(ax.bbox.size) / ax.figure.dpi  # layout widens bare Axes
        self._structure: object = None
        self._artists: list[Artist] = []
        ax.set_axis_off()
        self.show(output)

    def show(self, output: Variable) -> None:
        """Write in this graph's values and slopes. If its steps are new, draw it afresh."""
        if not isinstance(output, Variable):
            raise ValueError(f"A graph is drawn from a Variable; got {type(output).__name__}.")
        nodes = topological_order(output)
        if len(nodes) > MAX_NODES:
            raise ValueError(f"A picture holds {MAX_NODES} nodes; this graph has {len(nodes)}.")
        self.names = [plain(node.name) or f"v{subscript(i + 1)}" for i, node in enumerate(nodes)]
        position = {node: i for i, node in enumerate(nodes)}
        self.sources = {
            (i, k): position[source]
            for i, node in enumerate(nodes)
            for k, (source, _) in enumerate(node.links)
            if isinstance(source, Variable)
        }
        names = dict(zip(nodes, self.names, strict=True))
        formulas = [_formula(node, names) for node in nodes]
        if (formulas, self.sources) != self._structure:  # as when an `if` takes its other branch
            self._structure = formulas, self.sources
            self._draw(nodes, formulas)
        for text, node in zip(self.values, nodes, strict=True):
            text.set_text(brief(node.value))
        for (i, k), label in self.labels.items():
            if nodes[i].shape == nodes[self.sources[i, k]].shape == ():
                label.set_text(f"× {brief(local_slope(nodes[i], k))}")

    def _draw(self, nodes: list[Variable], formulas: list[str]) -> None:
        for artist in self._artists:
            artist.remove()
        others = set(self.ax.get_children())
        self.places, self.routes = _lay_out(len(nodes), self.sources)
        columns, rows = np.ptp(list(self.places.values()), axis=0) + 1
        rows = max(rows, 1.6)
        self.half = np.array([0.27 if self.slopes or columns < 5 else 0.39, 0.34])  # of a box
        margin = self.half[0] + 0.03
        self.ax.set(xlim=(1 - columns - margin, margin), ylim=(-rows / 2, rows / 2))
        self._draw_boxes(nodes, formulas, *self._inches / [columns - 1 + 2 * margin, rows])
        self._draw_arrows()
        self._artists = [artist for artist in self.ax.get_children() if artist not in others]

    def _draw_boxes(
        self, nodes: list[Variable], formulas: list[str], across: float, down: float
    ) -> None:
        """`across` and `down` are the inches that one column and one row take."""
        letters = max(11, *map(len, formulas))
        self.font = size = min(15, 250 * across * self.half[0] / letters, 12.5 * down)
        self.formulas, self.values, self.notes = [], [], []
        for i, node in enumerate(nodes):
            color = INPUT if not node.links else OUTPUT if node is nodes[-1] else HIDDEN
            x, y = place = self.places[i]
            corner = tuple(place - self.half)
            box = Rectangle(corner, *2 * self.half, fc=tint(color, 0.1), ec=color, lw=2)
            self.ax.add_patch(box)
            self.formulas.append(
                self.ax.text(x, y + 0.21, formulas[i], size=size, color=color, **_CENTRED)
            )
            self.values.append(self.ax.text(x, y, "", size=size, color=INK, **_CENTRED))
            self.notes.append(self.ax.text(x, y - 0.21, "", size=size, color=POSITIVE, **_CENTRED))

    def _draw_arrows(self) -> None:
        self.curves, self.labels = {}, {}
        for edge, route in self.routes.items():
            leaving = [e for e in self.routes if self.sources[e] == self.sources[edge]]
            arriving = [e for e in self.routes if e[0] == edge[0]]
            stops = np.array([self.places[stop] for stop in route])
            stops[0, 1] += self._port(edge, leaving, 1)
            stops[-1, 1] += self._port(edge, arriving, -2)
            sideways = [self.half[0], 0]
            hops = [_bend(start + sideways, end - sideways) for start, end in pairwise(stops)]
            self.curves[edge] = np.concatenate(hops)
            self.ax.plot(*self.curves[edge].T, color=GREY, lw=1.6, zorder=0)
            self.ax.plot(*hops[-1][-1], marker=5, color=GREY, ms=9)  # marker 5 is an arrowhead
            if self.slopes:
                x, y = hops[-1][14]  # past the middle, where arrows cross
                self.labels[edge] = self.ax.text(
                    x, y, "", size=self.font, bbox=_LABEL_BOX, **_CENTRED
                )

    def _port(self, edge: Edge, sharing: list[Edge], neighbour: int) -> float:
        """Spread the arrows that share a side of a box, in the order of their neighbours."""
        ranked = sorted(sharing, key=lambda e: (-self.places[self.routes[e][neighbour]][1], e))
        return 2 * self.half[1] * (0.5 - (ranked.index(edge) + 0.5) / len(ranked))


def computation_graph(
    ax: Axes, output: Variable, *, gradients: bool = False, slopes: bool = False
) -> GraphDiagram:
    """Draw how `output` was computed. `gradients` runs `backward`, and writes its results in."""
    diagram = GraphDiagram(ax, output, slopes)
    if not gradients:
        for text in (*diagram.formulas, *diagram.values):
            text.set_y(text.get_position()[1] - 0.1)  # into the middle of the box
    else:
        output.backward()
        for note, node in zip(diagram.notes, topological_order(output), strict=True):
            note.set_text(f"grad {brief(node.grad)}")
    return diagram


def local_slope(node: Variable, link: int) -> float:
    """The derivative of a scalar node by one input: its backward rule applied to 1."""
    return float(node.links[link][1](np.float64(1)))


def brief(value: Any) -> str:
    """A number to four figures, or an array's shape."""
    if np.ndim(value):
        return f"[{'×'.join(map(str, np.shape(value)))}]"
    return f"{float(value):z.4g}".replace("-", "−")


def _formula(node: Variable, names: dict[Variable, str]) -> str:
    inputs = [names[a] if isinstance(a, Variable) else brief(a) for a, _ in node.links]
    if not inputs:
        return names[node]
    if len(inputs) == 2 and len(node.operation) == 1:
        return f"{names[node]} = {inputs[0]} {node.operation} {inputs[1]}"
    return f"{names[node]} = {plain(node.operation)}({', '.join(inputs)})"


def _lay_out(count: int, sources: dict[Edge, int]) -> tuple[dict[Any, Array], dict[Edge, list]]:
    """Where each node goes, and each arrow's stops. The output is at (0, 0).

    An arrow that skips a column gets a place of its own there, so that it never crosses a box.
    """
    depth = [0] * count
    for (user, _), source in sorted(sources.items(), reverse=True):
        depth[source] = max(depth[source], depth[user] + 1)
    routes: dict[Edge, list] = {}
    columns: dict[int, dict[Hashable, list]] = defaultdict(lambda: defaultdict(list))
    for edge, source in sources.items():
        between = range(depth[source] - 1, depth[edge[0]], -1)
        routes[edge] = [source, *[(edge, column) for column in between], edge[0]]
        for step, (stop, following) in enumerate(pairwise(routes[edge])):
            columns[depth[source] - step][stop].append(following)
    places: dict[Any, Array] = {count - 1: np.zeros(2)}
    for column, leads_to in sorted(columns.items()):
        heights = {stop: np.mean([places[s][1] for s in to]) for stop, to in leads_to.items()}
        for row, stop in enumerate(sorted(heights, key=lambda stop: -heights[stop])):
            places[stop] = np.array([-column, (len(heights) - 1) / 2 - row])
    return places, routes


def _bend(start: Array, end: Array) -> Array:
    """(21, 2) points along a smoothstep curve, which is horizontal at both ends."""
    t = np.linspace(0, 1, 21)
    return start + np.column_stack([t, t * t * (3 - 2 * t)]) * (end - start)
