"""A dense network as circles and lines, with its weights and values written on."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Text
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from ..layers import Dense
from ..network import Network
from .style import GREY, HIDDEN, INPUT, OUTPUT, number, plain, sign_color, subscript, tint

MAX_UNITS = 16


class NetworkDiagram:
    """Blue edges are positive, orange ones negative, and thicker is larger.

    `names[l][j]` goes above unit j of layer l, or inside it while it has no value. With `numbers`,
    weights are written on the edges and biases below the units; by default, when there is room.
    To write something else, set the texts in `inside`, `above`, `below` and `edge_labels`.
    """

    def __init__(
        self,
        ax: Axes,
        sizes: Sequence[int],
        names: Sequence[Sequence[str]] | None = None,
        numbers: bool | None = None,
    ) -> None:
        if max(sizes) > MAX_UNITS:
            raise ValueError(f"A diagram holds {MAX_UNITS} units a layer; this has {max(sizes)}.")
        self.ax, tallest = ax, max(sizes)
        self.numbers = all(a * b <= 6 for a, b in pairwise(sizes)) if numbers is None else numbers
        self.positions = [  # for each layer, (units, 2)
            np.column_stack([np.full(n, layer), (n - 1) / 2 - np.arange(n)])
            for layer, n in enumerate(sizes)
        ]
        ax.set(xlim=(-0.3, len(sizes) - 0.7), ylim=(-tallest / 2, tallest / 2))
        ax.set_axis_off()
        room = ax.get_position().height * ax.get_figure(root=True).get_figheight() * 72  # type: ignore[union-attr]
        self.diameter = min(42, 0.72 * room / tallest)  # points
        self._draw_edges()
        self._draw_units(names or _usual_names(sizes))

    def set_weights(
        self, weights: Sequence[ArrayLike], biases: Sequence[ArrayLike] | None = None
    ) -> None:
        """One (outputs, inputs) matrix for each layer, and optionally its biases."""
        flat = np.concatenate([np.ravel(matrix) for matrix in weights])
        self.edges.set_color([sign_color(weight) for weight in flat])
        self.edges.set_linewidth(0.6 + self.diameter / 6 * np.tanh(np.abs(flat) / 3))
        if not self.numbers:
            return
        for labels, matrix in zip(self.edge_labels, weights, strict=True):
            for label, weight in zip(labels.flat, np.ravel(matrix), strict=True):
                label.set_text(number(weight))
        for texts, layer_biases in zip(self.below[1:], biases or [], strict=False):
            for text, bias in zip(texts, np.ravel(layer_biases), strict=True):
                text.set_text(f"b = {number(bias)}")

    def set_values(self, values: Sequence[ArrayLike]) -> None:
        """What each unit holds, layer by layer from the inputs."""
        for layer, layer_values in enumerate(values):
            for j, value in enumerate(np.ravel(layer_values)):
                self.inside[layer][j].set(text=number(value), size=min(11.5, self.diameter / 3.6))
                self.above[layer][j].set_text(self.names[layer][j] if self.numbers else "")

    def show(self, network: Network, x: ArrayLike | None = None) -> None:
        """The network's weights and, for one example `x`, its values."""
        dense = _dense_layers(network)
        self.set_weights([layer.weights for layer in dense], [layer.bias for layer in dense])
        if x is not None:
            outputs = zip(network.layers, network.layer_outputs(x), strict=True)
            values = [output for layer, output in outputs if layer in dense]
            self.set_values([x, *values[:-1], network(x)])

    def _draw_edges(self) -> None:
        segments, self.edge_labels = [], []  # edge_labels[l][j, k] is on the edge from k to j
        box = {"boxstyle": "square,pad=0.12", "facecolor": "white", "linewidth": 0}
        for sources, targets in pairwise(self.positions):
            labels = np.empty((len(targets), len(sources)), dtype=object)
            along = 0.5 if 1 in labels.shape else 0.33  # off centre, where edges do not cross
            for j, k in np.ndindex(labels.shape):
                segments.append([sources[k], targets[j]])
                if self.numbers:
                    x, y = sources[k] + along * (targets[j] - sources[k])
                    labels[j, k] = self.ax.text(x, y, "", ha="center", va="center", bbox=box)
            self.edge_labels.append(labels)
        self.edges = LineCollection(segments, colors=tint(GREY, 0.6), linewidths=1.3, zorder=1)
        self.ax.add_collection(self.edges, autolim=False)

    def _draw_units(self, names: Sequence[Sequence[str]]) -> None:
        self.names = [[plain(name) for name in layer] for layer in names]
        roles = [INPUT, *[HIDDEN] * (len(names) - 2), OUTPUT]
        colors = [role for role, layer in zip(roles, names, strict=True) for _ in layer]
        x, y = np.concatenate(self.positions).T
        fills = [tint(color) for color in colors]
        self.units = self.ax.scatter(
            x, y, self.diameter**2, fills, edgecolors=colors, lw=2, zorder=2
        )
        gap = self.diameter / 2 + 4
        self.inside = self._texts(0, va="center", size=min(14, self.diameter / 2.2))
        self.above = self._texts(gap, va="bottom", size=13)
        self.below = self._texts(-gap, va="top", size=11.5)
        for text, name in zip(chain(*self.inside), chain(*self.names), strict=True):
            text.set_text(name)

    def _texts(self, points_up: float, **look: Any) -> list[list[Text]]:
        shifted = offset_copy(
            self.ax.transData, self.ax.get_figure(root=True), y=points_up, units="points"
        )
        return [
            [self.ax.text(x, y, "", ha="center", transform=shifted, **look) for x, y in layer]
            for layer in self.positions
        ]


def network(
    ax: Axes, net: Network | Sequence[int], x: ArrayLike | None = None, **options: Any
) -> NetworkDiagram:
    """Draw a network with its weights, or a bare one from a list of layer sizes."""
    if not isinstance(net, Network):
        return NetworkDiagram(ax, net, **{"numbers": False, **options})
    dense = _dense_layers(net)
    diagram = NetworkDiagram(ax, [dense[0].inputs, *(layer.outputs for layer in dense)], **options)
    diagram.show(net, x)
    return diagram


def _dense_layers(net: Network) -> list[Dense]:
    if any(layer.parameter_names and not isinstance(layer, Dense) for layer in net.layers):
        raise ValueError("Only networks of dense layers can be drawn as a diagram.")
    return [layer for layer in net.layers if isinstance(layer, Dense)]


def _usual_names(sizes: Sequence[int]) -> list[list[str]]:
    letters = ["x", *["a"] * (len(sizes) - 2), "ŷ"]
    return [
        [letter + (subscript(j + 1) if size > 1 else "") for j in range(size)]
        for letter, size in zip(letters, sizes, strict=True)
    ]
