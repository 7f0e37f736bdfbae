"""Dividing rows into those to train on and those to hold back: once, or in k folds."""

import numpy as np

from ._support.checks.arguments import require_count
from .arrays import Array, Seed


def split_rows(
    count: int, share: float, seed: Seed, groups: Array | None = None
) -> tuple[Array, Array]:
    """Row numbers to keep, and a random `share` to hold back, taken evenly from any `groups`."""
    if not 0 < share < 1:
        raise ValueError(f"The share to hold back must lie between 0 and 1; got {share}.")
    if count < 2:
        raise ValueError(f"{count} row(s) cannot be split in two. More rows are needed.")
    order = _shuffled_by_group(count, seed, groups)
    held_count = min(max(round(share * count), 1), count - 1)
    held = np.zeros(count, dtype=bool)
    held[order[((np.arange(held_count) + 0.5) * count / held_count).astype(int)]] = True
    if groups is not None and not np.isin(groups, groups[~held]).all():
        held = _sparing_one_of_each(groups, order, held)
    return np.flatnonzero(~held), np.flatnonzero(held)


def _sparing_one_of_each(groups: Array, order: Array, held: Array) -> Array:
    """Leave every group a row to train on, and hold back others in place of those."""
    ranked = order[np.argsort(held[order], kind="stable")]  # the training rows come first
    spared = ranked[np.unique(groups[ranked], return_index=True)[1]]
    others = ranked[~np.isin(ranked, spared)]
    return np.isin(np.arange(len(held)), others[-held.sum() :] if len(others) else order[:1])


def fold_rows(count: int, folds: int, seed: Seed, groups: Array | None) -> list[Array]:
    """Row numbers, dealt out like cards, so that each fold has its share of any `groups`."""
    if not 2 <= require_count("The number of folds", folds) <= count:
        raise ValueError(f"{count} row(s) cannot make {folds} fold(s). Choose from 2 to {count}.")
    order = _shuffled_by_group(count, seed, groups)
    return [order[first::folds] for first in range(folds)]


def _shuffled_by_group(count: int, seed: Seed, groups: Array | None) -> Array:
    order = np.random.default_rng(seed).permutation(count)
    return order if groups is None else order[np.argsort(groups[order], kind="stable")]
