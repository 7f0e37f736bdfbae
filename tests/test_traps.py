"""Ordinary slips that could give a wrong answer without a word."""

import copy
import json
import pickle
import tracemalloc
from unittest import mock

import numpy as np
import pandas as pd
import pytest

import nnlib as nn
from nnlib.autodiff import Variable

pytestmark = pytest.mark.filterwarnings("error")
DTYPES = [bool, *"bBhHiIlLefdg", object]


@pytest.fixture(scope="module")
def digits():
    return nn.datasets.mnist()[1][:2000]


WAYS_TO_SET_WEIGHTS = [
    lambda net, values: setattr(net, "flat", net.flat - values),
    lambda net, values: setattr(net, "flat", values.tolist()),
    lambda net, values: exec("net.flat += values"),
    lambda net, values: exec("net.flat[:] = values"),
    lambda net, values: exec("net.parameters()[0][...] = values[:12].reshape(4, 3)"),
    lambda net, values: exec("net.layers[0].weights = values[:12].reshape(4, 3)"),
    lambda net, values: exec("net.layers[1].weights *= values[0]"),
    lambda net, values: exec("net.layers[1].bias = values[0]"),
    lambda net, values: nn.fit(net, values[:3], values[3:5]),
]


@pytest.mark.parametrize("seed", range(20))
def test_however_weights_are_set_every_view_of_them_agrees(seed, tmp_path):
    rng, net = np.random.default_rng(seed), nn.mlp([3, 4, 2], "tanh", seed=seed)
    x = rng.normal(size=(5, 3))
    for way in rng.choice(WAYS_TO_SET_WEIGHTS, 5):
        before = net(x)
        way(net, rng.normal(size=net.n_parameters))
        net.save(tmp_path / "net")
        twins = [net.copy(), copy.copy(net), pickle.loads(pickle.dumps(net))]
        twins += [nn.load(tmp_path / "net"), nn.Network(net.layers)]
        assert not np.array_equal(net(x), before)
        assert all(np.array_equal(twin(x), net(x)) for twin in twins)
        assert np.array_equal(net.flat, np.concatenate(net.parameters(), axis=None))
        net = twins[rng.integers(len(twins))]


@pytest.mark.parametrize(
    "line", ["net.output = 'sigmoid'", "net.layers = []", "net.weights = 0", "layer.weight = 0"]
)
def test_an_assignment_that_would_do_nothing_is_refused(line):
    net = nn.mlp([2, 1])
    with pytest.raises(AttributeError, match="weights"):
        exec(line, {"net": net, "layer": net.layers[0]})


