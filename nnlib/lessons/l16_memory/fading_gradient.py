"""The gradient's journey back through one recurrent unit: a factor a step, and their product."""

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.explore.engine import Explorer, Slider, Update
from nnlib.plots import number
from nnlib.recurrent import Recurrent

from ._sequence import LONGEST

TICKS = {-12: "10⁻¹²", -8: "10⁻⁸", -4: "10⁻⁴", 0: "1", 4: "10⁴"}


def fading_gradient() -> Explorer:
    cell = Recurrent(LONGEST + 1, 1, 1)
    cell.weights[:] = 1

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, sharex=True)
        left.set(xlim=(0, LONGEST + 2), xlabel="step t", xticks=[1, 10, 20, 30, 40])
        left.set(ylim=(-1.1, 2.1), ylabel="value", title="forward: the state, and each factor")
        right.set(ylim=(-14, 6), xlabel="step t", ylabel="∂(last h) / ∂(h at step t)")
        right.set_title("←  backward: their product")
        right.set_yticks(list(TICKS), list(TICKS.values()))
        for ax, level in [(left, 1), (right, 0)]:
            ax.axhline(level, color=plots.GREY, ls="--", lw=1.2)
        (state_line,) = left.plot([], [], color=plots.HIDDEN, label="state h")
        (factor_line,) = left.plot([], [], "o", color=plots.OUTPUT, ms=4, label="factor u (1 − h²)")
        left.legend(loc="lower center", ncols=2, columnspacing=1, handletextpad=0.4)
        (product_line,) = right.plot([], [], "o-", color=plots.OUTPUT, ms=4)
        formula = figure.suptitle(" ", size=14)

        def update(u: float, delay: int, first: float) -> None:
            cell.recurrent_weights[:] = u
            h = cell.states(np.r_[first, np.zeros(delay)].reshape(1, -1, 1)).ravel()
            factors = u * (1 - h[1:] ** 2)
            products = np.r_[np.cumprod(factors[::-1])[::-1], 1]
            t = np.arange(1, delay + 2)
            state_line.set_data(t, h)
            factor_line.set_data(t[1:], factors)
            product_line.set_data(t, np.log10(products))
            shown = [number(factor) for factor in factors]
            shown = shown if delay <= 4 else [*shown[:3], "…", shown[-1]]
            formula.set_text(
                f"gradient that reaches step 1:  {' × '.join(shown)} = {products[0]:.2g}"
            )

        return update

    return Explorer(
        "fading_gradient",
        draw,
        {
            "u": Slider("recurrent u", 0.1, 2, 0.7, 0.05),
            "delay": Slider("delay", 1, LONGEST, 30, 1),
            "first": Slider("first input", 0, 1, 1),
        },
        presets={
            "u = 1": {"u": 1},
            "u = 1.5": {"u": 1.5},
            "u = 1.5, with no input": {"u": 1.5, "first": 0},
        },
        alt="Each step back multiplies the gradient by a factor below one. On a logarithmic scale "
        "the product falls in a nearly straight line from the last step back to the first.",
    )
