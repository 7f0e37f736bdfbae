"""The geometry of a neuron: z measures how far a point is from the line z = 0."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.explore.engine import Explorer, Slider, Update
from nnlib.plots import number

from .._gestures import drag


def distance() -> Explorer:
    def draw(figure: Figure) -> Update:
        ax, side = figure.subplots(1, 2, width_ratios=[1.1, 1])
        surface = plots.Surface(ax, (-5, 5), limits=(-21, 21), level=0, bands=21, resolution=12)
        surface.colorbar("z", ticks=[-20, -10, 0, 10, 20], extend="both")
        ax.set(xlabel="x₁", ylabel="x₂", aspect="equal", xticks=[-4, 0, 4], yticks=[-4, 0, 4])
        arrow = ax.arrow(0, 0, 1, 1, width=0.1, color=plots.HIDDEN, length_includes_head=True)
        arrow_label = ax.text(0, 0, "w", color=plots.HIDDEN, size=15, weight="bold", ha="center")
        (path,) = ax.plot([], [], "--", color=plots.INK, lw=1.8)
        (dot,) = ax.plot([], [], "o", ms=12, color=plots.INPUT, mec="white", mew=2, clip_on=False)
        side.set_axis_off()
        sums = side.text(0.04, 0.5, "", va="center", size=14, linespacing=1.9)

        def update(w1: float, w2: float, b: float, x1: float, x2: float) -> None:
            w, x = np.array([w1, w2]), np.array([x1, x2])
            z, length = b + w @ x, float(np.linalg.norm(w))
            surface.set_values(b + surface.points @ w)
            dot.set_data([x1], [x2])
            for artist in (arrow, arrow_label, path):
                artist.set_visible(bool(length > 0))
            if length == 0:
                sums.set_text(
                    f"With no weights, z = b = {number(b)}\neverywhere. There is no line."
                )
                return
            signed = z / length
            path.set_data(*np.array([x, x - signed * w / length]).T)
            arrow.set_data(dx=w1, dy=w2)
            arrow_label.set_position(w + 0.5 * w / length - [0, 0.25])
            sums.set_text(
                f"length of the arrow:  ‖w‖ = {number(length)}\n"
                f"dashed distance:  d = {number(signed)}\n"
                f"‖w‖ × d = {number(length * signed)}\n"
                f"z = b + w · x = {number(z)}"
            )

        return update

    return Explorer(
        "distance_to_boundary",
        draw,
        {
            "x1": Slider("input x₁", -5, 5, 4),
            "w1": Slider("weight w₁", -4, 4, 1.2),
            "b": Slider("bias b", -6, 6, -2),
            "x2": Slider("input x₂", -5, 5, 2),
            "w2": Slider("weight w₂", -4, 4, 1.6),
        },
        presets={
            "Double w and b": {"w1": 2.4, "w2": 3.2, "b": -4},
            "Flip every sign": {"w1": -1.2, "w2": -1.6, "b": 2},
            "No bias": {"b": 0},
        },
        pointer=drag("Drag the input point.", "x1", "x2"),
        alt="The plane of inputs, split by the line z = 0. The weight arrow is at right angles to "
        "the line, and a dashed segment joins the input point to it.",
    )
