"""Losses: how wrong a batch of answers is, and the gradient of that number.

Each formula takes two (examples, outputs) arrays, and returns the mean loss and its gradient with
respect to the first. That is a network's `prediction`, or its `logits`: the last layer's values,
before a sigmoid or softmax turns them into probabilities.

`@Loss` adds checks for calling one by hand: `mse(prediction, target)` is then the loss alone,
and `mse.gradient(prediction, target)` its gradient.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._support.checks.loss_functions import Cost, Loss, weight_of_each_class
from ._support.data.labels import class_numbers
from .activations import log_softmax, sigmoid, softplus
from .arrays import Array

ClassWeight = str | Mapping[Any, float] | None


@Loss
def mse(prediction: Array, target: Array) -> tuple[float, Array]:
    """Mean squared error."""
    error, n = prediction - target, target.size
    return (error**2).sum() / n, 2 * error / n


@Loss
def mae(prediction: Array, target: Array) -> tuple[float, Array]:
    """Mean absolute error."""
    error, n = prediction - target, target.size
    return np.abs(error).sum() / n, np.sign(error) / n


@Loss
def huber(prediction: Array, target: Array) -> tuple[float, Array]:
    """Half the squared error up to an error of 1, and a straight line beyond."""
    error, n = prediction - target, target.size
    capped = np.clip(error, -1, 1)
    return (capped * (error - capped / 2)).sum() / n, capped / n


@Loss
def binary_cross_entropy(logits: Array, target: Array) -> tuple[float, Array]:
    """−log of the probability that sigmoid(logits) gives to the right answer, 0 or 1."""
    surprise, n = softplus(logits) - target * logits, target.size
    return surprise.sum() / n, (sigmoid(logits) - target) / n


@Loss
def cross_entropy(logits: Array, target: Array) -> tuple[float, Array]:
    """−log of the probability that softmax(logits) gives to the right class (a one-hot row)."""
    log_p, n = log_softmax(logits), len(target)
    return -float(np.vdot(target, log_p)) / n, (np.exp(log_p) - target) / n


LOSSES = {loss.name: loss for loss in (mse, mae, huber, binary_cross_entropy, cross_entropy)}


def with_class_weights(cost: Cost, class_weight: ClassWeight, data: Any) -> Cost:
    """The same mean loss, with each example counting as much as its class's weight."""
    if class_weight is None:
        return cost
    if not data.encoding.chooses_one_class:
        raise ValueError("class_weight needs a network that chooses one class.")
    classes = data.encoding.labels.classes.tolist()
    counts = np.bincount(class_numbers(data.targets)[data.rows], minlength=len(classes))
    weights = weight_of_each_class(class_weight, classes, counts)
    if not weights @ counts > 0:
        raise ValueError("class_weight gives every training example a weight of 0.")
    weights *= counts.sum() / (weights @ counts)  # so that the learning rate keeps its meaning

    def by_class(logits: Array, targets: Array) -> tuple[float, Array]:
        total, upstream, each = 0.0, np.empty_like(logits), weights[class_numbers(targets)]
        for weight in np.unique(each):
            rows = each == weight
            value, gradient = cost(logits[rows], targets[rows])
            factor = float(weight * rows.mean())
            total, upstream[rows] = total + factor * value, factor * gradient
        return total, upstream

    return by_class
