"""The charts put each number, colour and image where a reader will look for it."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_notebook

import nnlib as nn
from nnlib.course.run_notebook import run
from nnlib.lessons.l14_interpretability.drawings import AttributionMap


@pytest.fixture
def ax():
    return Figure(figsize=(4, 4)).subplots()


def colour_at(ax, x, y):
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    across, up = ax.transData.transform((x, y)).astype(int)
    return np.asarray(canvas.buffer_rgba())[-up, across, :3].astype(int)


def test_learning_curves_count_epochs_from_one(ax):
    nn.plots.learning_curves(ax, nn.History(loss=[3, 2], validation_loss=[4, 5]))
    drawn = {line.get_label(): line.get_xydata().tolist() for line in ax.lines}
    assert drawn == {"training": [[1, 3], [2, 2]], "validation": [[1, 4], [2, 5]]}


def test_confusion_matrix_has_true_classes_in_rows(ax):
    nn.plots.confusion_matrix(ax, [[5, 3], [0, 7]], ["oak", "elm"])
    assert {text.get_text(): text.get_position() for text in ax.texts}["3"] == (1, 0)
    red, _, blue = colour_at(ax, 1.3, 0.3)
    assert red > blue + 50
    red, _, blue = colour_at(ax, 0.3, 0.3)
    assert blue > red + 30
    assert colour_at(ax, 0.3, 1.3).min() > 250


def test_image_grid_fills_rows_first(ax):
    tiles = nn.plots.image_grid(ax, np.ones((3, 4, 4)), ["a", "b", "two\nlines"], columns=2)
    first, second, third = (tile.extent for tile in tiles)
    assert second[0] > first[1] and second[2:] == first[2:]
    assert third[:2] == first[:2] and third[3] < first[2]


def test_a_signed_image_of_zeros_is_white(ax):
    nn.plots.image_grid(ax, np.zeros((1, 4, 4)), signed=True)
    assert colour_at(ax, 0.5, -0.5).min() > 250


def test_an_attribution_map_outlines_the_figure(ax):
    figure = np.zeros((4, 4))
    figure[0, 2] = 1
    heat = AttributionMap(ax, figure.shape)
    heat.show(-figure, figure)
    sides = heat.outline.get_xydata().reshape(-1, 3, 2)[:, :2]
    assert sorted(sides.mean(axis=1).tolist()) == [[1.5, 0], [2, -0.5], [2, 0.5], [2.5, 0]]
    red, _, blue = colour_at(ax, 2, 0)
    assert red > blue + 50


@pytest.mark.parametrize(
    ("chart", "arguments", "message"),
    [
        ("learning_curves", [nn.History()], "no finished epoch"),
        ("confusion_matrix", [[[1, 2, 3]]], "square"),
        ("confusion_matrix", [np.eye(2), ["one"]], "2 labels"),
        ("image_grid", [np.ones((4, 4))], "count, height, width"),
        ("image_grid", [np.ones((2, 4, 4)), ["one"]], "2 captions"),
    ],
)
def test_bad_input_is_named(ax, chart, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(nn.plots, chart)(ax, *arguments)


def drawn(draw):
    figure = Figure(figsize=(2, 2))
    draw(figure.add_axes((0, 0, 1, 1)))
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.array(canvas.buffer_rgba())


@pytest.mark.parametrize("channels", [1, 3])
def test_images_are_drawn_as_a_network_takes_them(channels):
    images = np.random.default_rng(0).random((2, channels, 5, 6))
    as_matplotlib_takes_them = np.moveaxis(images, 1, 3).squeeze()
    first = drawn(lambda ax: nn.plots.image_grid(ax, images))
    assert np.array_equal(
        first, drawn(lambda ax: nn.plots.image_grid(ax, as_matplotlib_takes_them))
    )


@pytest.mark.parametrize(("invert", "axis"), [("invert_yaxis", 0), ("invert_xaxis", 1)])
def test_pixels_follow_an_inverted_axis(invert, axis):
    values = [[0, 0.3], [0.6, 1]]
    flipped = drawn(lambda ax: (nn.plots.Pixels(ax, values), getattr(ax, invert)()))
    assert np.array_equal(flipped, drawn(lambda ax: nn.plots.Pixels(ax, np.flip(values, axis))))


def test_pyplot_still_shows_after_its_first_use_inside_a_figure():
    first = (
        "import nnlib as nn, matplotlib.pyplot as plt\nwith nn.plots.figure('a', 'b'): plt.gcf()"
    )
    notebook = new_notebook(cells=[new_code_cell(first), new_code_cell("plt.plot([1, 2]);")])
    run(notebook)
    assert ["image/png" in output.data for output in notebook.cells[1].outputs] == [True]
