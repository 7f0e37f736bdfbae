"""Noticing that training has diverged, and putting back the last good weights."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np

from nnlib._support.checks.loss_functions import Cost
from nnlib.arrays import Array, evenly_spaced

from .diagnosis import constant_logits, diagnose, is_unscaled
from .history import History, TrainingDiverged
from .training_data import TrainingData

EXPLOSION = 1e12  # a loss this many times that of the first weights will not recover
BAD_ENDING = 1e4  # the same limit at the end of a run, when there is no time left to recover
SAMPLE = 64  # training rows on which the result is judged


class DivergenceGuard:
    """Each check raises TrainingDiverged if it fails. It changes nothing in a healthy run.

    `score(network, cost, inputs, targets)` gives the network's loss and accuracy.
    """

    def __init__(
        self,
        network: Any,
        data: TrainingData,
        cost: Cost,
        score: Callable[..., Any],
        history: History,
    ) -> None:
        self.network, self.data, self.cost, self.history = network, data, cost, history
        self.score = partial(score, network, cost)
        self.first_weights = self.safe_weights = self.epoch_start = network.flat.copy()
        self.lowest_loss = self.limit = math.inf
        self.rate = 0.0

    def __enter__(self) -> Self:
        self.encoding_before, self.network.encoding = self.network.encoding, self.data.encoding
        return self

    def __exit__(self, error: Any, *details: Any) -> None:
        """After a run that failed before changing a weight, the next may use other labels."""
        failed = error and error is not GeneratorExit
        if failed and np.array_equal(self.network.flat, self.first_weights):
            self.network.encoding = self.encoding_before

    def check_step(self, loss: float, inputs: Array, targets: Array, rate: float) -> None:
        self.rate = rate
        if self.history.steps == 1:
            self.limit = EXPLOSION * (abs(loss) + 1)
        if not loss < self.limit:  # unless this batch simply holds an extreme example
            self.limit = EXPLOSION * (self._first_loss(inputs, targets) + 1)
            if not loss < self.limit:
                raise self._diverged()

    def check_epoch(self, loss: float) -> None:
        if not np.isfinite(self.network.flat).all():
            raise self._diverged()
        if loss < self.lowest_loss:
            # The weights that began this epoch: its last step may be the one that went wrong.
            self.lowest_loss, self.safe_weights = loss, self.epoch_start
        self.epoch_start = self.network.flat.copy()

    def check_result(self) -> None:
        """Also sets `history.problem`, if the network has learnt little and the cause is clear."""
        sample = _, targets = self._sample()
        loss = self.score(*sample).loss
        if not loss < BAD_ENDING and not loss < BAD_ENDING * (self._first_loss(*sample) + 1):
            raise self._diverged()
        if self.rate > 0 and self.history.steps >= 10 and np.ptp(targets, axis=0).any():
            guessing, _ = self.cost(constant_logits(self.network.output, targets), targets)
            miss = loss / guessing if guessing > 0 else 0
            self.history.problem = diagnose(
                self.network, *sample, miss, got_worse=lambda: loss > self._first_loss(*sample)
            )
            if self.history.problem:
                self._allow_standardising()

    def _sample(self) -> tuple[Array, Array]:
        return self.data.take(evenly_spaced(self.data.rows, SAMPLE))

    def _first_loss(self, inputs: Array, targets: Array) -> float:
        now, self.network.flat = self.network.flat.copy(), self.first_weights
        try:
            return abs(self.score(inputs, targets).loss)
        finally:
            self.network.flat = now

    def _diverged(self) -> TrainingDiverged:
        self.network.flat = self.safe_weights
        return TrainingDiverged(self.history, self.rate, self._allow_standardising())

    def _allow_standardising(self) -> bool:
        """If the message will advise standardize=True, the next fit must accept that."""
        if unscaled := is_unscaled(self.network.encoding, *self._sample()):
            self.network.encoding = replace(self.network.encoding, scale_is_fixed=False)
        return unscaled
