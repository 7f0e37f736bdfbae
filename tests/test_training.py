import copy
import pickle

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.neural_network import MLPRegressor

import nnlib as nn
from nnlib.optimizers import Updater

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
X = RNG.normal(size=(80, 5))
Y = X @ [2, -1, 0.5, 0, 0] + 3 + RNG.normal(0, 0.3, 80)


def linear():
    return nn.mlp([5, 1], dtype=np.float64)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("optimizer", "options"),
    [
        (nn.SGD(0.01), {"solver": "sgd", "learning_rate_init": 0.02, "momentum": 0}),
        (nn.SGD(0.01, 0.8), {"solver": "sgd", "learning_rate_init": 0.02, "momentum": 0.8}),
        (nn.Adam(0.01, epsilon=1e-14), {"learning_rate_init": 0.01, "epsilon": 1e-14}),
    ],
)
def test_twenty_steps_match_scikit_learn(optimizer, options):
    # Its squared error is halved, hence the doubled rates for SGD.
    shared = {"activation": "tanh", "alpha": 0, "nesterovs_momentum": False, "random_state": 0}
    theirs = MLPRegressor(hidden_layer_sizes=[4], batch_size=80, **shared, **options)
    theirs.partial_fit(X, Y)
    net = nn.mlp([5, 4, 1], "tanh", dtype=np.float64)
    for layer, weights, bias in zip(net.layers, theirs.coefs_, theirs.intercepts_, strict=True):
        layer.weights, layer.bias = weights.T, bias
    del theirs._optimizer  # so that both start with no memory
    for _ in range(20):
        theirs.partial_fit(X, Y)
    nn.fit(net, X, Y, optimizer=optimizer, epochs=20, batch_size=None)
    np.testing.assert_allclose(net.predict(X), theirs.predict(X), atol=1e-8)


@pytest.mark.parametrize("optimizer", [nn.SGD(0.1), nn.SGD(0.02, 0.8), nn.Adam(0.03)])
def test_penalties_reach_lasso_and_ridge(optimizer):
    for penalty, theirs in [({"l1": 0.4}, Lasso(0.2)), ({"l2": 0.5}, Ridge(0.25 * len(X)))]:
        net = linear()
        nn.fit(net, X, Y, optimizer=optimizer, epochs=900, batch_size=None, **penalty)
        theirs.fit(X, Y)
        np.testing.assert_allclose(net.flat, [*theirs.coef_, theirs.intercept_], atol=2e-3)
        assert ((net.layers[0].weights[0] == 0) == (theirs.coef_ == 0)).all()


@pytest.mark.parametrize("width", [5, 200], ids=["updated as one vector", "array by array"])
def test_small_and_large_networks_take_the_textbook_step(width):
    net, x = nn.mlp([300, width, 1], dtype=np.float64), RNG.normal(size=(4, 300))
    assert Updater(net, nn.SGD(), 0, 0).joined == (width == 5)
    net.flat += 0.01  # so that a penalty on the biases would show
    expected = []
    for array, gradient in zip(
        net.parameters(), nn.loss_and_gradients(net, x, Y[:4])[1], strict=True
    ):
        l1, l2 = (0.2, 0.5) if array.ndim > 1 else (0, 0)
        moved = array - 0.01 * (gradient + l2 * array)
        expected.append(np.sign(moved) * np.maximum(np.abs(moved) - 0.01 * l1, 0))
    nn.fit(net, x, Y[:4], optimizer=nn.SGD(0.01), epochs=1, l1=0.2, l2=0.5)
    np.testing.assert_allclose(net.flat, np.concatenate(expected, axis=None), atol=1e-12)


def batches_seen(net, **options):
    """The targets of each step. They are the row numbers."""
    batches = []

    def spy(prediction, target):
        batches.append(target[:, 0].astype(int).tolist())
        return 0.0, np.zeros_like(prediction)

    for history in nn.train(net, X[:23], np.arange(23), loss=spy, batch_size=5, **options):
        if history.steps == 1:
            del batches[:-1]  # a loss of one's own is tried once before it is used
    return batches[: history.steps]


def test_each_epoch_takes_every_row_once_in_a_new_order():
    batches = batches_seen(linear(), epochs=3)
    assert list(map(len, batches)) == [5, 5, 5, 5, 3] * 3
    orders = [tuple(np.concatenate(batches[i : i + 5])) for i in (0, 5, 10)]
    assert all(sorted(order) == list(range(23)) for order in orders)
    assert len({*orders, tuple(range(23))}) == 4


def test_each_later_fit_gets_new_shuffles_and_the_whole_program_repeats(tmp_path):
    def program(save_and_load):
        net, runs = linear(), []
        for _ in range(3):
            runs.append(str(batches_seen(net, epochs=1)))
            if save_and_load:
                net.save(tmp_path / "net")
                net = nn.load(tmp_path / "net")
        return runs

    assert len(set(program(False))) == 3 and program(False) == program(True)


