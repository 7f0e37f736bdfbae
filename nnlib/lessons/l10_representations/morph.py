"""The input plane, sliding to where a network's last hidden layer puts it."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.explore.engine import Choice, Explorer, Slider, Update
from nnlib.network import Network

from .._gestures import play_along
from ._representation import representation

STEPS = 20


def best_cut(points: Array, labels: Array) -> tuple[Array, float, float]:
    """Try every cut in 180 directions. Return the best one's direction, place and accuracy."""
    angles = np.radians(np.arange(180))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    along = directions @ points.T
    order = along.argsort(axis=1)
    along = np.take_along_axis(along, order, axis=1)
    # Points above the cut are called class 1, so moving it past a 0 gains one right answer, and
    # moving it past a 1 loses one.
    right = (labels.sum() + np.cumsum(1 - 2 * labels[order], axis=1)[:, :-1]) / len(labels)
    gaps = np.diff(along, axis=1)
    right = np.where(gaps > 0, np.maximum(right, 1 - right), 0)
    angle, cut = np.unravel_index(np.where(right == right.max(), gaps, -1).argmax(), gaps.shape)
    return directions[angle], along[angle, cut : cut + 2].mean(), right[angle, cut]


def morph(trained: Mapping[str, tuple[Network, Dataset]]) -> Explorer:
    """`trained` names pairs of a network, with two units in its last hidden layer, and its data."""
    ticks, fine = np.meshgrid(np.linspace(-1, 1, 11), np.linspace(-1, 1, 80), indexing="ij")
    grid = np.concatenate([np.dstack([ticks, fine]), np.dstack([fine, ticks])])  # (lines, 80, 2)
    shares = np.linspace(0, 1, STEPS + 1)
    scenes = {}
    for name, (net, data) in trained.items():
        hidden, bent = representation(net, data.x), representation(net, grid.reshape(-1, 2))
        points = [(1 - t) * data.x + t * hidden for t in shares]
        lines = [best_cut(moved, data.y) for moved in points]
        scenes[name] = points, data.y.copy(), bent.reshape(grid.shape), lines

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        (mesh,) = left.plot([], [], color=plots.tint(plots.GREY, 0.45), lw=0.8)
        dots = plots.points(left, np.zeros((2, 2)), [0, 1], names=("x₁ → h₁", "x₂ → h₂"))
        (cut,) = left.plot([], [], color=plots.INK, lw=2, zorder=4)
        left.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15), aspect="equal")
        left.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        (curve,) = right.plot(shares, shares, color=plots.HIDDEN)
        (now,) = right.plot([], [], "o", ms=11, color=plots.INK, mec="white", clip_on=False)
        right.set(xlim=(0, 1), ylim=(50, 102), xlabel="t", ylabel="best straight line, % right")
        right.set_xticks([0, 0.5, 1], ["0: inputs", "0.5", "1: hidden"])
        right.grid()
        formula = figure.suptitle(" ", size=14)

        def update(t: float, data: str) -> None:
            points, labels, bent, lines = scenes[data]
            step = round(t * STEPS)
            t, (direction, place, accuracy) = shares[step], lines[step]
            moved = (1 - t) * grid + t * bent
            gaps = np.full((len(grid), 1, 2), np.nan)  # NaN separates the grid lines
            mesh.set_data(*np.hstack([moved, gaps]).reshape(-1, 2).T)
            for label, dot in enumerate(dots):
                dot.set_offsets(points[step][labels == label])
            cut.set_data(*(place * direction + np.outer([-3, 3], direction[::-1] * [-1, 1])).T)
            curve.set_ydata([100 * line[2] for line in lines])
            now.set_data([t], [100 * accuracy])
            formula.set_text(
                f"position = {1 - t:.2f} x + {t:.2f} h      the best line gets {accuracy:.0%} right"
            )

        return update

    return Explorer(
        "morph",
        draw,
        {"t": Slider("t", 0, 1, 1, 1 / STEPS), "data": Choice("data", list(scenes))},
        presets={"The inputs": {"t": 0}, "Half way": {"t": 0.5}},
        play=play_along("t", shares.round(2).tolist(), rate=10),
        size=(9, 4.3),
        alt="A square grid, bent and folded so that a disc of points has left the ring around it, "
        "and a straight line parts them. Beside it, the best line's accuracy climbs with t.",
    )
