"""The playground without a browser: its runs, presets, printed code, clicks and files."""

import gc
import itertools
import json
import textwrap
import weakref
from pathlib import Path

import numpy as np
import pytest

import nnlib as nn
from nnlib.explore._playground import layout, picture, playground, settings
from nnlib.explore._playground.examples import Examples
from nnlib.explore._playground.page import Page
from nnlib.explore._playground.presets import PRESETS
from nnlib.explore._playground.run import Run
from nnlib.lessons.l10_representations.morph import best_cut

pytestmark = pytest.mark.filterwarnings("error")
VERSION_1 = Path(__file__).parent / "data" / "playground-format-1.json"


@pytest.fixture(scope="module")
def shared():
    return playground()


@pytest.fixture
def pg(shared):
    shared.reset()
    return shared


@pytest.fixture
def page(pg):
    view = Page(pg, b"")
    yield view
    view.close()


def run_of(preset, epochs, **changes):
    """A preset's run, with no picture."""
    values = {key: control.default for key, control in settings.controls().items()}
    values |= {"points": ()} | settings.spelled_out(PRESETS[preset]) | settings.spelled_out(changes)
    run = Run(values, Examples.make(values, None))
    run.go_to(epochs)
    return run


def assert_code_gives_the_weights(pg, *, by_training, **given):
    exec(pg.code(), given)
    assert ("nn.fit(" in pg.code()) == by_training
    np.testing.assert_array_equal(given["net"].flat, pg.network.flat)
    return given


def caption(pg):
    return " ".join(label.text for label in pg.picture.caption.labels)


def click(page, *pixels):
    page.stroke([[x / layout.WIDTH, 1 - y / layout.HEIGHT] for x, y in pixels], done=True)


def on_plane(x1, x2):
    box, (across, up) = layout.PLANE, (np.array([x1, x2]) / layout.REACH + 1) / 2
    return box.left + across * box.width, box.bottom - up * box.height


# Show the code


@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"data": "spiral", "classes": 4, "optimizer": "Adam", "learning_rate": 0.01, "seed": 3},
        {"data": "hills", "loss": "huber", "noise": 0.1, "penalty": "L2", "init": "he"},
        {"data": "xor", "features": list(settings.FEATURES), "penalty": "L1", "batch_size": "all"},
        {"hidden": [], "features": [], "optimizer": "momentum", "train_share": 0.7, "loss": "mse"},
        {"data": "blank", "classes": 3, "points": [(0.1, 0.2, 0), (-0.5, 0.5, 2)], "init": "tiny"},
        {"data": "plane", "points": [(0.1, 0.2, 0)], "data_seed": 5, "examples": 50},
    ],
    ids=str,
)
def test_the_printed_code_repeats_a_run_exactly(pg, chosen):
    pg.set(**chosen, epoch=6)
    assert not np.array_equal(pg.network.flat, pg.run.weights[0])
    assert_code_gives_the_weights(pg, by_training=True)
    pg.set(epoch=2)
    assert_code_gives_the_weights(pg, by_training=True)


@pytest.mark.parametrize(
    "change", [{"learning_rate": 0.01}, {"points": [(0, 0, 0)]}, {"loss": "mae"}], ids=str
)
def test_a_change_mid_run_keeps_the_weights_and_the_code_then_sets_them(pg, change):
    pg.set(hidden=[8, 8], epoch=3)
    before = pg.network.flat
    pg.set(**change)
    assert pg.run.epoch == 3 and np.array_equal(pg.network.flat, before)
    pg.set(epoch=6)
    with np.printoptions(precision=2, threshold=5):
        assert_code_gives_the_weights(pg, by_training=False)
    pg.restart()
    pg.set(epoch=2)
    assert_code_gives_the_weights(pg, by_training=True)


def test_a_new_learning_rate_is_the_one_used(pg):
    pg.set(batch_size="all", epoch=2)
    net, data = pg.network, pg.run.examples.train
    _, grads = nn.loss_and_gradients(net, data.x, data.y)
    pg.set(learning_rate=3.0, epoch=3)
    for after, before, grad in zip(pg.network.parameters(), net.parameters(), grads, strict=True):
        np.testing.assert_allclose(after, before - 3 * grad, atol=1e-6)


