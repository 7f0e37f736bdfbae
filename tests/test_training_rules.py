"""`fit` beside a plain loop written from the manual, with every option in play."""

import numpy as np
import pytest

import nnlib as nn
from nnlib.autodiff import Variable
from nnlib.splitting import fold_rows, split_rows

RNG = np.random.default_rng(0)
X, NEW_X = RNG.normal(size=(2, 45, 16))
Y, NEW_Y = RNG.choice(3, (2, 45), p=[0.6, 0.3, 0.1])
NETWORKS = {
    "dense": lambda: nn.mlp([16, 7, 3], output="softmax", dtype=np.float64),
    "large": lambda: nn.mlp([16, 1100, 3], output="softmax", dtype=np.float64),
    "cnn": lambda: nn.cnn((4, 4), [2], 2, 3, dtype=np.float64),
    "recurrent": lambda: nn.Network([nn.Recurrent(4, 4, 3), nn.Dense(3, 3)], "softmax", np.float64),
}


def weighted_loss_and_gradients(net, x, y, weights):
    rows = [nn.loss_and_gradients(net, x[i : i + 1], y[i : i + 1]) for i in range(len(x))]
    flat = np.array([np.concatenate(gradients, axis=None) for _, gradients in rows])
    return weights[y] @ [loss for loss, _ in rows] / len(x), weights[y] @ flat / len(x)


@pytest.mark.parametrize("make", NETWORKS.values(), ids=NETWORKS)
@pytest.mark.parametrize("kind", ["momentum", "adam"])
def test_every_option_at_once(make, kind):
    net, twin, rng = make(), make(), np.random.default_rng(3)
    optimizer = nn.SGD(0.05, 0.7) if kind == "momentum" else nn.Adam(0.05, 0.8, 0.95, 1e-3)
    options = {"epochs": 2, "batch_size": 20, "l1": 0.01, "l2": 0.1, "class_weight": {1: 2, 2: 5}}
    history = nn.fit(
        net,
        X,
        Y,
        optimizer=optimizer,
        schedule=lambda done: 2 - done,
        validation=(NEW_X, NEW_Y),
        seed=3,
        **options,
    )

    weights = np.array([1, 2, 5]) / np.array([1, 2, 5])[Y].mean()
    names = [name for layer in twin.layers for name in layer.parameter_names]
    is_weight = np.repeat([name != "bias" for name in names], [a.size for a in twin.parameters()])
    m = v = t = 0
    for epoch in range(2):
        order, total = rng.permutation(45), 0
        for rows in np.split(order, [20, 40]):
            loss, g = weighted_loss_and_gradients(twin, X[rows], Y[rows], weights)
            g, total, t = g + 0.1 * is_weight * twin.flat, total + loss * len(rows), t + 1
            rate = 0.05 * (2 - (t - 0.5) / 6)
            if kind == "momentum":
                m = 0.7 * m + g
                moved, reach = twin.flat - rate * m, rate / 0.3
            else:
                m, v = 0.8 * m + 0.2 * g, 0.95 * v + 0.05 * g**2
                reach = rate / (np.sqrt(v / (1 - 0.95**t)) + 1e-3)
                moved = twin.flat - reach * m / (1 - 0.8**t)
            twin.flat = np.sign(moved) * np.maximum(np.abs(moved) - 0.01 * is_weight * reach, 0)
        validation_loss, _ = weighted_loss_and_gradients(twin, NEW_X, NEW_Y, weights)
        assert history.loss[epoch] == pytest.approx(total / 45)
        assert history.validation_loss[epoch] == pytest.approx(validation_loss)
        assert history.validation_accuracy[epoch] == nn.accuracy(twin, NEW_X, NEW_Y)
    np.testing.assert_allclose(net.flat, twin.flat, atol=1e-9)
    assert (history.steps, history.batch_loss) == (6, pytest.approx(loss))


def scripted(positions, **options):
    """Train one bias that goes to each position in turn, one for each epoch. Its target is 0."""
    net, moves = nn.mlp([1, 1], init="zeros", dtype=np.float64), iter(positions)
    net.flat = [0, 10]

    class Jump(nn.SGD):
        def step(self, weights, gradient, rate, memory):
            weights[-1] = next(moves)

    try:
        return net, nn.fit(net, [0.0], [0.0], optimizer=Jump(), epochs=len(positions), **options)
    except nn.TrainingDiverged as error:
        return net, error.history