@pytest.mark.parametrize("dtype", DTYPES)
def test_any_numeric_type_gives_the_floats_result(dtype):
    rng = np.random.default_rng(0)
    x = rng.integers(0, 201 if dtype == "B" else 101, (6, 4, 4)).astype(dtype)
    uses = [getattr(nn.activations, name) for name in nn.activations.ACTIVATIONS]
    uses += [lambda z, g=g: nn.activations.slope(g, z) for g in nn.activations.ACTIVATIONS]
    uses += [nn.softmax, nn.activations.log_softmax, lambda z: nn.Scaling.learn(z).apply(z)]
    uses += [lambda z, f=f: f(z[:, 0], z[:, 1]) for f in nn.losses.LOSSES.values()]
    uses += [nn.mlp([16, 3]), nn.cnn((4, 4), [2], 3), nn.Recurrent(4, 4, 2).states]
    uses += [lambda z: nn.input_gradient(nn.mlp([16, 3, 1]), z), lambda z: (-Variable(z)).value]
    for use in uses:
        np.testing.assert_allclose(use(x), use(x.astype(float)), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(
    "layers",
    [
        lambda: [nn.Dense(8, 8), nn.Dense(8, 8), nn.Dense(8, 8)],
        lambda: [nn.Dense(8, 8, seed=5) for _ in range(3)],
        lambda: [nn.Dense(8, 8)] * 3,
        lambda: [nn.Recurrent(2, 8, 8), nn.Dense(8, 8, init="lecun"), nn.Dense(8, 8)],
    ],
)
def test_listed_layers_start_differently_and_repeatably(layers):
    net = nn.Network(layers())
    assert len({layer.weights.tobytes() for layer in net.layers}) == 3
    assert np.array_equal(net.flat, nn.Network(layers()).flat)


def test_weights_set_by_hand_are_not_drawn_again():
    first, second = nn.Dense(2, 2), nn.Dense(2, 2)
    second.weights = np.eye(2)
    assert np.array_equal(nn.Network([first, second]).layers[1].weights, np.eye(2))


@pytest.mark.parametrize("output", ["sigmoid", "softmax"])
@pytest.mark.parametrize("g", ["sigmoid", "relu", "tanh"])
def test_an_activation_under_the_output_function_is_refused(g, output):
    for layers in ([nn.Dense(2, 2, g)], [nn.Dense(2, 2), nn.Activation(g), nn.Dropout(0.1)]):
        with pytest.raises(ValueError, match=f"Take that {g} away"):
            nn.Network(layers, output)


def test_a_frames_columns_are_matched_by_name(tmp_path):
    rng = np.random.default_rng(0)
    x = pd.DataFrame(rng.normal(size=(40, 3)), columns=["a", "b", "c"])
    y, net = pd.DataFrame({"p": x.a - x.b, "q": x.c}), nn.mlp([3, 2])
    nn.fit(net, x, y, optimizer=nn.SGD(0.1))
    net.save(tmp_path / "net")
    moved = x[["c", "a", "b"]].assign(note="unused")
    for each in (net, net.copy(), nn.load(tmp_path / "net")):
        assert nn.evaluate(each, moved, y[["q", "p"]]) == nn.evaluate(net, x.values, y.values)
        assert np.array_equal(each(moved.iloc[0, :3]), net(x.values[0]))
        slopes = nn.input_gradient(each, moved)
        assert np.array_equal(slopes[:, [1, 2, 0]], nn.input_gradient(net, x))
        with pytest.raises(ValueError, match="no column 'b'"):
            each(x.rename(columns={"b": "B"}))


def test_a_sigmoid_takes_two_fractions_as_probabilities():
    net = nn.mlp([1, 1], output="sigmoid")
    nn.fit(net, [0, 1], [0.1, 0.3], optimizer=nn.Adam(0.1), epochs=300)
    assert net([0, 1]).ravel() == pytest.approx([0.1, 0.3], abs=1e-3)


def test_rounding_does_not_make_a_column_vary_and_a_large_offset_does_not_stop_it():
    spread = nn.Scaling.learn([[0.3, 1.7e9, 1e-20], [0.1 + 0.2, 1.7e9 + 4, 5e-20]]).spread
    np.testing.assert_allclose(spread, [1, 2, 2e-20])


def test_input_gradient_is_in_the_targets_units():
    net, x = nn.mlp([1, 1]), np.linspace(0, 5, 64)
    nn.fit(net, x, 1000 * x, optimizer=nn.SGD(0.2), standardize=True)
    assert nn.input_gradient(net, [2.0]) == pytest.approx([1000], rel=1e-3)


@pytest.mark.parametrize("share", [0.2, 0.3, 0.6])
def test_a_second_fit_validates_on_rows_that_the_first_never_saw(share):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(600, 30)), rng.integers(0, 2, 600)
    net, order = nn.mlp([30, 64, 1], output="sigmoid"), rng.permutation(600)
    nn.fit(net, x, y, optimizer=nn.Adam(0.02), epochs=40, validation=0.3)
    assert nn.accuracy(net, x, y) > 0.8
    again = nn.fit(net, x[order], y[order], epochs=1, validation=share, seed=1)
    assert again.validation_accuracy[0] < 0.62
    nn.fit(net, x, y, epochs=1)
    with pytest.warns(nn.TrainingWarning, match="trained before"):
        nn.fit(net, x, y, epochs=1, validation=share)


