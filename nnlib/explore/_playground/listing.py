"""Generating the script for "Show the code", which reproduces the network on the screen."""

import sys
from typing import Any

import numpy as np

from nnlib.arrays import Array
from nnlib.explore.engine import Values
from nnlib.preprocessing import Scaling

from .examples import MOST_ROWS, OwnData, generator_options, split_options
from .run import Run


def listing(run: Run, values: Values, own: OwnData | None) -> str:
    columns = ", ".join(feature.code for feature in run.features)
    options = {key: value for key, value in run.mlp_options.items() if value is not None}
    lines = [
        "import numpy as np",
        "import nnlib as nn",
        "",
        *_data(run, values, own),
        "",
        "def features(points):",
        "    x1, x2 = points.T",
        f"    return np.column_stack([{columns}])",
        "",
        f"net = nn.mlp({run.sizes}, {_keywords(options)})",
        *(_training(run) if run.is_single_fit else _weights(run)),
    ]
    return "\n".join(lines) + "\n"


def _data(run: Run, values: Values, own: OwnData | None) -> list[str]:
    split = f"train, test = data.split({_keywords(split_options(values))})"
    if own:
        lines = [*_own_data(own), split]
    elif values["data"] == "blank":
        lines = ["train = nn.datasets.Dataset(np.empty((0, 2)), np.empty(0))"]
    else:
        options = _keywords(generator_options(values))
        lines = [f"data = nn.datasets.{values['data']}({options})", split]
    if run.examples.clicked:
        lines += [
            f"clicked = np.array({run.examples.clicked})",
            "train = nn.datasets.Dataset(",
            "    np.r_[train.x, clicked[:, :2]], np.r_[train.y, clicked[:, 2]]",
            ")",
        ]
    return lines


def _own_data(own: OwnData) -> list[str]:
    answers = "np.argmax(y, axis=1)" if own.one_hot else "np.ravel(y)"
    if own.y_scaling:
        targets = _rescaled(answers, own.y_scaling)
    else:
        targets = f"np.unique({answers}, return_inverse=True)[1]"
    lines = [
        "# x and y are what you gave the playground. Each column is rescaled to run from -1 to 1.",
        f"points = {_rescaled('x', own.x_scaling)}",
        f"data = nn.datasets.Dataset(points, {targets})",
    ]
    if own.rows_given > MOST_ROWS:
        lines.append(f"data = data[np.random.default_rng(0).permutation(len(data))[:{MOST_ROWS}]]")
    return lines


def _training(run: Run) -> list[str]:
    if run.epoch == 0:
        return []
    options = dict(run.options)
    return [
        f"optimizer = nn.{options.pop('optimizer')}",
        "history = nn.fit(",
        "    net, features(train.x), train.y, optimizer=optimizer,",
        f"    epochs={run.epoch}, {_keywords(options)},",
        ")",
    ]


def _weights(run: Run) -> list[str]:
    lines = ["", "# Something was changed during the run, so here are the weights themselves."]
    for index, layer in enumerate(run.network.layers):
        for name, array in zip(layer.parameter_names, layer.parameters(), strict=True):
            lines.append(f"net.layers[{index}].{name} = {_exactly(array)}")
    return lines


def _exactly(array: Array) -> str:
    """With as many digits as it takes to get the same float32 back, whatever the print options."""
    digits: Any = {"float_kind": lambda value: np.format_float_positional(value, trim="0")}
    text = np.array2string(array, 100, separator=", ", formatter=digits, threshold=sys.maxsize)
    return text.replace("\n", "\n   ")


def _rescaled(name: str, scaling: Scaling) -> str:
    return f"(np.asarray({name}, float) - {scaling.mean.tolist()}) / {scaling.spread.tolist()}"


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{key}={value!r}".replace("'", '"') for key, value in options.items())
