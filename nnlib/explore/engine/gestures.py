"""Ways to work an explorer other than its controls: pointing at it, and pressing Play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from nnlib.arrays import Array

Values = Mapping[str, Any]
Action = Callable[[Values], Values | None]  # from the current values to any that should change


class Stroke(NamedTuple):
    """A press and drag so far: (n, 2) points in data coordinates, and whether it has ended."""

    points: Array
    done: bool


@dataclass
class Pointer:
    """Mouse, pen, touch or arrow keys over `figure.axes[axes]`.

    `ink` is the width of a line that the page draws at once, as a share of the Axes' width.
    """

    on_stroke: Callable[[Stroke, Values], Values | None]
    hint: str
    axes: int = 0
    ink: float = 0.0


@dataclass
class Play:
    """While playing, the page asks for `on_tick` at most `rate` times a second.

    It stops when `finished(values)` is true; pressing Play then applies `rewind` first.
    """

    on_tick: Action
    rate: float = 60
    finished: Callable[[Values], bool] = lambda values: False
    rewind: Values | None = None

    @classmethod
    def through(cls, name: str, last: int, rate: float = 4) -> Play:
        """Count the whole-number control `name` from 0 up to `last`."""
        return cls(
            lambda now: {name: now[name] + 1}, rate, lambda now: now[name] >= last, {name: 0}
        )
