"""One stray point, and the best line by each of three losses."""

from itertools import combinations

import numpy as np
from matplotlib.figure import Figure

from nnlib import losses, plots
from nnlib.arrays import Array
from nnlib.explore.engine import Explorer, Slider, Update
from nnlib.plots import number, term

from .._gestures import drag

LOOKS = {"mse": (plots.OUTPUT, "-"), "huber": (plots.HIDDEN, "--"), "mae": (plots.INPUT, ":")}


def best_line(x: Array, y: Array, loss: str) -> Array:
    """The (b, w) with the lowest "mse", "mae" or "huber" loss, solved for rather than trained."""
    rows = np.column_stack([np.ones(len(x)), x])
    if loss == "mae":  # there is always a best line that passes through two of the points
        pairs = np.array([(i, j) for i, j in combinations(range(len(x)), 2) if x[i] != x[j]])
        lines = np.linalg.solve(rows[pairs], y[pairs, None])[..., 0]
        return lines[np.abs(lines @ rows.T - y).sum(axis=1).round(9).argmin()]
    # Iteratively reweighted least squares: Huber gives less weight to points far from the line.
    weights = np.ones(len(x))
    for _ in range(40 if loss == "huber" else 1):
        line = np.linalg.solve((rows.T * weights) @ rows, (rows.T * weights) @ y)
        weights = 1 / np.maximum(np.abs(y - rows @ line), 1)
    return line


def outlier(x: Array, y: Array, names: tuple[str, str] = ("x", "y")) -> Explorer:
    """`x` and `y` hold one number for each example, between 0 and 10. One more point is added."""
    clean_b, clean_w = best_line(x, y, "mse")

    def draw(figure: Figure) -> Update:
        ax, side = figure.subplots(1, 2, width_ratios=[1.35, 1])
        ax.set(xlim=(0, 10), ylim=(0, 20), xlabel=names[0], ylabel=names[1], yticks=[0, 10, 20])
        side.set_axis_off()
        lines, texts = {}, {}
        for height, (loss, (color, style)) in zip([0.85, 0.5, 0.15], LOOKS.items(), strict=True):
            (lines[loss],) = ax.plot([0, 10], [0, 0], style, color=color, lw=3)
            side.plot([0, 0.14], [height, height], style, color=color, lw=3)
            texts[loss] = side.text(0.19, height, "", va="center", size=13, linespacing=1.6)
        side.set(xlim=(0, 1), ylim=(0, 1))
        ax.plot(x, y, "o", color=plots.INK, ms=7)
        (stray,) = ax.plot([], [], "D", ms=12, color=plots.NEGATIVE, mec="w", clip_on=False)

        def update(stray_x: float, stray_y: float) -> None:
            stray.set_data([stray_x], [stray_y])
            for loss, name in zip(LOOKS, ["MSE", "Huber", "MAE"], strict=True):
                b, w = best_line(np.append(x, stray_x), np.append(y, stray_y), loss)
                lines[loss].set_ydata([b, b + 10 * w])
                charge = number(losses.LOSSES[loss](np.array([b + w * stray_x]), [stray_y]), 1)
                texts[loss].set_text(
                    f"{name}:  ŷ = {number(b)} {term(w)} x\nthe outlier's loss is {charge}"
                )

        return update

    return Explorer(
        "outlier",
        draw,
        {"stray_x": Slider("outlier's x", 0, 10, 9), "stray_y": Slider("outlier's y", 0, 20, 14)},
        presets={
            "Back in line": {"stray_y": round(clean_b + 9 * clean_w, 1)},
            "Far out": {"stray_y": 20},
            "Far out, in the middle": {"stray_x": x.mean(), "stray_y": 20},
        },
        pointer=drag("Drag the orange outlier.", "stray_x", "stray_y"),
        size=(9, 3.4),
        alt="Points along a line, and one far above it. The best line by squared error tilts "
        "towards the outlier; the lines by Huber loss and by absolute error stay near the rest.",
    )
