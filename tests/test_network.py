import copy
import subprocess
import sys

import numpy as np
import pytest

import nnlib as nn


def test_parameters_are_live_and_in_order():
    net = nn.mlp([784, 128, 10], output="softmax")
    assert net.n_parameters == 101_770 and net.flat.dtype == np.float32
    assert [p.shape for p in net.parameters()] == [(128, 784), (128,), (10, 128), (10,)]
    net.parameters()[-1][3] = 50
    assert net.predict(np.zeros(784)) == 3


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, copy.copy, lambda net: nn.Network(net.layers)]
)
def test_copies_are_separate_and_both_still_train(duplicate):
    original = nn.mlp([1, 1])
    twin = duplicate(original)
    original.layers[0].weights, twin.layers[0].weights = [[2]], [[5]]
    assert (original.predict(1), twin.predict(1)) == (2, 5)
    for net, slope in [(original, -1), (twin, 3)]:
        nn.fit(net, [-1, 1], [-slope, slope], optimizer=nn.SGD(0.25), epochs=40)
    assert [net.layers[0].weights.item() for net in (original, twin)] == pytest.approx([-1, 3])


def test_a_transposed_matrix_is_refused():
    with pytest.raises(ValueError, match=r"\(3, 2\)"):
        nn.Dense(2, 3).weights = np.ones((2, 3))


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: nn.mlp([2, 1], output="softmax"), "sigmoid"),
        (lambda: nn.mlp([2, 3, 1], activation="softmax"), "output only"),
        (lambda: nn.mlp([2, 3, 1], activation="rleu"), "relu"),
        (lambda: nn.mlp([2]), "inputs and the outputs"),
        (lambda: nn.mlp([2, 0, 1]), "1 or more"),
        (lambda: nn.Network([2, 1]), "nn.mlp"),
        (lambda: nn.Network([nn.Dense(2, 3), nn.Dense(4, 1)]), r"\(3,\).*\(4,\)"),
    ],
)
def test_impossible_networks(build, words):
    with pytest.raises(ValueError, match=words):
        build()


def test_importing_loads_no_heavy_package():
    code = (
        "import sys, numpy; before = set(sys.modules); import nnlib; nnlib.fit;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    pythons_own = {*sys.stdlib_module_names, "_missing_stdlib_info"}  # 3.15 leaves that one out
    assert set(loaded) - pythons_own - {"numpy"} == {"nnlib", "lazy_loader"}