def test_scores_agree_with_a_calculation_by_hand(pg):
    pg.set(noise=0.2, epoch=80)
    run = pg.run
    for data, loss, accuracy in [
        (run.examples.train, run.train_loss, run.train_accuracy),
        (run.examples.test, run.test_loss, run.test_accuracy),
    ]:
        p = pg.network(data.x)[:, 0]
        assert loss == pytest.approx(-np.log(np.where(data.y, p, 1 - p)).mean(), rel=1e-4)
        assert accuracy == np.mean((p >= 0.5) == data.y)


# Presets


def test_the_spiral_preset_reaches_95_percent_for_nine_seeds_of_ten():
    runs = [run_of("Solve the spiral", 90, seed=seed, data_seed=seed) for seed in range(10)]
    assert sum(run.test_accuracy >= 0.95 for run in runs) >= 9


def dead(run):
    return sum(layer.sum() for layer in run.dead_units())


def is_affine(run):
    a, b = np.random.default_rng(0).uniform(-1, 1, (2, 20, 2))
    logits = run.network.logits
    return np.allclose(logits(a) + logits(b), 2 * logits((a + b) / 2), atol=1e-4)


def solved(run):
    return run.test_accuracy >= 0.95


def overfits(run):
    lowest = min(scores[2] for scores in run.scores)
    return run.train_accuracy >= 0.9 and run.test_loss > 1.3 * lowest


CLAIMS = {  # preset: (what its note says happens, the cure that it offers)
    "Three classes": (lambda run: run.sizes[-1] == 3 and solved(run), None),
    "Hills and hollows": (lambda run: run.test_loss < 0.2 * run.examples.test.y.var(), None),
    "The right feature": (solved, None),
    "L1 picks the features": (
        lambda run: solved(run) and np.flatnonzero(run.network.flat[:-1]).tolist() == [2, 3],
        None,
    ),
    "Fails: no bend": (lambda run: is_affine(run) and not solved(run), {"activation": "tanh"}),
    "Fails: too narrow": (lambda run: not solved(run), {"units1": 6}),
    "Fails: all weights zero": (lambda run: not run.network.flat[:-1].any(), {"init": "usual"}),
    "Fails: rate too high": (lambda run: run.diverged, {"learning_rate": 0.1}),
    "Fails: dead ReLUs": (lambda run: dead(run) >= 12, {"learning_rate": 0.01}),
    "Fails: vanishing gradients": (
        lambda run: run.gradient_sizes()[0] < 1e-4 and run.train_loss > 0.68,
        {"activation": "tanh"},
    ),
    "Fails: overfitting": (overfits, {"penalty": "L2"}),
}


@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "Solve the spiral"])
def test_a_preset_does_what_its_note_says(preset):
    claim, cure = CLAIMS[preset]
    run = run_of(preset, 150)
    assert claim(run)
    if cure:
        cured = run_of(preset, 150, **cure)
        assert not claim(cured) and cured.test_loss < 0.7 * run.test_loss


def test_every_note_fits_the_caption():
    for preset in PRESETS.values():
        assert len(textwrap.wrap(preset["note"], picture.LINE)) <= 2
    run = run_of("Fails: overfitting", 0)
    assert (
        f"{len(run.examples.train)} noisy points and {run.network.n_parameters} "
        in (PRESETS["Fails: overfitting"]["note"])
    )


def test_an_explosion_is_explained_and_can_be_recovered_from(pg, page):
    pg.choose_preset("Fails: rate too high")
    page.buttons["Play"].click()
    pg.set(epoch=100)
    page.tick()
    assert "exploded" in caption(pg) and not page.screen.playing and not page.screen.error
    pg.set(learning_rate=0.1)
    page.buttons["Restart"].click()
    pg.set(epoch=100)
    assert "exploded" not in caption(pg) and pg.run.test_loss < 0.01


