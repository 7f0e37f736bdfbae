"""Scatter plots of two-input examples, and a network's decision boundary behind them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnlib.arrays import Array, as_numbers

from ..network import Network
from .style import CLASS_COLORS, CLASS_MARKERS, DIVERGING, GREY, plain
from .surface import Surface


def points(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    *,
    classes: Any = None,
    names: Sequence[str] = ("x₁", "x₂"),
    size: float = 26,
) -> list[Any]:
    """Two-input examples, with a colour and a shape for each class. `ax.legend()` names them."""
    xy, labels = _on_a_plane(x), np.asarray(y)
    labels = labels.argmax(axis=1) if labels.ndim == 2 and labels.shape[1] > 1 else labels.ravel()
    classes = np.unique(labels) if classes is None else classes
    if len(classes) > len(CLASS_COLORS):
        raise ValueError(f"At most {len(CLASS_COLORS)} classes can be drawn; got {len(classes)}.")
    ax.set(xlabel=plain(names[0]), ylabel=plain(names[1]))
    look: dict[str, Any] = {"s": size, "edgecolors": "white", "linewidths": 0.7, "zorder": 3}
    return [
        ax.scatter(*xy[labels == label].T, color=color, marker=marker, label=plain(label), **look)
        for label, color, marker in zip(classes, CLASS_COLORS, CLASS_MARKERS, strict=False)
    ]


class Boundary(Surface):
    """A surface around the examples `x` that can show any two-input network."""

    def __init__(self, ax: Axes, x: ArrayLike, **options: Any) -> None:
        xy = _on_a_plane(x)
        margin = np.where(np.ptp(xy, axis=0) > 0, 0.1 * np.ptp(xy, axis=0), 1)
        xlim, ylim = zip(xy.min(axis=0) - margin, xy.max(axis=0) + margin, strict=True)
        super().__init__(ax, xlim, ylim, **options)
        ax.set_box_aspect(1)

    def show(self, network: Network) -> None:
        outputs = network(self.points)
        if network.output == "identity":
            self.set_values(outputs)
        else:
            both = np.c_[1 - outputs, outputs] if network.output == "sigmoid" else outputs
            self.set_classes(both, CLASS_COLORS)


def decision_boundary(
    ax: Axes, network: Network, x: ArrayLike, y: ArrayLike, names: Sequence[str] = ("x₁", "x₂")
) -> Boundary:
    """The network's answer everywhere, under the examples. Call `.show(network)` to refresh it."""
    if network.output == "identity":
        targets = as_numbers(y, "y").ravel()
        low, high = float(targets.min()), float(targets.max())
        boundary = Boundary(ax, x, limits=(low, high) if low < high else (low - 1, high + 1))
        across, up = _on_a_plane(x).T
        ax.scatter(across, up, c=targets, cmap=DIVERGING, s=26, edgecolors=GREY, lw=0.6)
        ax.set(xlabel=plain(names[0]), ylabel=plain(names[1]))
    else:
        boundary = Boundary(ax, x, resolution=100)
        points(ax, x, y, classes=network.classes, names=names)
    boundary.show(network)
    return boundary


def _on_a_plane(x: ArrayLike) -> Array:
    xy = as_numbers(x, "x")
    if xy.ndim != 2 or xy.shape[1] != 2:
        raise ValueError(f"A plane shows two inputs, so x needs two columns; got shape {xy.shape}.")
    return xy
