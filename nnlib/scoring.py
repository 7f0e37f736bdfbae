"""How well a network does on labelled examples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._support.checks.loss_functions import Cost
from ._support.checks.suggestions import explains_mistakes
from .arrays import Array
from .gradients import LossChoice, cost_for
from .network import Network


class Score(NamedTuple):
    loss: float
    accuracy: float | None  # None in regression


@explains_mistakes
def evaluate(network: Network, x: ArrayLike, y: ArrayLike, loss: LossChoice = None) -> Score:
    """The mean loss, in the units that training sees, and the share of right answers."""
    return score(network, cost_for(network, loss), *network.encoding.examples(x, y))


@explains_mistakes
def accuracy(network: Network, x: ArrayLike, y: ArrayLike) -> float:
    """The share of the network's answers that are right."""
    share = evaluate(network, x, y).accuracy
    if share is None:
        raise ValueError("Accuracy is for classes. For regression, use nn.evaluate(...).loss.")
    return share


@explains_mistakes
def confusion_matrix(network: Network, x: ArrayLike, y: ArrayLike) -> Array:
    """Counts with a row for each true class and a column for each predicted one."""
    if not network.encoding.chooses_one_class:
        raise ValueError("A confusion matrix needs a network that chooses one class.")
    batch, targets = network.encoding.examples(x, y)
    predicted, true = _choices(network, network.forward_in_pieces(batch), targets)
    k = max(network.n_outputs, 2)
    return np.bincount((true * k + predicted).ravel(), minlength=k * k).reshape(k, k)


def score(network: Network, cost: Cost, batch: Array, targets: Array) -> Score:
    with np.errstate(over="ignore", invalid="ignore"):  # a wild network scores an infinite loss
        logits = network.forward_in_pieces(batch)
        value, _ = cost(logits, targets)
    if network.output == "identity":
        return Score(float(value), None)
    predicted, true = _choices(network, logits, targets)
    return Score(float(value), float(np.mean(predicted == true)))


def _choices(network: Network, logits: Array, targets: Array) -> tuple[Array, Array]:
    if network.output == "softmax":
        return logits.argmax(axis=1), targets.argmax(axis=1)
    return logits >= 0, targets >= 0.5