@pytest.mark.parametrize("data", ["hills", "spiral"])
def test_the_wildest_settings_still_give_a_picture(pg, data):
    wild = {"init": "huge", "learning_rate": 10.0, "optimizer": "momentum", "activation": "gelu"}
    pg.set(data=data, classes=6, hidden=[8] * 6, batch_size="all", epoch=5, **wild)
    assert pg.painter.paint().any() and np.isfinite(pg.network.flat).all()


# The page


def test_rewinding_and_playing_on_gives_the_same_run(pg, page):
    pg.set(epoch=5)
    early = pg.network.flat
    pg.set(epoch=10)
    page.buttons["Play"].click()
    page.panels["rewind"].slider.value = page.panels["rewind"].slider.max // 2
    assert pg.run.epoch == 5 and np.array_equal(pg.network.flat, early) and not page.screen.playing
    pg.set(epoch=14)
    assert_code_gives_the_weights(pg, by_training=True)


def test_a_tick_gives_way_in_the_middle_of_a_long_epoch(pg):
    pg.set(batch_size=1)
    for _ in range(199):
        pg.run.go_to(1, seconds=0)
    assert pg.run.epoch == 0
    pg.run.go_to(1, seconds=0)
    assert pg.run.epoch == 1
    assert_code_gives_the_weights(pg, by_training=True)


def test_clicking_an_edge_or_a_unit_lets_its_parameter_be_read_and_changed(pg, page):
    pg.set(hidden=[2, 2])
    wiring, panel = pg.picture.wiring, page.panels["weights"]
    click(page, wiring.curves[2, -1] - [2, 0])  # the end of the edge from x₁ to the second unit
    assert "weight from x₁ to layer 1 unit 2" in caption(pg) and page.tab_bar.value == "Weights"
    assert panel.value.value == pytest.approx(pg.network.layers[0].weights[1, 0], abs=1e-4)
    panel.value.value = 2.5
    click(page, (layout.columns(2)[2], layout.rows(2)[0]))
    panel.value.value = -1.5
    assert pg.network.layers[0].weights[1, 0] == 2.5 and pg.network.layers[1].bias[0] == -1.5
    assert_code_gives_the_weights(pg, by_training=False)
    panel.value.value = 1e30
    assert "1000" in page.screen.error and pg.network.layers[1].bias[0] == -1.5


def test_points_can_be_clicked_onto_a_blank_plane_and_learnt(pg, page):
    pg.set(data="blank", epoch=3)
    assert pg.run.epoch == 0 and "add points" in caption(pg)
    click(page, on_plane(-0.5, 0.25))
    click(page, pg.picture.plane.key_places[1])
    click(page, on_plane(0.5, 0), on_plane(0.51, 0), on_plane(0.5, 0.5))
    assert pg.values["points"] == ((-0.5, 0.25, 0), (0.5, 0, 1), (0.5, 0.5, 1))
    pg.set(epoch=50)
    assert pg.network.predict([[-0.5, 0.25], [0.5, 0]]).tolist() == [0, 1]


def test_a_pinned_run_outlasts_a_preset_but_not_reset(pg):
    pg.set(epoch=5)
    loss = pg.run.test_loss
    pg.act(pg.buttons["Pin"])
    pg.choose_preset("Three classes")
    assert pg.values["pinned"].loss == loss and len(pg.picture.plane.pinned.get_xydata()) > 10
    pg.reset()
    assert len(pg.picture.plane.pinned.get_xydata()) == 0


def test_hidden_controls_are_gone_and_cannot_be_clicked():
    pg = playground(hide=["features", "Training", "points", "code", "pin"])
    page = Page(pg, b"")
    assert not {"x1", "optimizer", "pen"} & page.inputs.keys() and "layers" in page.inputs
    assert "Training" not in page.tab_bar.options and "Pin" not in page.buttons
    click(page, (layout.columns(2)[0], layout.rows(7)[0]))
    click(page, on_plane(0, 0))
    assert pg.values["x1"] and pg.values["points"] == ()
    page.close()


