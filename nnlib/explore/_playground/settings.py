"""Everything that can be set in the playground, and what each setting means to nnlib."""

from collections.abc import Callable, Collection
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from nnlib._support.checks.arguments import choose
from nnlib.activations import ACTIVATIONS
from nnlib.arrays import Array
from nnlib.explore.engine import Choice, Control, Slider, Toggle, Values
from nnlib.optimizers import SGD, Adam, Optimizer

MOST_LAYERS, MOST_UNITS, MOST_CLASSES = 6, 8, 6


class Feature(NamedTuple):
    label: str
    code: str
    function: Callable[[Array, Array], Array]


FEATURES = {
    "x1": Feature("x₁", "x1", lambda x1, x2: x1),
    "x2": Feature("x₂", "x2", lambda x1, x2: x2),
    "x1_squared": Feature("x₁²", "x1**2", lambda x1, x2: x1**2),
    "x2_squared": Feature("x₂²", "x2**2", lambda x1, x2: x2**2),
    "product": Feature("x₁x₂", "x1 * x2", lambda x1, x2: x1 * x2),
    "sin_x1": Feature("sin 5x₁", "np.sin(5 * x1)", lambda x1, x2: np.sin(5 * x1)),
    "sin_x2": Feature("sin 5x₂", "np.sin(5 * x2)", lambda x1, x2: np.sin(5 * x2)),
}
NO_FEATURE = Feature("0", "0 * x1", lambda x1, x2: 0 * x1)  # a network needs at least one input
UNITS = [f"units{layer}" for layer in range(1, MOST_LAYERS + 1)]

DATA = ["circle", "xor", "blobs", "spiral", "moons", "plane", "hills", "blank"]
OWN = "your own"
ANY_CLASSES = ("circle", "blobs", "spiral", "blank")
RATES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0]
OPTIMIZERS: dict[str, Callable[[float], Optimizer]] = {
    "SGD": SGD,
    "momentum": lambda rate: SGD(rate, momentum=0.9),
    "Adam": Adam,
}
INITS = {"usual": None, "zeros": "zeros", "tiny": 0.01, "huge": 5.0}
INITS |= {rule: rule for rule in ("glorot", "he", "lecun")}

# Changing a setting in RESTARTS starts a new run. One in RETUNES keeps the current weights.
RESTARTS = {"data", "classes", "noise", "examples", "train_share", "data_seed"}
RESTARTS |= {"layers", "activation", "init", "seed", *FEATURES, *UNITS}
RETUNES = {"optimizer", "learning_rate", "batch_size", "loss", "penalty", "penalty_rate", "points"}


class Stage(NamedTuple):
    """From `epoch` on, a run had these values for RETUNES; perhaps after an edit to one weight."""

    epoch: int
    settings: Values
    edit: tuple[int, float] | None = None  # a position in network.flat, and its new value


def controls(own_classes: int | None = None) -> dict[str, Control]:
    """`own_classes` is given when the examples are the user's own."""
    basics: dict[str, Control] = {
        "data": Choice("data", [OWN] if own_classes else DATA),
        "layers": Slider("hidden layers", 0, MOST_LAYERS, 2, 1),
        "activation": Choice("activation", list(ACTIVATIONS), "tanh"),
        "learning_rate": Choice("learning rate η", RATES, 0.3),
        "show_test": Toggle("show the test points"),
        "hard": Toggle("hard boundary"),
        "slow": Toggle("slow motion"),
    }
    data: dict[str, Control] = {
        "classes": Slider("classes", 2, MOST_CLASSES, 2, 1),
        "noise": Slider("noise", 0, 0.5, 0, 0.01),
        "examples": Choice("examples", [50, 100, 200, 400, 800], 400),
        "train_share": Slider("train share", 0.1, 0.9, 0.8 if own_classes else 0.5, 0.05),
        "data_seed": Slider("data seed", 0, 99, 0, 1),
        "pen": Choice("a click adds class", range(own_classes or MOST_CLASSES)),
    }
    training: dict[str, Control] = {
        "optimizer": Choice("optimiser", list(OPTIMIZERS)),
        "batch_size": Choice("batch size", [1, 2, 5, 10, 20, 30, 50, 100, "all"], 20),
        "loss": Choice("loss", ["usual", "mse", "mae", "huber"]),
        "init": Choice("first weights", list(INITS)),
        "penalty": Choice("penalty", ["none", "L1", "L2"]),
        "penalty_rate": Choice("penalty rate", RATES, 0.003),
        "seed": Slider("weight seed", 0, 99, 0, 1),
    }
    for section, group in {"Basics": basics, "Data": data, "Training": training}.items():
        for control in group.values():
            control.section = section
    on_picture: dict[str, Control] = {
        key: Toggle(feature.label, key in ("x1", "x2")) for key, feature in FEATURES.items()
    }
    for layer, key in enumerate(UNITS, 1):
        sizes = range(1, MOST_UNITS + 1)
        on_picture[key] = Choice(f"units in layer {layer}", sizes, 2 if layer == 2 else 4)
    return basics | data | training | on_picture


