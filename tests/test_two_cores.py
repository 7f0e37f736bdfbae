"""A large batch is shared with a second core. That must change the time, and nothing else."""

import threading

import numpy as np
import pytest

import nnlib as nn
from nnlib._support.speed import two_cores

RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(43, 64)), RNG.integers(3, size=43)  # the last batch has an odd size


def dense():
    return nn.mlp([64, 30, 30, 3], output="softmax", dropout=0.3, dtype=np.float64)


def convolutional():
    layers = nn.cnn((1, 8, 8), [3], 3, classes=3).layers
    return nn.Network([nn.RandomShift((1, 8, 8)), *layers], "softmax", np.float64)


def trained(network, **options):
    history = nn.fit(network, X, Y, epochs=3, batch_size=8, l2=0.01, **options)
    return np.concatenate([network.flat, history.loss])


@pytest.fixture
def halves(monkeypatch):
    """Calling it makes every batch large enough. It returns a list that counts those shared."""

    def switch_on():
        shared, side_by_side = [], two_cores._side_by_side
        monkeypatch.setattr(two_cores, "WORTH_SHARING", 1)
        monkeypatch.setattr(
            two_cores, "_side_by_side", lambda *jobs: shared.append(1) or side_by_side(*jobs)
        )
        return shared

    return switch_on


@pytest.mark.parametrize("make", [dense, convolutional])
@pytest.mark.parametrize("options", [{}, {"class_weight": {0: 3, 2: 0.5}}, {"loss": "mse"}])
def test_halves_train_as_the_whole_batch_does_with_the_same_random_choices(make, options, halves):
    whole, shared = trained(make(), **options), halves()
    np.testing.assert_allclose(trained(make(), **options), whole, atol=1e-10)
    assert len(shared) == 15


def test_threads_and_the_generator_give_the_same_run(halves):
    halves()
    by_steps = dense()
    list(nn.train(by_steps, X, Y, epochs=3, batch_size=8, l2=0.01))
    for threads in (1, 2):
        np.testing.assert_allclose(
            trained(dense(), threads=threads)[:-3], by_steps.flat, atol=1e-10
        )


def test_a_busy_helper_changes_no_digit(halves):
    halves()
    helped, release = trained(dense()), threading.Event()
    two_cores._helper.submit(release.wait)
    try:
        alone = trained(dense())
    finally:
        release.set()
    assert np.array_equal(alone, helped)


def test_it_works_where_no_thread_can_start(halves, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    halves()
    helped = trained(dense())
    monkeypatch.setattr(two_cores, "_helper", two_cores.ThreadPoolExecutor(1))
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert np.array_equal(trained(dense(), progress=False), helped)
    assert two_cores._helper is None  # or every refused job would wait in its queue for ever


def test_a_layer_or_loss_of_your_own_sees_the_whole_batch(halves):
    class Mine(nn.Dense):
        pass

    class MineWithoutWeights(nn.Activation):
        pass

    shared = halves()
    trained(nn.Network([Mine(64, 3)], "softmax"))
    trained(nn.Network([MineWithoutWeights("tanh"), nn.Dense(64, 3)], "softmax"))
    trained(dense(), loss=lambda logits, target: (logits * target).mean() ** 2)
    assert not shared