def test_closing_leaves_no_widget_or_run_behind():
    from ipywidgets.widgets.widget import _instances

    before, pg = set(_instances), playground()
    Page(pg, b"").close()
    assert set(_instances) == before
    run = weakref.ref(pg.run)
    del pg
    gc.collect()
    assert run() is None


# The reader's own data


def test_own_data_is_learnt_in_any_units_and_named_in_plain_text():
    rng = np.random.default_rng(0)
    y = rng.choice(["oak", "$elm$", "_ash"], 2500)
    x = np.c_[5e6 + 1e4 * (y == "oak"), 1e-4 * (y == "_ash")] + rng.normal(
        0, [1e3, 1e-5], (2500, 2)
    )
    original = x.copy()
    pg = playground(x, y.tolist(), names=("<b>$x_1$</b>", r"cost in $\oops$"), epoch=2)
    assert pg.run.test_accuracy > 0.98 and "2,000 of your 2,500" in caption(pg)
    assert pg.painter.paint().any() and np.array_equal(x, original)
    assert pg.figure.axes[1].get_xlabel() == r"x₁: <b>\$x_1\$</b>"
    assert [label.text for label in pg.picture.plane.labels.labels] == ["$elm$", "_ash", "oak"]
    assert_code_gives_the_weights(pg, by_training=True, x=x, y=y)


def test_own_quantities_are_a_regression_even_beside_a_constant_column():
    x = np.c_[np.arange(100), np.full(100, 7)]
    y = 2 * x[:, 0] + 1
    pg = playground(x, y, hidden=[], epoch=20)
    assert pg.network.output == "identity" and pg.run.test_loss < 1e-4
    assert_code_gives_the_weights(pg, by_training=True, x=x, y=y)


SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": SQUARE}, "both x and y"),
        ({"x": np.ones((4, 3)), "y": [0, 1, 0, 1]}, "two columns"),
        ({"x": [[0, 0], [np.nan, 1]], "y": [0, 1]}, "row 1"),
        ({"x": SQUARE, "y": ["a", "b", None, "a"]}, "row 2"),
        ({"x": SQUARE, "y": [0, 1]}, "4 rows but y has 2"),
        ({"x": SQUARE, "y": ["a"] * 4}, "nothing to learn"),
        ({"x": np.ones((11, 2)), "y": list("abcdefghijk")}, "11 classes"),
        ({"hide": ["colour"]}, "Unknown control to hide 'colour'"),
        ({"lr": 0.1}, "Unknown setting 'lr'.*learning_rate"),
        ({"hidden": [9]}, "units1 must be one of"),
        ({"hidden": [2] * 7}, "up to 6"),
        ({"noise": 2}, "from 0 to 0.5"),
        ({"features": ["x3"]}, "Unknown feature"),
        ({"epoch": -1}, "0 or more"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, message):
    with pytest.raises(ValueError, match=message):
        playground(**arguments)


# Files


def test_a_version_1_file_still_opens():
    pg = playground(load=VERSION_1)
    assert pg.run.sizes == [2, 5, 3, 7, 3] and pg.values["hard"]
    assert [feature.label for feature in pg.run.features] == ["x₂", "x₁x₂"]
    options = {"optimizer": nn.Adam(0.01), "batch_size": None, "seed": 7, "l2": 0.003}
    assert pg.run.options == options and pg.run.examples.clicked == [[0.25, -0.5, 2]]


def test_a_version_2_file_continues_the_run_that_it_was_saved_from():
    pg = playground(load=VERSION_1.with_name("playground-format-2.json"))
    pg.set(epoch=9)
    assert pg.run.test_loss == pytest.approx(0.27216, abs=1e-5)


