"""Exercises of lesson 14: interpretability."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises import Matches, Mistake
from nnlib.exercises.cases import numbers, sizes

Score = Callable[[Array], float]
Orders = Sequence[Sequence[int]]


def f(scan: Array) -> float:
    """A score in which pixels matter together, and which tells rows from columns."""
    return float(scan[0, 0] * scan[-1, -1] + 2 * scan[0, -1] + scan.sum())


def occlusion(score: Score, scan: Array, baseline: Array, size: int, fresh: bool = True) -> Array:
    credit, covered = np.zeros((len(scan) // size,) * 2), scan.copy()
    for row, column in np.ndindex(credit.shape):
        patch = slice(row * size, (row + 1) * size), slice(column * size, (column + 1) * size)
        covered = scan.copy() if fresh else covered
        covered[patch] = baseline[patch]
        credit[row, column] = score(scan) - score(covered)
    return credit


def shapley(
    score: Score, scan: Array, baseline: Array, parts: Array, orders: Orders, slip: str = ""
) -> Array:
    credit, shown = np.zeros(len(orders[0])), baseline.copy()
    for order in orders:
        shown = shown if slip == "no restart" else baseline.copy()
        for place, part in enumerate(order):
            before = score(baseline if slip == "from the baseline" else shown)
            shown[parts == part] = scan[parts == part]
            credit[place if slip == "by place" else part] += score(shown) - before
    return credit / len(orders)


def correlations(maps: Sequence[Array], others: Sequence[Array]) -> Array:
    pairs = zip(maps, others, strict=True)
    return np.array([np.corrcoef(np.ravel(a), np.ravel(b))[0, 1] for a, b in pairs])


def likeness(maps: Sequence[Array], others: Sequence[Array]) -> float:
    return float(np.abs(correlations(maps, others)).mean())


def _occlusion_case(rng: np.random.Generator) -> tuple[Score, Array, Array, int]:
    size = int(rng.integers(1, 5))
    width = size * int(rng.integers(1, 6))
    scan, baseline = rng.random((2, width, width)).round(2)
    return f, scan, baseline, size


def _shapley_case(rng: np.random.Generator) -> tuple[Score, Array, Array, Array, Orders]:
    count, width = int(rng.integers(2, 8)), int(rng.integers(3, 7))
    scan, baseline = rng.random((2, width, width)).round(2)
    orders = [rng.permutation(count).tolist() for _ in range(rng.integers(1, 5))]
    return f, scan, baseline, rng.permutation(width**2).reshape(width, width) % count, orders


def _maps(rng: np.random.Generator) -> tuple[list[Array], list[Array]]:
    pairs, height, width = sizes(rng, 3)
    maps, others = numbers(rng, 2, pairs, height + 1, width + 1)
    return list(maps), list(others)


SCAN, MAP = np.array([[3.0, 2], [5, 4]]), np.array([[1.0, 0], [2, 5]])

EXERCISES = {
    "occlusion": Matches(
        occlusion,
        [(f, SCAN, np.ones((2, 2)), 1), (f, np.arange(2.0, 18).reshape(4, 4), np.eye(4), 2)],
        [
            Mistake(
                lambda *case: -occlusion(*case),
                "The sign is backwards: a patch that raises the score should get positive credit.",
            ),
            Mistake(
                lambda score, scan, baseline, size: occlusion(score, scan, 0 * baseline, size),
                "Cover the patch with the same patch of the baseline, which need not be zero.",
            ),
            Mistake(
                partial(occlusion, fresh=False),
                "The earlier patches are still covered. Take a fresh copy for each patch.",
            ),
            Mistake(
                lambda *case: 0 * occlusion(*case),
                "Did you change the scan itself? Cover a copy, so that f(scan) sees the original.",
            ),
            Mistake(lambda *case: occlusion(*case).T, "Rows and columns have changed places."),
        ],
        "It never looks inside f, so it works on any model at all.",
        draw=_occlusion_case,
        reused=True,
    ),
    "likeness": Matches(
        likeness,
        [([MAP, MAP], [2 * MAP, -MAP]), ([MAP, MAP - 2, SCAN], [-SCAN, SCAN, MAP.T])],
        [
            Mistake(
                lambda *case: abs(correlations(*case).mean()),
                "The bug is still there: a correlation of 1 and one of −1 cancel.",
            ),
            Mistake(
                lambda *case: correlations(*case).mean(),
                "Without abs, opposite signs still cancel. It is needed, but somewhere else.",
            ),
            Mistake(
                lambda maps, others: correlations(np.abs(maps), np.abs(others)).mean(),
                "Leave the maps as they are. It is each correlation whose sign should go.",
            ),
            Mistake(
                lambda *case: np.mean(correlations(*case) ** 2),
                "Squaring drops the sign, but it also turns 0.5 into 0.25. Keep each one's size.",
            ),
        ],
        "A map with its colours swapped now counts as the same picture.",
        draw=_maps,
    ),
    "shapley": Matches(
        shapley,
        [(f, SCAN, np.ones((2, 2)), np.array([[0, 0], [1, 1]]), [[0, 1], [1, 0]])],
        [
            Mistake(
                partial(shapley, slip="from the baseline"),
                "A gain is measured from the score just before that part, not from the baseline.",
            ),
            Mistake(
                partial(shapley, slip="no restart"),
                "Begin each order from a fresh copy of the baseline.",
            ),
            Mistake(
                partial(shapley, slip="by place"),
                "Add each gain to the entry for its part, not for its place in the order.",
            ),
            Mistake(
                lambda *case: shapley(*case) * len(case[-1]),
                "Those are the totals. Divide by the number of orders.",
            ),
        ],
        "Give it all the orders for exact values, or a random few for an estimate.",
        draw=_shapley_case,
        reused=True,
    ),
}
