import numpy as np
import pytest

import nnlib as nn
from nnlib.gradients import cost_for
from tests.support.calculus import finite_differences

TASKS = [
    *[
        (output, loss)
        for output in ("identity", "sigmoid", "softmax")
        for loss in ("mse", "mae", "huber")
    ],
    ("sigmoid", "binary_cross_entropy"),
    ("softmax", "cross_entropy"),
]


def problem(rng, activation, output):
    sizes = [*rng.integers(2, 5, size=rng.integers(2, 4)), 3]
    net = nn.mlp(sizes, activation, output, seed=rng, dtype=np.float64)
    net.flat += rng.normal(0, 0.3, net.n_parameters)
    targets = {
        "identity": rng.normal(0, 2, (6, 3)),
        "sigmoid": rng.integers(0, 2, (6, 3)),
        "softmax": rng.integers(0, 3, 6),
    }
    return net, rng.normal(size=(6, sizes[0])), targets[output]


@pytest.mark.parametrize("activation", nn.activations.ACTIVATIONS)
def test_every_loss_against_finite_differences(activation):
    rng = np.random.default_rng(0)
    for output, loss in TASKS:
        net, x, y = problem(rng, activation, output)
        _, grads = nn.loss_and_gradients(net, x, y, loss=loss)
        cost = lambda: nn.evaluate(net, x, y, loss).loss  # noqa: B023, E731
        for array, grad in zip(net.parameters(), grads, strict=True):
            np.testing.assert_allclose(grad, finite_differences(cost, array), atol=1e-7)


def test_dropout_and_activation_layers():
    layers = [nn.Dense(3, 6), nn.Activation("tanh"), nn.Dropout(0.4), nn.Dense(6, 2)]
    net, rng = nn.Network(layers, dtype=np.float64), np.random.default_rng(0)
    x, y = rng.normal(size=(5, 3)), rng.normal(size=(5, 2))

    def cost():
        logits, trail = net.forward(x, np.random.default_rng(7))  # the same mask each time
        value, upstream = cost_for(net, None)(logits, y)
        return value, np.concatenate(net.backward(trail, upstream), axis=None)

    value, gradient = cost()
    assert value != pytest.approx(nn.evaluate(net, x, y).loss)
    slopes = finite_differences(lambda: cost()[0], net.flat)
    np.testing.assert_allclose(gradient, slopes, atol=1e-7)


def test_dropout_keeps_the_mean_and_rests_outside_training():
    ones = np.ones((400, 100))
    dropped, _ = nn.Dropout(0.3).forward_in_training(ones, np.random.default_rng(0))
    assert (dropped == 0).mean() == pytest.approx(0.3, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.02)
    assert nn.Dropout(0.3).forward(ones)[0] is ones


def test_input_gradient_is_in_raw_units():
    net, x, y = problem(np.random.default_rng(2), "tanh", "softmax")
    x = 5 * x + 3
    nn.fit(net, x, y, epochs=1, standardize=True)
    slopes = finite_differences(lambda: net.logits(x)[:, 1].sum(), x)
    np.testing.assert_allclose(nn.input_gradient(net, x, 1), slopes, atol=1e-7)


def test_returned_gradients_are_never_overwritten():
    net, x, y = problem(np.random.default_rng(3), "tanh", "identity")
    _, grads = nn.loss_and_gradients(net, x, y)
    kept = [grad.copy() for grad in grads]
    nn.loss_and_gradients(net, x + 1, y)
    nn.fit(net, x, y)
    assert all(map(np.array_equal, grads, kept, strict=False))
