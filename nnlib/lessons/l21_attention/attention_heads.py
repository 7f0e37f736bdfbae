"""Type some text, point at a character, and see where each head of a transformer looks."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import lru_cache

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nnlib import plots
from nnlib.arrays import Array
from nnlib.explore.engine import Explorer, Slider, Update, Words
from nnlib.plots.sketch import visible

from .._gestures import drag

Maps = Callable[[list[int]], Array]  # from tokens to weights: (blocks, heads, queries, keys)


def attention_heads(maps_of: Maps, vocabulary: Sequence[str], context: int) -> Explorer:
    maps_of, vocabulary = deepcopy(maps_of), list(vocabulary)
    blocks, heads = maps_of([0]).shape[:2]
    names = [f"block {b + 1}, head {h + 1}" for b in range(blocks) for h in range(heads)]

    @lru_cache(1)  # pointing changes only which row is shown
    def read(text: str) -> tuple[list[int], Array]:
        tokens = [vocabulary.index(c) for c in text if c in vocabulary][:context] or [0]
        return tokens, maps_of(tokens).reshape(len(names), len(tokens), len(tokens))

    def draw(figure: Figure) -> Update:
        ax, bottom = figure.subplots(), len(names) - 0.5
        extent = (0.5, context + 0.5, bottom, -0.5)
        shades = plots.Pixels(ax, np.zeros((1, 1)), cmap=plots.SEQUENTIAL, extent=extent)
        ax.set(xlim=(0.4, context + 0.6), ylim=(bottom + 0.05, -1.6), xlabel="position")
        ax.set_xticks([1, *range(4, context + 1, 4)])
        ax.set_yticks(range(len(names)), names)
        ax.hlines(np.arange(blocks) * heads - 0.5, *extent[:2], color=plots.GREY, lw=1)
        figure.colorbar(ScalarMappable(cmap=plots.SEQUENTIAL), ax=ax, label="weight", pad=0.02)
        letters = [ax.text(i + 1, -0.8, "", size=14, ha="center") for i in range(context)]
        frame = Rectangle((0, -1.5), 1, bottom + 1.5, fill=False, ec=plots.OUTPUT, lw=2, zorder=3)
        ax.add_patch(frame)
        headline = figure.suptitle(" ", size=14)

        def update(text: str, position: int) -> None:
            tokens, maps = read(text)
            at = min(position, len(tokens)) - 1
            shown = [visible(vocabulary[token]) for token in tokens]
            shades.set_values(np.pad(maps[:, at], [(0, 0), (0, context - len(tokens))]))
            for i, letter in enumerate(letters):
                letter.set_text(plots.plain(shown[i]) if i < len(shown) else "")
                letter.set_color(plots.INK if i <= at else plots.tint(plots.GREY, 0.5))
            frame.set_x(at + 0.5)
            head, key = np.unravel_index(maps[:, at].argmax(), maps[:, at].shape)
            largest = f"{names[head]} gives {maps[head, at, key]:.2f} to “{shown[key]}”"
            skipped = "  (unknown characters skipped)" if set(text) - set(vocabulary) else ""
            headline.set_text(plots.plain(f"From “{shown[at]}”, {largest}{skipped}"))

        return update

    return Explorer(
        "attention_heads",
        draw,
        {
            "text": Words("text", "If music be the food of love"),
            "position": Slider("position", 1, context, 23, 1),
        },
        pointer=drag("Point at a character.", "position", digits=0),
        size=(9, 3.9),
        alt="A line of text above a row of shading for each head. From the framed character, the "
        "heads put most of their weight on the few characters before it, and none on later ones.",
    )
