"""The weights that a layer starts with: their size, and where their randomness comes from."""

from itertools import combinations

import numpy as np
import pytest

import nnlib as nn

LAYERS = {  # name: (how to make it, its fan-in, its fan-out)
    "dense": (lambda **init: nn.Dense(300, 100, **init), 300, 100),
    "convolution": (lambda **init: nn.Convolution((12, 9, 9), 60, 5, **init), 300, 1500),
}
NETWORKS = {
    "mlp": lambda seed: nn.mlp([8, 8, 8, 8], seed=seed),
    "cnn": lambda seed: nn.cnn((3, 16, 16), [3, 3], 3, seed=seed),
    "plain cell": lambda seed: nn.Network([nn.Recurrent(5, 8, 8, seed=seed)]),
    "gated cell": lambda seed: nn.Network([nn.GatedRecurrent(5, 8, 8, seed=seed)]),
}


def assert_variance(weights, variance):
    assert weights.var() == pytest.approx(variance, rel=0.05)
    assert abs(weights.mean()) <= weights.std() / 20


@pytest.mark.parametrize(("make", "fan_in", "fan_out"), LAYERS.values(), ids=LAYERS)
def test_each_rule_gives_its_variance(make, fan_in, fan_out):
    rules = {"he": 2 / fan_in, "glorot": 2 / (fan_in + fan_out), "lecun": 1 / fan_in}
    for init, variance in {**rules, "zeros": 0, 0.3: 0.09}.items():
        assert_variance((layer := make(init=init)).weights, variance)
        assert not layer.bias.any()


@pytest.mark.parametrize("activation", nn.activations.ACTIVATIONS)
def test_the_default_rule_suits_the_activation(activation):
    hidden, last = nn.mlp([300, 100, 200], activation).layers
    is_like_relu = activation in ("relu", "leaky_relu", "softplus", "gelu")
    assert_variance(hidden.weights, 2 / 300 if is_like_relu else 2 / 400)
    assert_variance(last.weights, 2 / 300)
    assert (hidden.activation, last.activation) == (activation, "identity")


def test_options_reach_every_layer():
    net = nn.mlp([200, 100, 100, 200], init=0.3, dropout=0.25)
    assert [getattr(layer, "rate", None) for layer in net.layers] == [None, 0.25, None, 0.25, None]
    for layer in net.layers[::2]:
        assert_variance(layer.weights, 0.09)
    assert_variance(nn.cnn((12, 9, 9), [60]).layers[0].weights, 2 / 300)


def test_recurrent_layers_start_by_lecuns_rule_with_gates_that_keep():
    layer = nn.GatedRecurrent(40, 300, 120)
    for weights in [array for array in layer.parameters() if array.ndim == 2]:
        assert_variance(weights, 1 / weights.shape[1])
    spans = np.exp(layer.gate_bias)
    assert 1 <= spans.min() < 5 and 35 < spans.max() <= 40


@pytest.mark.parametrize("make", NETWORKS.values(), ids=NETWORKS)
def test_the_seed_decides_every_array_and_no_two_are_alike(make):
    assert np.array_equal(make(1).flat, make(1).flat)
    arrays = [array for seed in (1, 2) for array in make(seed).parameters() if array.ndim > 1]
    for one, other in combinations(arrays, 2):
        assert abs(np.corrcoef(one.ravel()[:64], other.ravel()[:64])[0, 1]) < 0.9


@pytest.mark.parametrize("rate", [0.1, 0.7])
def test_dropout_silences_its_share_of_entries_and_keeps_the_mean(rate):
    layer, x = nn.Dropout(rate), np.full((300, 200), 2.0)
    output, saved = layer.forward_in_training(x, np.random.default_rng(0))
    assert np.mean(output == 0) == pytest.approx(rate, abs=0.01)
    assert np.unique(output) == pytest.approx([0, 2 / (1 - rate)])
    assert np.linalg.matrix_rank(output) == 200  # no row or column shares its mask
    assert np.array_equal(layer.backward(saved, x)[0], output)
    assert np.array_equal(layer.forward(x)[0], x)
