"""One address for the engine, the playground and every lesson's explorers.

This is a table of contents for notebooks. Code inside nnlib imports from `engine` instead.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nnlib._support.checks.suggestions import suggesting

from .. import lessons
from .engine import Choice, Explorer, Play, Pointer, Slider, Stored, Stroke, Toggle, Words

__all__ = ["Choice", "Explorer", "Play", "Pointer", "Slider", "Stored", "Stroke", "Toggle", "Words"]


def _find(name: str) -> Any:
    home = import_module("._playground", __name__) if name == "playground" else lessons
    return getattr(home, name)


def __dir__() -> list[str]:
    return [*__all__, "playground", *dir(lessons)]


if TYPE_CHECKING:
    from ..lessons import *  # noqa: F403
    from ._playground import playground as playground
else:
    __getattr__ = suggesting(_find, __name__, __dir__())
