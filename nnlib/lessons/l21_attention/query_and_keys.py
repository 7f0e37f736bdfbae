"""Drag a query among three keys, and see how their values are blended."""

from matplotlib.figure import Figure

from nnlib import plots
from nnlib.explore.engine import Explorer, Slider, Update
from nnlib.plots import number

from .._gestures import drag
from ._shop import KEYS, NAMES, PRICES, weights_for

COLORS = (plots.NEGATIVE, plots.POSITIVE, plots.HIDDEN)
REACH = 3


def query_and_keys() -> Explorer:
    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.5])
        edges = (-REACH - 0.4, REACH + 0.4)
        left.set(xlim=edges, ylim=edges, xlabel="sweet", ylabel="juicy", aspect="equal")
        left.grid()
        for name, key, color in zip(NAMES, KEYS, COLORS, strict=True):
            left.plot([0, key[0]], [0, key[1]], "o-", color=color, markevery=[1], ms=8)
            height = key[1] + (0.5 if key[1] > 0 else -0.6)
            left.text(key[0], height, name, color=color, ha="center", va="center")
        (query,) = left.plot([], [], "*-", color=plots.INK, markevery=[1], ms=16)
        tag = left.text(0, 0, "query", ha="center", in_layout=False)
        right.set(ylim=(0, 1.3), yticks=[0, 0.5, 1], ylabel="attention weight")
        labels = [f"{name}\nvalue {price:g}" for name, price in zip(NAMES, PRICES, strict=True)]
        bars = right.bar(labels, 0, color=COLORS, width=0.6)
        scores = [right.text(i, 1.18, "", ha="center") for i in range(len(NAMES))]
        formula = figure.suptitle(" ", size=14)

        def update(sweet: float, juicy: float) -> None:
            weights = weights_for([sweet, juicy])
            query.set_data([0, sweet], [0, juicy])
            tag.set_position((sweet, juicy + 0.4))
            for bar, text, key, weight in zip(bars, scores, KEYS, weights, strict=True):
                bar.set_height(weight)
                text.set_text(f"score {number(key @ [sweet, juicy], 1)}")
            terms = " + ".join(f"{w:.3f} × {v:g}" for w, v in zip(weights, PRICES, strict=True))
            formula.set_text(f"answer = {terms} = {weights @ PRICES:.1f}")

        return update

    return Explorer(
        "query_and_keys",
        draw,
        {
            "sweet": Slider("query: sweet", -REACH, REACH, 1),
            "juicy": Slider("query: juicy", -REACH, REACH, 0.5),
        },
        presets={
            "Three times as long": {"sweet": 3, "juicy": 1.5},
            "A query of zeros": {"sweet": 0, "juicy": 0},
        },
        pointer=drag("Drag the query.", "sweet", "juicy"),
        size=(9, 3.8),
        alt="A query points between the keys of a banana and a tomato, nearer the banana's. Bars "
        "show that the banana gets most of the weight, the tomato some, and the potato hardly any.",
    )
