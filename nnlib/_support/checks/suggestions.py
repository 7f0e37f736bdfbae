"""Answering a slip of the keyboard, or a habit from another library, with what was meant."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from .arguments import parameters_of

NAMES = {
    **{g: f"activations.{g}" for g in ("step", "tanh", "relu", "leaky_relu", "softplus", "gelu")},
    **{loss: f"losses.{loss}" for loss in ("mse", "mae", "cross_entropy", "binary_cross_entropy")},
    **{name: f"datasets.{name}" for name in ("mnist", "read_csv", "read_digit")},
    **{"Linear": "Dense", "Sequential": "Network", "Module": "Layer", "Conv2d": "Convolution"},
    **{"ReLU": 'Activation("relu")', "Variable": "autodiff.Variable", "save": "Network.save"},
    **{"predict": "Network.predict", "playground": "explore.playground"},
}
OPTIONS = {
    **dict.fromkeys(("lr", "learning_rate", "rate", "eta"), "optimizer=nn.Adam(0.01)"),
    **{"momentum": "optimizer=nn.SGD(0.1, momentum=0.9)", "verbose": "progress=", "cost": "loss="},
    **{"weight_decay": "l2=", "random_state": "seed=", "max_iter": "epochs=", "X": "x="},
}
NETWORK_FIRST = "nn.fit changes the network in place, and returns only its History"


def guess(word: str, options: Collection[str]) -> str | None:
    from difflib import get_close_matches

    by_letters = {"".join(sorted(option.lower())): option for option in options}
    close = get_close_matches(word, options, 1, 0.7)
    return by_letters.get("".join(sorted(word.lower()))) or next(iter(close), None)


def suggesting(find: Callable[[str], Any], module: str, names: list[str]) -> Callable[[str], Any]:
    """A module's `__getattr__`, which offers the nearest name to one that is not there."""

    def get(name: str) -> Any:
        if name in names:
            return find(name)
        advice = ""
        if not name.startswith("_"):
            meant = (module == "nnlib" and NAMES.get(name)) or guess(name, names)
            advice = f" Did you mean nn{module.removeprefix('nnlib')}.{meant}?" if meant else ""
        raise AttributeError(f"{module} has no {name!r}.{advice}")

    return get


def explains_mistakes[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """Before the call, name a misspelt option, or a first argument that is not the network."""
    known, name = list(parameters_of(function)), f"nn.{function.__name__}"

    @wraps(function)
    def checked(*given: Arguments.args, **options: Arguments.kwargs) -> Result:
        for option in options.keys() - known:
            meant = OPTIONS.get(option, "")
            if meant.partition("=")[0] not in known:
                close = guess(option, known)
                meant = f"{close}=" if close else ""
            advice = f"Did you mean {meant}?" if meant else f"It takes: {', '.join(known)}."
            raise TypeError(f"{name} has no option {option!r}. {advice}")
        if known[0] == "network" and given and not hasattr(given[0], "layers"):
            kind = type(given[0]).__name__
            advice = {
                "History": f"{NETWORK_FIRST}: write nn.fit(net, x, y), without `net =`.",
            }.get(kind, f"Write {name}(net, {', '.join(known[1:3])}), with net from nn.mlp.")
            raise TypeError(f"{name} takes the network first, but got a {kind}. {advice}")
        return function(*given, **options)

    return checked
