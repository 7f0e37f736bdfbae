"""Image layers, against SciPy, plain loops and finite differences."""

import subprocess
import sys
import tracemalloc
from itertools import product

import numpy as np
import pytest
from scipy.ndimage import shift
from scipy.signal import correlate

import nnlib as nn
from tests.support.calculus import finite_differences

SHAPES = [(1, 9, 9), (3, 7, 12), (2, 11, 6)]


def images(shape, count=3):
    return np.random.default_rng(1).normal(size=(count, *shape))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kernel", [1, 2, 3, 6])
@pytest.mark.parametrize("count", [1, 3])
def test_convolution_matches_scipy(shape, kernel, count):
    layer, x = nn.Convolution(shape, 4, kernel), images(shape, count)
    layer.bias = [1, -2, 3, 0.5]
    assert layer.weights.shape == (4, shape[0], kernel, kernel)
    expected = [
        [correlate(image, w, "valid")[0] + b for w, b in zip(*layer.parameters(), strict=True)]
        for image in x
    ]
    z, _ = layer.forward(x)
    assert z.shape == (count, *layer.output_shape)
    np.testing.assert_allclose(z, expected, atol=1e-12)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [1, 2, 3])
def test_pooling_matches_loops(shape, size):
    layer, x = nn.MaxPool(shape, size), images(shape)
    pooled, _ = layer.forward(x)
    assert pooled.shape == (3, shape[0], shape[1] // size, shape[2] // size)
    for n, channel, r, c in np.ndindex(pooled.shape):
        block = x[n, channel, r * size : (r + 1) * size, c * size : (c + 1) * size]
        assert pooled[n, channel, r, c] == block.max()


@pytest.mark.parametrize("size", [2, 3])
def test_in_a_tie_exactly_one_winner_takes_the_gradient(size):
    layer = nn.MaxPool((2, 6, 12), size)
    x = np.random.default_rng(0).integers(2, size=(5, 2, 6, 12)).astype(float)
    pooled, saved = layer.forward(x)
    upstream = images(layer.output_shape, 5)
    grad, _ = layer.backward(saved, upstream)
    blocks = (5, 2, 6 // size, size, 12 // size, size)
    assert ((grad != 0).reshape(blocks).sum(axis=(3, 5)) == 1).all()
    np.testing.assert_array_equal(grad.reshape(blocks).sum(axis=(3, 5)), upstream)
    np.testing.assert_array_equal((grad * x).reshape(blocks).sum(axis=(3, 5)), upstream * pooled)


def test_flatten_orders_channel_row_column():
    x = np.arange(24.0).reshape(1, 2, 3, 4)
    assert nn.Flatten((2, 3, 4)).forward(x)[0].tolist() == [list(range(24))]


@pytest.mark.parametrize(
    "layer",
    [
        nn.Convolution((2, 5, 7), 3, 3),
        nn.Convolution((1, 4, 6), 1, 4),
        nn.Convolution((3, 4, 2), 2, 1),
        nn.MaxPool((2, 5, 7)),
        nn.MaxPool((2, 7, 6), 3),
        nn.Flatten((2, 3, 4)),
    ],
    ids=repr,
)
def test_each_layer_matches_finite_differences(layer):
    x, upstream = images(layer.input_shape, 2), images(layer.output_shape, 2)
    delta, grads = layer.backward(layer.forward(x)[1], upstream)
    x_grad = layer.pass_back(delta)
    for array, grad in zip([x, *layer.parameters()], [x_grad, *grads], strict=True):
        expected = finite_differences(lambda: (layer.forward(x)[0] * upstream).sum(), array)
        np.testing.assert_allclose(grad, expected, atol=1e-7)


def test_a_whole_network_matches_finite_differences():
    net = nn.cnn((2, 11, 14), [3, 2], kernel=3, classes=3, dtype=np.float64)
    x, y = images((2, 11, 14)), [0, 2, 1]
    _, grads = nn.loss_and_gradients(net, x, y)
    for array, grad in zip(net.parameters(), grads, strict=True):
        expected = finite_differences(lambda: nn.evaluate(net, x, y).loss, array)
        np.testing.assert_allclose(grad, expected, atol=1e-7)
    image = x[0]
    expected = finite_differences(lambda: net.logits(image)[1], image)
    np.testing.assert_allclose(nn.input_gradient(net, image, 1), expected, atol=1e-7)


def test_one_example_or_a_batch_flat_or_square_gives_the_same():
    net, x = nn.cnn((28, 28), channels=[8, 16], kernel=5, classes=10), images((28, 28), 70)
    assert net.n_parameters == 5994
    together = net(x)
    assert together.dtype == np.float32
    np.testing.assert_allclose(net(x.reshape(70, 784)), together)
    np.testing.assert_allclose([net(image) for image in x], together, atol=1e-5)


def test_a_saved_network_loads_in_a_fresh_process(tmp_path):
    net, path = nn.cnn((2, 9, 12), [3], kernel=2, classes=4, seed=5), tmp_path / "cnn.npz"
    net.save(path)
    x = images((2, 9, 12))
    np.testing.assert_array_equal(nn.load(path)(x), net(x))
    script = "import sys, nnlib; print(nnlib.load(sys.argv[1]))"
    printed = subprocess.check_output([sys.executable, "-c", script, path], text=True)
    assert printed.strip() == repr(net)


def test_predicting_seventy_thousand_images_needs_little_memory():
    net, x = nn.cnn((28, 28)), np.zeros((70_000, 28, 28), np.float32)
    tracemalloc.start()
    try:
        assert len(net.predict(x)) == 70_000
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 200e6


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: nn.cnn(784), r"\(rows, columns\)"),
        (lambda: nn.cnn((784,)), r"\(rows, columns\)"),
        (lambda: nn.cnn((28, 0)), "whole number"),
        (lambda: nn.cnn((28, 28), 8), "channels must list"),
        (lambda: nn.cnn((28, 28), [8, 0]), "number of channels"),
        (lambda: nn.cnn((28, 28), kernel=2.5), "whole number"),
        (lambda: nn.cnn((28, 28), [8, 8, 8]), "5×5 kernel does not fit in a 4×4 image"),
        (lambda: nn.cnn((32, 32, 3)), "Channels go first"),
        (lambda: nn.MaxPool((1, 9)), "pooling block does not fit"),
        (lambda: nn.Network([nn.Convolution((6, 6), 2, 3), nn.Dense(32, 2)]), "gives shape"),
        (lambda: nn.cnn((3, 16, 16))(np.zeros((2, 16, 16, 3))), r"shape \(3, 16, 16\)"),
    ],
)
def test_mistakes_get_clear_errors(build, message):
    with pytest.raises(ValueError, match=message):
        build()


def test_a_random_shift_moves_each_image_its_own_way_and_only_in_training():
    layer, x = nn.RandomShift((2, 5, 8), reach=2), images((2, 5, 8), 200)
    np.testing.assert_array_equal(layer.forward(x)[0], x)
    moved, moves = layer.forward_in_training(x, np.random.default_rng(0))
    assert set(map(tuple, moves.T)) == set(product(range(-2, 3), repeat=2))
    for image, result, (down, right) in zip(x, moved, moves.T, strict=True):
        np.testing.assert_array_equal(result, shift(image, (0, down, right), order=0))


def test_a_random_shift_matches_finite_differences():
    layer, x = nn.RandomShift((2, 4, 5), reach=2), images((2, 4, 5), 12)
    upstream = np.cos(x)

    def forward():
        return layer.forward_in_training(x, np.random.default_rng(0))

    expected = finite_differences(lambda: (forward()[0] * upstream).sum(), x)
    np.testing.assert_allclose(layer.backward(forward()[1], upstream)[0], expected, atol=1e-7)