@pytest.mark.parametrize("between_steps", [False, True])
def test_an_interrupt_keeps_the_best_weights(between_steps, monkeypatch):
    def interrupt(progress):
        if progress > (50 if between_steps else 0.5):
            raise KeyboardInterrupt
        return 1

    if between_steps:
        bar = mock.MagicMock(**{"return_value.__enter__.return_value": interrupt})
        bar.return_value.__exit__.return_value = False
        monkeypatch.setattr("nnlib._support.training.running.progress_bar", bar)
    rng, net = np.random.default_rng(0), nn.mlp([5, 32, 1])
    x, y = rng.normal(size=(2, 20, 5)), rng.normal(size=(2, 20))
    options = {"optimizer": nn.Adam(0.02), "epochs": 100, "patience": 99, "schedule": interrupt}
    history = nn.fit(net, x[0], y[0], validation=(x[1], y[1]), **options)
    assert history.stopped == "interrupted" and history.best_epoch < history.epochs
    assert nn.evaluate(net, x[1], y[1]).loss == min(history.validation_loss)


@pytest.mark.parametrize("rate", [1e3, 1e20])
def test_a_last_step_that_blows_up_is_divergence(rate):
    net = nn.mlp([1, 1])
    before = net.flat.copy()
    with pytest.raises(nn.TrainingDiverged):
        nn.fit(net, [1, 2], [3, 5], optimizer=nn.SGD(rate), epochs=1)
    assert np.array_equal(net.flat, before)


@pytest.mark.parametrize("extreme", [0, 1])
def test_one_extreme_example_is_not_divergence(extreme):
    data = np.zeros((2, 320))
    data[extreme, 7] = 1e9
    assert nn.fit(nn.mlp([1, 1]), *data, optimizer=nn.SGD(0)).stopped is None