def test_an_epochs_loss_is_the_mean_over_rows_though_the_last_batch_is_short():
    net = linear()
    history = nn.fit(net, X, Y, optimizer=nn.SGD(0), epochs=1, batch_size=39)
    assert history.loss == [pytest.approx(np.mean((net.predict(X) - Y) ** 2))]


def test_a_fit_after_the_advice_to_standardise_warns_of_rows_already_seen():
    net, x = nn.mlp([1, 1]), np.arange(100.0)
    assert "standardize=True" in nn.fit(net, x, 2 * x).problem
    with pytest.warns(nn.TrainingWarning, match="trained before"):
        nn.fit(net, x, 2 * x, validation=0.2, standardize=True)


def test_divergence_can_be_copied_and_sent_to_another_process():
    with pytest.raises(nn.TrainingDiverged) as caught:
        nn.fit(linear(), X, Y, optimizer=nn.SGD(1e3))
    for twin in (copy.copy(caught.value), pickle.loads(pickle.dumps(caught.value))):
        assert str(twin) == str(caught.value) and twin.history == caught.value.history


def test_the_same_seed_gives_the_same_run_even_with_a_reused_optimizer():
    optimizer = nn.Adam(0.01)

    def run(seed):
        net = nn.mlp([5, 8, 1], dropout=0.2)
        nn.fit(net, X, Y, optimizer=optimizer, seed=seed)
        return net.flat

    assert np.array_equal(run(1), run(1)) and not np.array_equal(run(1), run(2))


def test_fit_continues_from_the_current_weights():
    once, twice = linear(), linear()
    for net, epochs in [(once, 6), (twice, 3), (twice, 3)]:
        nn.fit(net, X, Y, optimizer=nn.SGD(0.05), epochs=epochs, batch_size=None)
    np.testing.assert_allclose(once.flat, twice.flat)


@pytest.mark.parametrize("rate", [1.5, 1e3, 1e30])
@pytest.mark.parametrize("batch_size", [8, None])
def test_divergence_is_named_and_undone(rate, batch_size):
    net = nn.mlp([5, 1])
    before = nn.evaluate(net, X, Y).loss
    with pytest.raises(nn.TrainingDiverged, match=r"step \d+ with learning rate") as caught:
        nn.fit(net, X, Y, optimizer=nn.SGD(rate), epochs=200, batch_size=batch_size)
    assert f"{rate:g}" in str(caught.value) and caught.value.history.stopped == "diverged"
    assert nn.evaluate(net, X, Y).loss <= before


def test_interrupt_keeps_the_network_and_its_history(capsys):
    def interrupt_half_way(progress):
        if progress > 0.5:
            raise KeyboardInterrupt
        return 1

    net = linear()
    history = nn.fit(net, X, Y, optimizer=nn.SGD(0.05), epochs=20, schedule=interrupt_half_way)
    assert (history.epochs, history.stopped) == (10, "interrupted")
    assert nn.evaluate(net, X, Y).loss < history.loss[0] / 10
    assert "Interrupted" in capsys.readouterr().out


def test_early_stopping_keeps_the_best_weights():
    net, held_out = nn.mlp([5, 64, 1]), (X[15:], Y[15:])
    history = nn.fit(
        net, X[:15], Y[:15], optimizer=nn.Adam(0.02), epochs=900, validation=held_out, patience=7
    )
    assert history.stopped == "early" and history.epochs == history.best_epoch + 7
    assert nn.evaluate(net, *held_out).loss == pytest.approx(min(history.validation_loss))


def test_scaling_is_learnt_from_the_training_rows_alone():
    net = linear()
    nn.fit(net, X[:40], Y[:40], validation=(X[40:] + 100, Y[40:]), standardize=True)
    np.testing.assert_allclose(net.encoding.input_scaling.mean, X[:40].mean(axis=0))
    net, one_outlier = nn.mlp([1, 1]), np.array([0.0, 1000.0])
    nn.fit(net, one_outlier, [0, 1], validation=0.5, standardize=True)
    assert net.encoding.input_scaling.mean[0] in one_outlier


def test_a_long_run_shows_a_bar(monkeypatch, capsys):
    nn.fit(linear(), X, Y, epochs=2)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("nnlib._support.output.progress.QUIET_SECONDS", -1)
    nn.fit(linear(), X, Y, epochs=2)
    assert "epoch" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"epochs": 0}, "epochs must be"),
        ({"batch_size": 2.5}, "batch_size must be"),
        ({"patience": 3}, "validation"),
        ({"validation": 1.5}, "between 0 and 1"),
        ({"loss": "cross_entropy"}, "does not fit"),
        ({"loss": "squared"}, "mse, mae"),
        ({"optimizer": nn.Adam}, "with brackets"),
        ({"l2": -1}, "0 or more"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(ValueError, match=words):
        nn.fit(linear(), X, Y, **options)
