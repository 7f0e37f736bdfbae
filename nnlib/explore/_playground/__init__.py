"""The playground: build a small network, and watch it learn a pattern in the plane."""

from collections.abc import Collection, Sequence
from os import PathLike
from typing import Any

from numpy.typing import ArrayLike

from nnlib._support.checks.arguments import choose

from .examples import OwnData
from .page import Page
from .presets import PRESETS
from .settings import spelled_out
from .workbench import Workbench

__all__ = ["Playground", "playground"]


class Playground(Workbench):
    view_class = Page


def playground(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    names: Sequence[str] = ("x₁", "x₂"),
    regression: bool | None = None,
    hide: Collection[str] = (),
    preset: str | None = None,
    load: str | PathLike[str] | None = None,
    name: str = "playground",
    **settings: Any,
) -> Playground:
    """A network to build and train by hand.

    x, y         your own examples: (n, 2) numbers in any units, and a label or number for each
    names        what to call the two columns
    regression   whether y is a quantity; by default, if it holds more than 10 different numbers
    hide         controls to leave out, such as ["features", "learning_rate", "Training"]
    preset       one of the presets to start from
    load         a file of saved settings to start from
    name         of its picture in figures/
    settings     to start with, such as data="xor", hidden=[4, 2], features=["x1"], epoch=100
    """
    if (x is None) != (y is None):
        raise ValueError("Give both x and y to use your own examples, or neither.")
    if isinstance(names, str) or len(names) != 2:
        raise ValueError(f"names must hold a name for each of the two columns; got {names!r}.")
    if preset and (x is not None or load):
        raise ValueError("A preset brings its own data and settings, so give it on its own.")
    own = None if x is None or y is None else OwnData.prepare(x, y, regression)
    start = spelled_out(choose("preset", preset, PRESETS) if preset else {}) | spelled_out(settings)
    return Playground(name, own, list(names), hide, start, load)
