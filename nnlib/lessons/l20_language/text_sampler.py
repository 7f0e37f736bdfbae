"""Type a prompt, and a language model continues it at the temperature that you choose."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from textwrap import wrap

import numpy as np
from matplotlib.figure import Figure

from nnlib import plots
from nnlib.activations import softmax
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Explorer, Slider, Stored, Update, Words
from nnlib.plots.sketch import visible

Model = Callable[[list[int]], Array]
BARS, LENGTH = 8, 120
COLUMNS, LINES = 40, 9  # of the page of text
LONGEST_PROMPT = 32  # short enough for the first line of the page


def known_tokens(typed: str, vocabulary: Sequence[str]) -> list[int]:
    """The tokens of the end of some typed text, without any that the vocabulary lacks."""
    return [vocabulary.index(c) for c in typed if c in vocabulary][-LONGEST_PROMPT:]


def page(text: str) -> str:
    lines = [part for line in text.split("\n") for part in wrap(line, COLUMNS) or [""]]
    return "\n".join(lines[:LINES])


def text_sampler(
    models: Mapping[str, Model], vocabulary: Sequence[str], generate: Callable, seed: int = 0
) -> Explorer:
    """Each model turns a list of tokens into logits, and `generate` is the lesson's sampler."""
    models, vocabulary = deepcopy(dict(models)), list(vocabulary)

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.25])
        left.set(xlim=(-0.6, BARS - 0.4), ylim=(0, 1.3), xticks=[], yticks=[0, 0.5, 1])
        left.set_ylabel("probability")
        left.set_xlabel("the likeliest next characters", labelpad=24)
        bars = left.bar(range(BARS), 0, color=plots.OUTPUT, label="at this temperature")
        (untempered,) = left.plot(
            [], [], "_", color=plots.INK, ms=24, mew=2, label="at temperature 1"
        )
        left.legend(loc="upper right", borderaxespad=0)
        names = [left.text(i, -0.11, "", size=14, ha="center") for i in range(BARS)]
        right.set_axis_off()
        look = {"family": "DejaVu Sans Mono", "va": "top", "in_layout": False, "size": 13}
        opening = right.text(0, 0.95, "", color=plots.INPUT, weight="bold", **look)
        written = right.text(0, 0.95, "", **look)
        headline = figure.suptitle(" ", size=14)

        def update(prompt: str, temperature: float, model: str, attempt: int) -> None:
            tokens = known_tokens(prompt, vocabulary) or [0]  # token 0 starts a new line
            logits = models[model](tokens)
            top = np.argsort(-logits, kind="stable")[:BARS]
            p = softmax(logits / temperature)
            for bar, name, token in zip(bars, names, top, strict=True):
                bar.set_height(p[token])
                name.set_text(plots.plain(visible(vocabulary[token])))
            untempered.set_data(range(BARS), softmax(logits)[top])
            rng = np.random.default_rng([seed, attempt])
            drawn = generate(models[model], tokens, LENGTH, temperature, rng)
            text, split = page("".join(vocabulary[t] for t in drawn)), len(tokens)
            # A matplotlib Text has one colour, so the prompt is a second Text laid over blanks.
            opening.set_text(plots.plain(text[:split]))
            written.set_text(plots.plain(re.sub(r"\S", " ", text[:split]) + text[split:]))
            skipped = "  (unknown characters skipped)" if set(prompt) - set(vocabulary) else ""
            first = f"“{visible(vocabulary[top[0]])}” has probability {p[top[0]]:.2f}"
            headline.set_text(plots.plain(f"At temperature {temperature:.1f}, {first}{skipped}"))

        return update

    return Explorer(
        "text_sampler",
        draw,
        {
            "prompt": Words("prompt", "I pray you, good m"),
            "temperature": Slider("temperature", 0.1, 2.5, 0.7),
            "model": Choice("model", list(models)),
            "attempt": Stored("attempt", 0),
        },
        presets={"Cold": {"temperature": 0.1}, "Hot": {"temperature": 2.5}},
        buttons={"Draw again": lambda now: {"attempt": now["attempt"] + 1}},
        alt="Bars give the probabilities of the eight likeliest characters after a prompt. Beside "
        "them are a few lines that the model has written, mostly in English words.",
    )
