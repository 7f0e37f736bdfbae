"""Noise carried onto the data, one step of the sampling loop at a time."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Play, Slider, Update, Values

from .drawings import plane

Velocity = Callable[[Array, float], Array]
Sampler = Callable[[Velocity, Array, int], Sequence[Array]]

TICKS = 20  # places on the time slider; each count of steps divides it
COUNTS = [1, 2, 5, 20]
TRAILS = 25
GRID = np.array([(a, b) for a in np.linspace(-2.4, 2.4, 13) for b in np.linspace(-2.4, 2.4, 13)])


def flow_steps(generate: Sampler, velocity: Velocity, noise: Array, data: Array) -> Explorer:
    """`generate(velocity, noise, steps)` lists the points at the start and after each step."""
    paths = {count: np.array(generate(velocity, noise.copy(), count)) for count in COUNTS}
    fields = [np.array(velocity(GRID, tick / TICKS)) for tick in range(TICKS)]
    data = data.copy()

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        for ax in (left, right):
            plane(ax)
            ax.plot(*data.T, ".", color=plots.tint(plots.GREY, 0.35), ms=6, zorder=0)
        arrows = left.quiver(*GRID.T, *fields[0].T, color=plots.HIDDEN, width=0.005, scale=45)
        (dots,) = right.plot([], [], ".", color=plots.POSITIVE, ms=5)
        (trails,) = right.plot([], [], color=plots.INK, lw=0.8)
        right.plot(*paths[1][0, :TRAILS].T, "o", color=plots.INK, mfc="white", ms=5)

        def update(t: float, steps: int) -> None:
            tick, each, path = round(t * TICKS), TICKS // steps, paths[steps]
            step = max(tick - 1, 0) // each  # the one under way, or just finished
            now = path[step] + (tick / each - step) * (path[step + 1] - path[step])
            so_far = np.stack([*path[: step + 1], now, now * np.nan], axis=1)  # NaN ends each trail
            arrows.set_UVC(*fields[step * each].T)
            dots.set_data(*now.T)
            trails.set_data(*so_far[:TRAILS].reshape(-1, 2).T)
            left.set_title(f"velocities for step {step + 1} of {steps}")
            right.set_title(f"the points at t = {t:.2f}")

        return update

    def next_step(values: Values) -> Values:
        each = TICKS // values["steps"]
        return {"t": (round(values["t"] * TICKS) // each + 1) * each / TICKS}

    return Explorer(
        "flow_steps",
        draw,
        {
            "t": Slider("time t", 0, 1, 1, 1 / TICKS),
            "steps": Choice("steps", COUNTS, TICKS, slide=True),
        },
        presets={"Pure noise": {"t": 0}, "One step": {"steps": 1}, "Two steps": {"steps": 2}},
        buttons={"Next step": next_step},
        play=Play(lambda now: {"t": now["t"] + 1 / TICKS}, 6, lambda now: now["t"] >= 1, {"t": 0}),
        size=(9, 4.4),
        alt="On the left, arrows show the network's velocities round two grey moons. On the right, "
        "points that began as a round cloud of noise have followed curved trails onto the moons.",
    )
