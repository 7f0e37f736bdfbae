"""An illustration, not data: a person who sometimes gives way to a fallible model."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Explorer, Slider, Update

ROWS, COLUMNS = 16, 25
OUTCOMES = {  # (right alone, right with advice): name, marker, colour
    (True, True): ("right anyway", "o", plots.FAINT),
    (False, False): ("wrong anyway", "s", plots.GREY),
    (False, True): ("rescued", "P", plots.POSITIVE),
    (True, False): ("misled", "X", plots.NEGATIVE),
}


def reliance(simulate: Callable[..., tuple[Array, Array]]) -> Explorer:
    """`simulate(h, m, r_good, r_bad, cases)` says which cases go right alone, and with advice."""
    down, across = np.indices((ROWS, COLUMNS)).reshape(2, -1)

    def draw(figure: Figure) -> Update:
        grid, chart = figure.subplots(1, 2)
        dots = {
            outcome: grid.plot([], [], marker, color=color, ms=8, mew=0, label=name)[0]
            for outcome, (name, marker, color) in OUTCOMES.items()
        }
        grid.set(xlim=(-1, COLUMNS), ylim=(-1, ROWS), title=f"{ROWS * COLUMNS} simulated cases")
        grid.set_axis_off()
        figure.legend(loc="outside lower left", ncols=4, handletextpad=0, columnspacing=0.6)
        bars = chart.bar(["model right", "model wrong", "all cases"], [0, 0, 0], width=0.6)
        alone = chart.axhline(0, color=plots.INK, ls="--", lw=1.6)
        chart.set(ylim=(0, 100), ylabel="right with advice, %", title="dashed: the person alone")
        formula = figure.suptitle(" ", size=14)

        def update(h: float, m: float, r_good: float, r_bad: float) -> None:
            before, after = simulate(h, m, r_good, r_bad, ROWS * COLUMNS)
            for (was, now), line in dots.items():
                cases = (before == was) & (after == now)
                line.set_data(across[cases], down[cases])
            rescued, misled = (1 - h) * m * r_good, h * (1 - m) * r_bad
            team = h + rescued - misled
            for bar, share in zip(bars, [h + (1 - h) * r_good, h * (1 - r_bad), team], strict=True):
                bar.set(height=100 * share, color=plots.sign_color(round(share - h, 9)))
            alone.set_ydata([100 * h] * 2)
            formula.set_text(
                f"{h:.0%} alone + {rescued:.1%} rescued − {misled:.1%} misled = {team:.1%}"
            )

        return update

    return Explorer(
        "reliance",
        draw,
        {
            "h": Slider("person is right", 0.5, 1, 0.8, 0.05),
            "r_good": Slider("takes good advice", 0, 1, 0.5, 0.05),
            "m": Slider("model is right", 0.5, 1, 0.8, 0.05),
            "r_bad": Slider("takes bad advice", 0, 1, 0.5, 0.05),
        },
        presets={
            "Takes most advice": {"r_good": 0.9, "r_bad": 0.9},
            "Takes mostly good advice": {"r_good": 0.9, "r_bad": 0.1},
        },
        size=(9, 3.4),
        alt="Simulated cases, some rescued by advice and about as many misled. Bars show accuracy "
        "rising when the model is right, falling when it is wrong, and unchanged overall.",
    )
