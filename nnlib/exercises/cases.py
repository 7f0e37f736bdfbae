"""Drawing the cases on which an answer is tried."""

import zlib
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np

from nnlib.arrays import Array

from .running import functions_in


def generators(answer: Any, count: int) -> Iterator[np.random.Generator]:
    """One for each case. The same answer always gets the same ones.

    The last depends on the answer's code, so a table of every case seen so far still fails.
    """
    yield from map(np.random.default_rng, range(count - 1))
    words = [word for function in functions_in(answer) for word in _words(function.__code__)]
    yield np.random.default_rng([count, zlib.crc32(" ".join(words).encode())])


def _words(code: CodeType) -> list[str]:
    """Its names, which unlike its bytecode are the same in every version of Python."""
    inner = [word for part in code.co_consts if isinstance(part, CodeType) for word in _words(part)]
    return [*code.co_names, *code.co_varnames, *inner]


def sizes(rng: np.random.Generator, count: int, least: int = 1) -> list[int]:
    """Usually all different, so that none passes for another. Sometimes several are equal."""
    if rng.random() < 0.25:
        return (least + rng.integers(0, 3, count)).tolist()
    return (least + rng.permutation(12)[:count]).tolist()


def numbers(rng: np.random.Generator, *shape: int) -> Array:
    """Of either sign, and short enough to read in a message."""
    return rng.normal(0, 1, shape).round(2)


def number(rng: np.random.Generator) -> float:
    return float(numbers(rng))


def varied(value: Any, rng: np.random.Generator) -> Any:
    """Floats shrink a little, so that signs, zeros and probabilities stay what they are."""
    if isinstance(value, tuple | list):
        return type(value)(varied(part, rng) for part in value)
    if isinstance(value, float):
        return round(value * rng.uniform(0.6, 1), 4)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return (value * rng.uniform(0.6, 1, value.shape)).round(4)
    return value