def spelled_out(settings: Values) -> dict[str, Any]:
    """Turn the shorthands `hidden=[4, 2]` and `features=["x1", "product"]` into controls."""
    values = dict(settings)
    if "hidden" in values:
        hidden = values.pop("hidden")
        if np.ndim(hidden) != 1 or len(hidden) > MOST_LAYERS:
            raise ValueError(f"hidden lists up to {MOST_LAYERS} sizes, like [4, 2]; got {hidden}.")
        values |= {"layers": len(hidden), **dict(zip(UNITS, hidden, strict=False))}
    if "features" in values:
        wanted = values.pop("features")
        wanted = [wanted] if isinstance(wanted, str) else list(wanted)
        for key in wanted:
            choose("feature", key, FEATURES)
        values |= {key: key in wanted for key in FEATURES}
    return values


def checked(key: str, value: Any, known: dict[str, Control]) -> Any:
    """`value`, if that control can hold it. A slider would silently take its nearest end."""
    control, is_flag = choose("setting", key, known), isinstance(value, bool | np.bool_)
    if isinstance(control, Toggle) and not is_flag:
        raise ValueError(f"{key} must be true or false; got {value!r}.")
    if isinstance(control, Slider):
        is_number = isinstance(value, Real) and not is_flag
        if not (is_number and control.low <= value <= control.high):
            raise ValueError(
                f"{key} must be a number from {control.low} to {control.high}; got {value!r}."
            )
    if isinstance(control, Choice):
        options = list(control.options)
        if is_flag or value not in options:
            raise ValueError(f"{key} must be one of {options}; got {value!r}.")
        return options[options.index(value)]  # 4, even if given as 4.0
    return control.accept(value)


def hidden_sizes(values: Values) -> list[int]:
    return [values[key] for key in UNITS[: values["layers"]]]


def chosen_features(values: Values) -> list[Feature]:
    return [feature for key, feature in FEATURES.items() if values[key]] or [NO_FEATURE]


def training_options(values: Values) -> dict[str, Any]:
    """The keywords for `nn.train`."""
    options = {
        "optimizer": OPTIMIZERS[values["optimizer"]](values["learning_rate"]),
        "batch_size": None if values["batch_size"] == "all" else values["batch_size"],
        "seed": values["seed"],
    }
    if values["loss"] != "usual":
        options["loss"] = values["loss"]
    if values["penalty"] != "none":
        options[values["penalty"].lower()] = values["penalty_rate"]
    return options


def hidden_parts(hide: Collection[str], controls: dict[str, Control], own_data: bool) -> set[str]:
    """Each name stands for itself, or for a group: a tab, the features, or the layers' sizes."""
    groups = {
        name: [name]
        for name in [*controls, "rewind", "weights", "code", "save", "presets", "step", "pin"]
    }
    for tab in ("Basics", "Data", "Training"):
        groups[tab] = [key for key, control in controls.items() if control.section == tab]
    groups["Data"].append("points")
    groups |= {"Weights": ["weights"], "Save": ["save"], "points": ["points", "pen"]}
    groups |= {"features": list(FEATURES), "hidden": ["layers", *UNITS]}
    names = [hide] if isinstance(hide, str) else list(hide)
    names += ["data", "classes", "noise", "examples", "presets"] if own_data else []
    return {part for name in names for part in choose("control to hide", name, groups)}