def test_saved_settings_repeat_the_run_and_are_never_overwritten_unasked(pg, tmp_path):
    path = tmp_path / "my séttings.json"
    pg.set(data="moons", noise=0.13, hidden=[3], points=[(0.5, 0.5, 1)], epoch=3)
    weights = pg.network.flat
    pg.save(path)
    pg.reset()
    with pytest.raises(FileExistsError, match="already exists"):
        pg.save(path)
    pg.load(path)
    pg.set(epoch=3)
    assert np.array_equal(pg.network.flat, weights)
    pg.reset()
    pg.save(path, overwrite=True)
    assert json.loads(path.read_bytes())["settings"]["data"] == "circle"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_windows_editor_opens(pg, tmp_path, encoding):
    path = tmp_path / "edited.json"
    path.write_text(VERSION_1.read_text("utf-8"), encoding, newline="\r\n")
    pg.load(path)
    assert pg.run.sizes == [2, 5, 3, 7, 3]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"{", b"\x89PNG\xff", "not a JSON file"),
        (b"]\n}", b"", "damaged"),
        (b"nnlib playground", b"other", "not saved by the playground"),
        (b'"version": 1', b'"version": 3', "version 3"),
        (b'"points"', b'"dots"', "damaged"),
        (b'"noise": 0.05', b'"noise": NaN', "noise must be a number"),
        (b'"noise": 0.05', b'"noise": "0,05"', "noise must be a number"),
        (b'"noise": 0.05', b'"noise": 0.05, "noise": 0.1', "noise twice"),
        (b'"layers": 3', b'"layers": 2.5', "layers must be a whole number"),
        (b'"hard": true', b'"hard": "false"', "true or false"),
        (b'"spiral"', b'"your own"', r"playground\(x, y\)"),
        (b"0.25", b"25", "A point is"),
        pytest.param(b"{", b" " * 1_000_000 + b"{", "over 1 MB", id="large"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_changes_nothing(pg, tmp_path, old, new, message):
    path, before = tmp_path / "bad.json", dict(pg.values)
    path.write_bytes(VERSION_1.read_bytes().replace(b"\r\n", b"\n").replace(old, new, 1))
    with pytest.raises(ValueError, match=f"Cannot load bad.json.*{message}"):
        pg.load(path)
    assert pg.values == before


# Lesson 10's other explorers


@pytest.mark.parametrize("seed", range(3))
def test_the_best_cut_is_within_a_point_of_an_exhaustive_search(seed):
    data = nn.datasets.circle(16, seed=seed)
    direction, place, accuracy = best_cut(data.x, data.y)
    agrees = np.mean((data.x @ direction > place) == data.y)
    assert accuracy == max(agrees, 1 - agrees)
    most = 0
    for i, j in itertools.permutations(range(16), 2):
        side = (data.x - data.x[i]) @ ((data.x[j] - data.x[i])[::-1] * [-1, 1]) > 0
        most = max(most, 2 + np.delete(side == data.y, [i, j]).sum())  # a nudge wins those two
    assert most - 1 <= 16 * accuracy <= most  # it tries whole degrees only


@pytest.mark.parametrize("seed", range(8))
def test_a_run_that_was_changed_on_the_way_loads_as_that_run(seed, tmp_path):
    rng, pg = np.random.default_rng(seed), nn.explore.playground(examples=50, optimizer="Adam")
    changes = [
        lambda: pg.set(learning_rate=float(rng.choice([0.003, 0.01, 0.03]))),
        lambda: pg.set(points=[*pg.values["points"], (*rng.uniform(-1, 1, 2).tolist(), 1)]),
        lambda: (pg.set(chosen=int(rng.integers(5))), pg.edit(rng.normal())),
    ]
    for i in rng.integers(3, size=6):
        pg.set(epoch=max(0, pg.run.epoch + int(rng.choice([-3, 0, 4, 7]))))
        changes[i]()
    pg.set(epoch=60)
    pg.save(tmp_path / "run.json")
    other = nn.explore.playground(data="xor")
    other.load(tmp_path / "run.json")
    other.set(epoch=60)
    for twin in (other, nn.explore.playground(load=tmp_path / "run.json", epoch=60)):
        assert np.array_equal(twin.network.flat, pg.network.flat)


def test_saving_replaces_only_the_playgrounds_own_files(tmp_path):
    (tmp_path / "mine.ipynb").write_text("{}", encoding="utf-8")
    with pytest.raises(FileExistsError, match="not saved by the playground"):
        nn.explore.playground().save(tmp_path / "mine.ipynb", overwrite=True)
