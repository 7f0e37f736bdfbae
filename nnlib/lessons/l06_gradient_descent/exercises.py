"""Exercises of lesson 06: gradient descent."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises import Judged, Matches, Mistake, Tested
from nnlib.exercises.cases import sizes

from .. import digit_reader
from ..digit_reader import example, forward, train
from ..digit_reader_checks import NOT_SHUFFLED, OTHER_BATCHES, UPHILL, InOrder, judge_training

CURVES = {  # curve: (its rate, the sign of that)
    "A": ("too low", "A falls smoothly, but is still far from level when time runs out."),
    "B": ("too high", "B does far worse than the shrug that it started from."),
    "C": ("about right", "C falls quickly, and ends lowest of the three."),
}


def gradient(W: Array, b: Array, X: Array, Y: Array, **slips: Any) -> tuple[Array, Array]:
    return digit_reader.backward([(W, b)], forward([(W, b)], X), Y, **slips)[0]


def sgd(W: Array, b: Array, X: Array, Y: Array, rates: list[float], size: int, rng: Any) -> Any:
    return train([(W.copy(), b.copy())], X, Y, rates, size, rng)[0]


def judge_sgd(answer: Callable, rng: np.random.Generator) -> str | None:
    return judge_training(lambda layers, *rest: [answer(*layers[0], *rest, may_change=2)], [], rng)


def judge_curves(answer: Any) -> str | None:
    for given, (rate, sign) in zip(answer, CURVES.values(), strict=True):
        if given not in [rate for rate, _ in CURVES.values()]:
            return 'Write "too low", "too high" or "about right" for each.'
        if given != rate:
            return sign
    return None


def _case(rng: np.random.Generator, shape: Any = None) -> tuple[Array, ...]:
    rows, inputs, classes = shape or sizes(rng, 3)
    [layer], X, Y = example([inputs, classes], rows, rng)
    return *layer, X, Y


EXERCISES = {
    "gradient": Matches(
        gradient,
        [_case(np.random.default_rng(0), (4, 2, 3))],
        [
            Mistake(
                partial(gradient, count=lambda Y: 1),
                "The cost is a mean, so divide by the number of examples.",
            ),
            Mistake(
                lambda *case: [-part for part in gradient(*case)],
                "The sign is wrong: the slope is P − Y, what it said minus what it should have.",
            ),
            Mistake(
                partial(gradient, total=np.mean),
                "You have divided db by the number of examples twice.",
            ),
        ],
        "Two lines give the slopes for all 7,850 parameters.",
        draw=_case,
        reused=True,
    ),
    "sgd": Tested(
        judge_sgd,
        [
            Mistake(
                lambda W, b, X, Y, rates, size, rng: sgd(W, b, X, Y, rates, size, InOrder()),
                NOT_SHUFFLED,
            ),
            Mistake(
                lambda W, b, X, Y, rates, *rest: sgd(W, b, X, Y, [-r for r in rates], *rest), UPHILL
            ),
            Mistake(
                lambda W, b, X, Y, rates, size, rng: sgd(W, b, X, Y, rates, len(X), rng),
                OTHER_BATCHES,
            ),
        ],
        "Every network in this course is trained by that loop.",
        reference=sgd,
    ),
    "curves": Judged(
        judge_curves,
        [
            Mistake(("about right", "too high", "too low"), CURVES["A"][1]),
            Mistake(("too low", "too low", "about right"), CURVES["B"][1]),
        ],
        "A smooth, slow fall is as much a fault as a wild one.",
    ),
}