@pytest.mark.parametrize(
    ("positions", "epochs", "best", "stopped"),
    [
        ([3, 2, 4, 5, 1], 4, 2, "early"),
        ([3, 2, 4, 1, 5, 6, 0], 6, 4, "early"),  # an improvement starts the count again
        ([3, 2, -2, 4, 1], 4, 2, "early"),  # a tie is no improvement
        ([3, 2, 1.9999, 4, 5, 0], 5, 3, "early"),
        ([3, 1, 2], 3, 2, None),  # the epochs run out first
        ([1, 2, 3, 0], 3, 1, "early"),
    ],
)
def test_early_stopping(positions, epochs, best, stopped):
    net, history = scripted(positions, validation=([0.0], [0.0]), patience=2)
    assert (history.epochs, history.best_epoch, history.stopped) == (epochs, best, stopped)
    assert net.flat[-1] == positions[best - 1]


def test_without_patience_the_last_weights_stay():
    net, history = scripted([3, 1, 2], validation=([0.0], [0.0]))
    assert (net.flat[-1], history.best_epoch) == (2, 2)


def test_divergence_goes_back_to_the_start_of_the_best_epoch():
    net, history = scripted([17, 18, 2, 19, np.inf])
    assert (history.stopped, net.flat[-1]) == ("diverged", 2)


def rows_trained_on(net, rows, **options):
    seen = set()

    def spy(prediction, target):
        seen.update(target[:, 0].tolist() if len(target) == 1 else [])
        return 0.0, np.zeros_like(prediction)

    nn.fit(net, rows, rows, loss=spy, epochs=1, batch_size=1, **options)
    return seen


def test_no_later_fit_validates_on_a_row_that_any_earlier_fit_trained_on():
    net, rows = nn.mlp([1, 1]), np.arange(100.0)
    first = rows_trained_on(net, rows, validation=0.3)
    rows_trained_on(net, rows + 1000, validation=0.3, seed=1)
    assert len(first) == 70 and first <= rows_trained_on(net, rows, validation=0.2, seed=2)


def test_class_weights_and_scaling_come_from_the_training_rows():
    y, net = np.repeat([0, 1], [9, 2]), nn.mlp([1, 1], output="sigmoid", init="zeros")
    x = np.where(y, 4.0, 1.0)
    options = {"validation": 0.45, "class_weight": "balanced", "standardize": True}
    nn.fit(net, x, y, optimizer=nn.SGD(1), epochs=1, batch_size=None, **options)
    assert net.encoding.input_scaling.mean == pytest.approx(
        [1.5]
    )  # five of one, and one of the other
    assert net.layers[0].bias == pytest.approx([0], abs=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_splits_and_folds_take_evenly_from_each_class(seed):
    groups = np.random.default_rng(seed).permutation(
        np.repeat(range(9), [60, 30, 30, 20, *[1] * 5])
    )
    kept, held = split_rows(145, 0.4, seed, groups)
    assert sorted([*kept, *held]) == list(range(145)) and len(held) == 58
    assert np.bincount(groups[held]) == pytest.approx([24, 12, 12, 8], abs=3)
    assert not np.array_equal(held, split_rows(145, 0.4, seed + 1, groups)[1])
    folds = fold_rows(145, 5, seed, groups)
    assert sorted(np.concatenate(folds)) == list(range(145))
    assert all(np.bincount(groups[fold])[:4].tolist() == [12, 6, 6, 4] for fold in folds)


def test_the_schedule_climbs_for_a_tenth_and_falls_to_zero():
    assert [nn.warmup_then_decay(done) for done in (0, 0.05, 0.1, 0.55, 1)] == pytest.approx(
        [0, 0.5, 1, 0.5, 0]
    )


def test_descent_keeps_a_memory_for_each_variable_and_scales_its_rate():
    a, b = Variable(1.0), Variable(2.0)
    descent = nn.Descent([a, b], nn.SGD(0.1, 0.5))
    for factor in (1, 0.5):
        (3 * a - b).backward()
        descent.step(factor)
    assert (a.value, b.value) == pytest.approx((1 - 0.3 - 0.225, 2 + 0.1 + 0.075))
