"""Scores, against scikit-learn and against what `predict` answers."""

import numpy as np
import pytest
from sklearn import metrics

import nnlib as nn

RNG = np.random.default_rng(0)
X = RNG.normal(size=(300, 6))


@pytest.mark.parametrize(("output", "outputs"), [("softmax", 4), ("softmax", 2), ("sigmoid", 1)])
def test_one_class_of_several(output, outputs):
    net, classes = nn.mlp([6, 9, outputs], output=output, dtype=np.float64), max(outputs, 2)
    y = RNG.integers(classes, size=300)
    loss, accuracy = nn.evaluate(net, X, y)
    assert loss == pytest.approx(metrics.log_loss(y, net(X)))
    assert accuracy == nn.accuracy(net, X, y) == metrics.accuracy_score(y, net.predict(X))
    assert np.array_equal(
        nn.confusion_matrix(net, X, y), metrics.confusion_matrix(y, net.predict(X))
    )


def test_classes_that_never_come_up_keep_their_rows_and_columns():
    net = nn.mlp([6, 4], output="softmax", init="zeros")
    assert nn.confusion_matrix(net, X[:3], [0, 1, 1]).tolist() == [
        [1, 0, 0, 0],
        [2, 0, 0, 0],
    ] + 2 * [[0] * 4]


def test_with_several_sigmoids_each_answer_counts_alone():
    net, y = nn.mlp([6, 3], output="sigmoid"), RNG.integers(2, size=(300, 3))
    assert nn.accuracy(net, X, y) == pytest.approx(1 - metrics.hamming_loss(y, net.predict(X)))


def test_a_probability_of_one_half_is_a_yes_in_answers_and_in_targets():
    net = nn.mlp([6, 1], output="sigmoid", init="zeros")
    assert net.predict(X).all()
    assert nn.accuracy(net, X[:4], [0.5, 1, 0.7, 0.49]) == 0.75


@pytest.mark.parametrize(
    ("loss", "theirs"), [(None, metrics.mean_squared_error), ("mae", metrics.mean_absolute_error)]
)
def test_regression_is_scored_in_the_units_that_training_sees(loss, theirs):
    net, y = nn.mlp([6, 2], dtype=np.float64), RNG.normal([5, -40], [1, 30], (300, 2))
    assert nn.evaluate(net, X, y, loss) == (pytest.approx(theirs(y, net(X))), None)
    nn.fit(net, X, y, epochs=1, standardize=True)
    assert nn.evaluate(net, X, y, loss).loss == pytest.approx(
        theirs(y / y.std(0), net(X) / y.std(0))
    )


def test_a_set_too_large_for_one_pass_is_scored_whole_and_without_dropout():
    net, y = nn.mlp([6, 5000, 1], dropout=0.5, dtype=np.float64), RNG.normal(size=300)
    first, _, last = net.layers
    by_hand = np.maximum(X @ first.weights.T + first.bias, 0) @ last.weights.T + last.bias
    assert nn.evaluate(net, X, y).loss == pytest.approx(metrics.mean_squared_error(y, by_hand))