def test_the_advice_to_standardise_works_on_the_same_network():
    x = np.arange(100.0)
    diverged, crawled = nn.mlp([1, 1]), nn.mlp([1, 1])
    with pytest.raises(nn.TrainingDiverged, match="standardize=True"):
        nn.fit(diverged, x, 2 * x + 1, optimizer=nn.SGD(0.1))
    assert "standardize=True" in nn.fit(crawled, x, 2 * x + 1).problem
    for net in (diverged, crawled):
        nn.fit(net, x, 2 * x + 1, optimizer=nn.SGD(0.1), standardize=True)
        assert net.predict(50) == pytest.approx(101, rel=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_a_useless_network_says_why(digits, seed, capsys):
    def said(net, rate):
        nn.fit(net, digits.x, digits.y, optimizer=nn.Adam(rate), epochs=2, seed=seed)
        return capsys.readouterr().out

    net = nn.mlp([784, 64, 10], output="softmax", seed=seed)
    assert "ten times smaller" in said(net.copy(), 1.0)
    assert said(net, 0.001) == ""
    net.layers[0].bias = -100
    assert "64 of the 64 units in layers[0] are dead" in said(net, 0.001)


@pytest.mark.parametrize("columns", [64, 71, 784])
def test_a_table_is_never_taken_for_pixels(columns):
    rng = np.random.default_rng(0)
    categories = np.eye(columns)[rng.integers(1, columns, 200)]
    with_amount = categories + np.outer(np.arange(200) % 2 * 255, np.arange(columns) == 0)
    for trained, given in [(with_amount, with_amount[0]), (categories, 40 * categories)]:
        net = nn.mlp([columns, 1])
        nn.fit(net, trained, np.zeros(200), optimizer=nn.SGD(0), epochs=1)
        assert np.isfinite(net(given)).all()


@pytest.mark.parametrize("shape", [(-1, 784), (-1, 28, 28)])
def test_digits_prepared_another_way_are_noticed(digits, shape, tmp_path):
    x, net = digits.x.reshape(shape), nn.mlp([784, 10], output="softmax")
    nn.fit(net, x, digits.y, epochs=2)
    net.save(tmp_path / "net")
    for each in (net, nn.load(tmp_path / "net")):
        with pytest.raises(ValueError, match="Divide x by 255"):
            each(255 * x[0])
        for spoilt, words in [(1 - x, "1 - x"), (1 - x[0], "1 - x"), (x / 255, "twice")]:
            with pytest.warns(nn.TrainingWarning, match=words):
                each(spoilt)
        assert each(np.stack([0 * x[0], x[0] / 2, 1 + 0 * x[0]])).shape == (3, 10)


def test_changing_an_array_before_backward_changes_no_gradient():
    w, buffer, index, total = Variable([1.0, 2.0]), np.zeros(2), np.zeros(1, int), 0
    for i in range(2):
        buffer[:], index[:] = 10**i, i
        total = total + (w * buffer).sum() + (i + 1) * w[index].sum() + (w.T * w[:]).sum()
    w.value -= 1
    w.value[0] = 50
    total.backward()
    assert w.grad.tolist() == [11 + 1 + 4, 11 + 2 + 8]
    with pytest.raises(ValueError, match="read-only"):
        np.exp(w).value -= 1


def test_a_variable_answers_as_a_number_or_refuses_in_words():
    v, row = Variable(2.0), Variable([1.0, 2.0])
    assert v == 2 and v != 3 and 1 < v <= 2 and np.float64(3) > v and not Variable(0.0)
    assert (f"{v:.2f}", f"{row:.1f}", sum(row).value) == ("2.00", "[1.0 2.0]", 3)
    for use, words in [(sum, "single number"), (float, "gradient"), (v.__eq__, "`is`")]:
        with pytest.raises(TypeError, match=words):
            use(Variable(2.0))


def test_labels_of_numpys_string_type_survive_saving(tmp_path):
    net = nn.mlp([1, 2], output="softmax")
    nn.fit(net, [0, 1], np.array(["oak", "élm"], np.dtypes.StringDType()), epochs=1)
    net.save(tmp_path / "net")
    assert nn.load(tmp_path / "net").classes.tolist() == ["oak", "élm"]


@pytest.mark.parametrize(
    "claim",
    [
        {"type": "Dense", "inputs": 12_000, "outputs": 12_000},
        {"type": "GatedRecurrent", "steps": 2, "inputs": 1, "units": 8000},
        {"type": "Convolution", "input_shape": [9000, 3, 3], "channels": 2000, "kernel": 3},
    ],
)
def test_a_small_file_that_claims_huge_layers_costs_no_memory(claim, tmp_path):
    header = {"format": "nnlib network", "version": 1, "layers": [claim]}
    np.savez(tmp_path / "net.npz", header=json.dumps(header), parameters=np.zeros(3))
    load = nn.load
    tracemalloc.start()
    with pytest.raises(ValueError, match="damaged"):
        load(tmp_path / "net.npz")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_saving_respects_home_read_only_files_and_other_files(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    net = nn.mlp([1, 1])
    net.save("~/net")
    assert np.array_equal(nn.load("~/net").flat, net.flat)
    (tmp_path / "net").chmod(0o444)
    (tmp_path / "data.csv").write_text("x,y\n1,2\n3,4\n", encoding="utf-8")
    for name, error in [("net", PermissionError), ("data.csv", FileExistsError)]:
        with pytest.raises(error):
            net.save(f"~/{name}")
    assert len(nn.datasets.read_csv("~/data.csv", target="y")) == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("nn.mpl", r"nn\.mlp"),
        ("nn.relu", r"nn\.activations\.relu"),
        ("nn.datasets.minst", r"nn\.datasets\.mnist"),
        ("nn.explore.nueron", r"nn\.explore\.neuron"),
        ("nn.fit(net, x, x, lr=0.1)", r"optimizer=nn\.Adam"),
        ("nn.fit(net, x, x, standardise=True)", "standardize="),
        ("nn.mlp([1, 1], activations='relu')", "activation="),
        ("nn.accuracy(nn.fit(net, x, x, epochs=1), x, x)", "in place"),
        ("nn.fit(net, x, x, epochs=1).predict(x)", "in place"),
        ("nn.fit(net, x, x, epochs=1)(x)", "in place"),
        ("nn.fit(x, x, net)", r"nn\.fit\(net, x, y\)"),
    ],
)
def test_a_slip_is_told_what_was_meant(line, words):
    with pytest.raises((AttributeError, TypeError), match=words):
        eval(line, {"nn": nn, "net": nn.mlp([1, 1]), "x": [0.0, 1.0]})
