"""The record of a training run."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from nnlib._support.checks.suggestions import NETWORK_FIRST


@dataclass(repr=False)
class History:
    """Each list has one entry an epoch. Losses leave out the penalties."""

    loss: list[float] = field(default_factory=list)  # the mean over that epoch's batches
    validation_loss: list[float] = field(default_factory=list)
    validation_accuracy: list[float] = field(default_factory=list)
    steps: int = 0
    batch_loss: float = float("nan")  # on the latest batch, before its update
    epoch_ended: bool = False  # the latest step finished an epoch
    stopped: str | None = None  # "early", "interrupted" or "diverged"
    problem: str | None = None  # what went wrong, if the run left a network of little use

    @property
    def epochs(self) -> int:
        return len(self.loss)

    @property
    def best_epoch(self) -> int:
        """The epoch, counting from 1, with the lowest validation loss (or training loss)."""
        losses = self.validation_loss or self.loss
        return int(np.argmin(np.nan_to_num(losses, nan=np.inf))) + 1 if losses else 0

    def add_step(self, loss: float, ends_epoch: bool) -> None:
        self.steps, self.batch_loss, self.epoch_ended = self.steps + 1, loss, ends_epoch

    def add_validation(self, loss: float, accuracy: float | None) -> None:
        self.validation_loss.append(loss)
        self.validation_accuracy += [] if accuracy is None else [accuracy]

    def __repr__(self) -> str:
        ending = f", stopped: {self.stopped}" if self.stopped else ""
        return f"History({self.epochs} epochs, {self.steps} steps{ending})"

    if not TYPE_CHECKING:  # for `net = nn.fit(...)`

        def __getattr__(self, name: str) -> NoReturn:
            of_a_network = name in ("predict", "save", "flat", "layers", "parameters", "logits")
            advice = f" {NETWORK_FIRST}." if of_a_network else ""
            raise AttributeError(f"A History has no {name!r}.{advice}")

        def __call__(self, *inputs: Any) -> NoReturn:
            raise TypeError(f"A History cannot be called. {NETWORK_FIRST}.")


class TrainingWarning(UserWarning):
    """Something has probably gone wrong, though there is still an answer."""


class TrainingDiverged(ArithmeticError):
    """The loss exploded. The network has been put back to weights from before that."""

    def __init__(self, history: History, rate: float, unscaled: bool = False) -> None:
        also = ", or standardize=True, since the data holds large numbers" if unscaled else ""
        super().__init__(
            f"Training diverged at step {history.steps} with learning rate {rate:g}: the loss "
            "exploded. The weights are back at their best values so far. Try a rate ten times "
            f"smaller{also}."
        )
        history.stopped = "diverged"
        self.history, self.rate, self.unscaled = history, rate, unscaled

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can be copied, or leave a worker process."""
        return type(self), (self.history, self.rate, self.unscaled), vars(self)
