"""The examples for one training run: checked, scaled, and with the validation rows set aside."""

import warnings
import zlib
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from nnlib._support.data.encoding import Encoding
from nnlib._support.data.labels import class_numbers
from nnlib.arrays import Array, Seed
from nnlib.splitting import split_rows

from .history import TrainingWarning

Validation = tuple[ArrayLike, ArrayLike] | float | None


class TrainingData:
    """Arrays of `inputs` and `targets`, the `rows` of them to train on, and a `validation` pair.

    `encoding` is what the network will remember of this data, once training has begun.
    """

    def __init__(
        self,
        before: Encoding,
        x: ArrayLike,
        y: ArrayLike,
        validation: Validation,
        standardize: bool,
        rng: np.random.Generator,
    ) -> None:
        encoding, inputs, targets = before.learn(x, y)
        rows, held_out, seen = np.arange(len(inputs)), None, None
        if isinstance(validation, int | float | np.floating):
            groups = class_numbers(targets) if encoding.chooses_one_class else None
            hashes = _row_hashes(encoding.scaled(inputs, None))
            past = before.seen if before.runs else hashes[:0]
            rows, held = _split_unseen(hashes, past, float(validation), rng, groups)
            held_out = inputs[held], targets[held]
            seen = None if past is None else np.union1d(past, hashes[rows])
        elif validation is not None:
            try:
                validation_x, validation_y = validation
                held_out = encoding.raw_examples(validation_x, validation_y)[1:]
            except (TypeError, ValueError) as error:
                message = f"validation must be a share of the rows, or a pair (x, y). {error}"
                raise ValueError(message) from None
        if standardize:
            encoding = encoding.standardized(inputs[rows], targets[rows])
        self.encoding = replace(encoding, scale_is_fixed=True, seen=seen, runs=before.runs + 1)
        self.rows, (self.inputs, self.targets) = rows, encoding.scaled_pair(inputs, targets)
        self.validation = held_out and encoding.scaled_pair(*held_out)

    def take(self, rows: Array) -> tuple[Array, Array]:
        return self.inputs.take(rows, axis=0), self.targets.take(rows, axis=0)


def generator_for(seed: Seed, earlier_runs: int) -> np.random.Generator:
    """With the same seed, a network's second run must still not repeat its first's shuffles."""
    rng = np.random.default_rng(seed)
    if rng is seed or not earlier_runs:
        return rng
    return np.random.default_rng([int(rng.integers(2**63)), earlier_runs])


def _row_hashes(batch: Array) -> Array:
    """A number for each row that depends on what it holds, and not on where it stands."""
    sums = np.array([zlib.crc32(row.data) for row in batch.reshape(len(batch), -1)], np.int64)
    order = np.argsort(sums, kind="stable")
    earlier_copies = np.arange(len(sums)) - np.searchsorted(sums[order], sums[order])
    sums[order] += earlier_copies << 32
    return sums


def _split_unseen(
    hashes: Array, seen: Array | None, share: float, seed: Seed, groups: Array | None
) -> tuple[Array, Array]:
    """Like `split_rows`, but hold back no row whose hash has been `seen` in earlier training."""
    kept, held = split_rows(len(hashes), share, seed, groups)
    fresh = np.flatnonzero(~np.isin(hashes, hashes if seen is None else seen))
    if len(fresh) == 0:
        warnings.warn(
            "This network has been trained before, perhaps on the rows now held back, so its "
            "validation scores may flatter it. Give validation=(x, y) with rows it has never seen.",
            TrainingWarning,
            stacklevel=2,
        )
    elif len(fresh) < len(hashes):
        if len(fresh) > len(held):
            kinds = None if groups is None else groups[fresh]
            fresh = fresh[split_rows(len(fresh), len(held) / len(fresh), seed, kinds)[1]]
        kept, held = np.setdiff1d(np.arange(len(hashes)), fresh), fresh
    return kept, held
