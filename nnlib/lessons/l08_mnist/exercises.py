"""Exercises of lesson 08: reading handwritten digits."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises import Judged, Matches, Mistake, Tested
from nnlib.exercises.cases import sizes

from ..digit_reader import Layers, backward, descend, start, train
from ..digit_reader_checks import (
    ALL_ALIKE,
    NOT_SHUFFLED,
    UNCHANGED,
    UPHILL,
    InOrder,
    judge_start,
    judge_training,
)

FAULTY_STEPS: dict[str, Callable] = {
    "In backward, multiply by ReLU's slope on the way back.": partial(
        descend, backward=partial(backward, slope=np.ones_like)
    ),
    "In backward, divide the first delta by the number of examples.": partial(
        descend, backward=partial(backward, count=lambda Y: 1)
    ),
    "The biases never change. Update b as well as W.": partial(
        descend, backward=lambda *given: [(dW, 0) for dW, _ in backward(*given)]
    ),
}
CURES = {  # run: (its cure, the sign of that)
    "A": ("lower the rate", "A's cost leapt far above where it began. What makes a cost rise?"),
    "B": ("more data", "B fits its training images perfectly, and fails only on new ones."),
    "C": ("a larger network", "C cannot fit even the images that it trains on."),
}


def judge_program(answer: Any, rng: np.random.Generator) -> str | None:
    their_start, their_train = answer

    def run(layers: Layers, *rest: Any) -> Any:
        """Their `train` gets layers in the form that their `start` makes: pairs, or lists."""
        form = type(their_start([2, 3], np.random.default_rng(0))[0])
        return their_train([form(layer) for layer in layers], *rest, may_change=1)

    hidden = sizes(rng, int(rng.integers(1, 4)), least=80)  # so wide that some unit is on
    return judge_start(their_start, rng) or judge_training(run, hidden, rng, FAULTY_STEPS)


def judge_cures(answer: Any) -> str | None:
    for given, (cure, sign) in zip(answer, CURES.values(), strict=True):
        if given not in [cure for cure, _ in CURES.values()]:
            return 'Write "lower the rate", "a larger network" or "more data" for each.'
        if given != cure:
            return sign
    return None


def confusions(labels: Array, guesses: Array) -> Array:
    return np.bincount(10 * labels + guesses, minlength=100).reshape(10, 10)


EXERCISES = {
    "program": Tested(
        judge_program,
        [
            Mistake((lambda *given: [(0 * W, b) for W, b in start(*given)], train), ALL_ALIKE),
            Mistake((start, lambda layers, *rest: layers), UNCHANGED),
            Mistake(
                (start, partial(train, step=lambda ls, X, Y, r: descend(ls, X, Y, -r))), UPHILL
            ),
            Mistake(
                (start, lambda ls, X, Y, r, n, rng: train(ls, X, Y, r, n, InOrder())), NOT_SHUFFLED
            ),
            *(Mistake((start, partial(train, step=f)), hint) for hint, f in FAULTY_STEPS.items()),
        ],
        "You have written a neural network from nothing.",
        reference=(start, train),
    ),
    "cures": Judged(
        judge_cures,
        [
            Mistake(("more data", "more data", "a larger network"), CURES["A"][1]),
            Mistake(("lower the rate", "a larger network", "more data"), CURES["B"][1]),
        ],
        "Comparing the two scores tells you which kind of trouble you have.",
    ),
    "confusions": Matches(
        confusions,
        [(np.array([4, 4, 4, 7]), np.array([9, 9, 4, 7]))],
        [
            Mistake(lambda y, g: confusions(g, y), "The true digit chooses the row."),
            Mistake(
                lambda y, g: confusions(y, g) > 0, "Add 1 each time. A pair can come up twice."
            ),
        ],
        "One table shows every kind of mistake.",
        draw=lambda rng: tuple(rng.integers(0, rng.integers(2, 11), (2, rng.integers(1, 60)))),
    ),
}
