"""Draw a digit, and see what a network is given, what its layers find, and what it answers."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from PIL import Image, ImageDraw

from nnlib import plots
from nnlib.arrays import Array
from nnlib.datasets.centring import FRAME, centre_digit
from nnlib.explore.engine import Explorer, Pointer, Stored, Stroke, Toggle, Update, Values
from nnlib.network import Network

from .drawings import INKED, MapSheet

SHEET = 8 * FRAME  # pixels along a side of the pad
PEN = 0.07  # the line's width, as a share of that side
MOST_LAYERS = 3


def _arc(x: float, y: float, radius: float, start: float, end: float) -> Array:
    angles = np.radians(np.linspace(start, end, 30))
    return np.column_stack([x + 1.2 * radius * np.cos(angles), y + radius * np.sin(angles)])


# A drawing is a list of lines, and a line is a list of (across, up) points from 0 to 1.
THREE = [_arc(0.47, 0.67, 0.16, 150, -90), _arc(0.47, 0.33, 0.18, 90, -150)]
EXAMPLES = {
    "A small 4 in the corner": [
        [(0.15, 0.94), (0.08, 0.7), (0.38, 0.7)],
        [(0.31, 0.94), (0.29, 0.5)],
    ],
    "A 7 with a bar": [[(0.28, 0.8), (0.72, 0.8), (0.45, 0.15)], [(0.38, 0.48), (0.76, 0.48)]],
    "Not a digit": [[(0.25, 0.2), (0.75, 0.8)], [(0.25, 0.8), (0.75, 0.2)]],
}


def digit_pad(network: Network) -> Explorer:
    """For any softmax network, dense or convolutional, that takes 28 × 28 pixels from 0 to 1."""
    if (
        not isinstance(network, Network)
        or network.output != "softmax"
        or network.input_shape not in [(FRAME * FRAME,), (1, FRAME, FRAME)]
    ):
        raise ValueError('The pad needs a network for 28×28 images, with output="softmax".')
    net = network.copy()
    labels = range(net.n_outputs) if net.classes is None else net.classes
    names = [plots.plain(label) for label in labels]

    def draw(figure: Figure) -> Update:
        grid = figure.add_gridspec(1, 4, width_ratios=[3.2, 1.4, 2.8, 1.4])
        pad, given, answer = (figure.add_subplot(grid[i]) for i in (0, 1, 3))
        paper = plots.Pixels(pad, [[0]], cmap=INKED, extent=(0, 1, 0, 1), smooth=True)
        pad.set(title="draw here", xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal")
        pad.spines[:].set(visible=True, color=plots.INPUT, linewidth=2)
        seen = plots.Pixels(given, np.zeros((FRAME, FRAME)))
        given.set_title(f"what it saw\n{FRAME}×{FRAME}")
        shapes = [maps.shape for maps in _hidden(net, np.zeros((FRAME, FRAME)))]
        sheets = _sheets(figure, grid[2], shapes)
        bars = answer.barh(range(len(names)), 0, color=plots.OUTPUT)
        answer.set(xlabel="probability", xlim=(0, 1), ylim=(len(names) - 0.5, -0.5), xticks=[0, 1])
        answer.set_yticks(range(len(names)), names)
        verdict = figure.suptitle(" ", size=14)

        def update(lines: Sequence[Array], centre: bool, **_: object) -> None:
            ink = _ink(lines)
            shrunk = ink.reshape(FRAME, -1, FRAME, SHEET // FRAME).mean(axis=(1, 3))
            image = centre_digit(ink) if centre and lines else shrunk
            inked = bool(lines)  # with a blank pad there is nothing to ask the network
            p = net(image) * inked
            paper.set_values(ink)
            seen.set_values(image)
            for sheet, maps in zip(sheets, _hidden(net, image), strict=True):
                sheet.set_values(maps * inked)
            for bar, probability in zip(bars, p, strict=True):
                bar.set_width(probability)
            first, second = np.argsort(-p)[:2]
            verdict.set_text(
                f"It reads {names[first]}, with probability {p[first]:.2f}. "
                f"Next is {names[second]}, with {p[second]:.2f}."
                if inked
                else "Draw one digit on the pad."
            )

        return update

    def write(stroke: Stroke, values: Values) -> Values:
        """`kept` holds only the reader's finished lines, so a first stroke erases the example."""
        lines = (*values["kept"], stroke.points)
        return {"lines": lines, "kept": lines if stroke.done else values["kept"]}

    return Explorer(
        "digit_pad",
        draw,
        {
            "centre": Toggle("centre and scale it", True),
            "lines": Stored("lines on the pad", THREE),
            "kept": Stored("finished lines", ()),
        },
        presets={name: {"lines": lines} for name, lines in EXAMPLES.items()},
        buttons={"Clear": lambda values: {"lines": (), "kept": ()}},
        pointer=Pointer(write, "Draw a digit.", ink=PEN),
        size=(9.6, 4.2),
        alt="A pad with a 3 drawn on it, the 28 by 28 image made from it, the activity of each "
        "hidden layer, and a bar for the probability of each digit.",
    )


def _ink(lines: Sequence[Array]) -> Array:
    """The drawing as an array: 0 for paper and 1 for ink."""
    sheet, radius = Image.new("F", (SHEET, SHEET)), PEN * SHEET / 2
    pen = ImageDraw.Draw(sheet)
    for line in lines:
        points = [(SHEET * across, SHEET * (1 - up)) for across, up in line]
        pen.line(points, fill=1, width=round(2 * radius))
        for x, y in points:  # round off the ends and the corners
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=1)
    return np.asarray(sheet)


def _hidden(net: Network, image: Array) -> list[Array]:
    """Each hidden layer's maps, after any pooling and activation. A dense unit is a 1 × 1 map."""
    found: list[Array] = []
    for layer, values in zip(net.layers, net.layer_outputs(image), strict=True):
        if layer.parameter_names:
            found.append(values)
        elif found and values.ndim == found[-1].ndim:
            found[-1] = values
    return [maps if maps.ndim == 3 else maps[:, None, None] for maps in found[:-1][:MOST_LAYERS]]


def _sheets(figure: Figure, place: SubplotSpec, shapes: list[tuple[int, ...]]) -> list[MapSheet]:
    if not shapes:
        ax = figure.add_subplot(place)
        ax.text(0.5, 0.5, "no hidden layer", ha="center", color=plots.GREY)
        ax.set_axis_off()
        return []
    counts = np.array([shape[0] for shape in shapes])
    across = np.ceil(counts / np.maximum(2, np.sqrt(counts) // 2)).astype(int)
    cells = place.subgridspec(len(shapes), 1, height_ratios=np.ceil(counts / across) / across)
    sheets = []
    for index, (count, rows, columns) in enumerate(shapes):
        ax = figure.add_subplot(cells[index])
        what = f"{count} maps of {rows}×{columns}" if rows * columns > 1 else f"{count} units"
        ax.set_title(f"layer {index + 1}: {what}", size=12, pad=5)
        sheets.append(MapSheet(ax, count, across[index]))
    return sheets
