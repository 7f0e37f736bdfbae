"""Two pieces of advice for one applicant, and whether each would end in repayment."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Explorer, Update
from nnlib.network import Network
from nnlib.preprocessing import Scaling

from .loan_map import APPROVAL, CONTROLS, POINTER, LoanMap

LOOKS = [(plots.OUTPUT, "X", "✖"), (plots.HIDDEN, "D", "◆")]


def advice(
    bank: Network,
    scaling: Scaling,
    x: Array,
    y: Array,
    methods: Mapping[str, Callable[[Array], Array]],
    repays: Callable[[Array], Array],
) -> Explorer:
    """Each of the two `methods` advises one standardised row. `repays` takes rows in real units."""
    bank, methods = bank.copy(), dict(methods)

    def describe(start: Array, end: Array) -> str:
        if bank(start)[0] >= APPROVAL:
            return "approved already"
        if bank(end)[0] < APPROVAL:
            return "no advice found"
        person = scaling.undo(end)
        _, income, saving = person
        return (
            f"earn {income:.1f}, save {saving:.1f}, live on {income - saving:.1f}\n"
            f"distance {np.linalg.norm(end - start):.2f}\n"
            f"approved, and {'repays' if repays(person[None])[0] else 'does not repay'}"
        )

    def draw(figure: Figure) -> Update:
        ax, side = figure.subplots(1, 2, width_ratios=[1.15, 1])
        chart = LoanMap(ax, bank, scaling, x, y)
        chart.show_essentials()
        paths, dot = [chart.route(color, marker) for color, marker, _ in LOOKS], chart.applicant()
        side.set_axis_off()
        reports = [
            side.text(0, top, "", size=13.5, va="top", linespacing=1.3, color=color)
            for top, (color, _, _) in zip([1, 0.42], LOOKS, strict=True)
        ]

        def update(age: int, income: int, saving: int) -> None:
            start = scaling.apply(np.array([age, income, saving], dtype=float))
            chart.show(age)
            dot.set_data([income], [saving])
            for i, (name, method) in enumerate(methods.items()):
                end = method(start.copy()) if bank(start)[0] < APPROVAL else start
                paths[i].set_data(*scaling.undo(np.array([start, end]))[:, 1:].T)
                reports[i].set_text(f"{LOOKS[i][2]} {name}\n{describe(start, end)}")

        return update

    return Explorer(
        "advice",
        draw,
        CONTROLS,
        presets={
            "A near miss": {"income": 40, "saving": 13},
            "Older": {"age": 60},
        },
        pointer=POINTER,
        size=(9, 3.3),
        alt="One refused applicant. The nearest approved point lies in empty space above the band "
        "of customers, and does not repay. The autoencoder's advice lies on the band, and repays.",
    )
