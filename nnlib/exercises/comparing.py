"""Saying how a result differs from the right one: in form, then in shape, then in its numbers."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nnlib.arrays import Array

from ..autodiff import Variable

MOST_SHOWN = 12  # numbers in one line of a message


def difference(got: Any, wanted: Any, tolerance: float) -> str | None:
    """A sentence about the first difference, or None if they agree."""
    if fault := wrong_form(got, wanted):
        return fault
    for name, mine, right in _parts(got, wanted, "result"):
        given, true = _numbers(mine), _numbers(right)
        if given is None or true is None:
            agree: Any = np.array_equal(np.asarray(mine, dtype=object), right)
        else:
            agree = np.isclose(given, true, tolerance, tolerance / 100, equal_nan=True)
        if not np.all(agree):
            if 2 * np.size(agree) > MOST_SHOWN and given is not None and true is not None:
                at = np.argwhere(~np.asarray(agree))[0].tolist()
                mine, right, name = given[*at], true[*at], f"{name}{at}"
            return f"Your {name} is {show(mine)}, but should be {show(right)}."
    return None


def wrong_form(got: Any, wanted: Any) -> str | None:
    for name, mine, right in _parts(got, wanted, "result"):
        if fault := _wrong_form(mine, right):
            return f"Your {name} {fault}."
    return None


def wrong_type(got: Any, wanted: Any) -> str | None:
    """For right numbers: what would stop the rest of a lesson from using them as it does ours."""
    for name, mine, right in _parts(got, wanted, "result"):
        if isinstance(right, np.ndarray) and right.ndim:
            if not isinstance(mine, np.ndarray):
                return f"Your {name} is a {type(mine).__name__}. Make it an array, with np.array."
            if right.dtype.kind == "i" and mine.dtype.kind not in "iu":
                return f"Your {name} must hold integers, to serve as indices. Use .astype(int)."
    return None


def _parts(got: Any, wanted: Any, name: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(wanted, tuple | list) and _length(got) == len(wanted):
        for i, (mine, right) in enumerate(zip(got, wanted, strict=True)):
            yield from _parts(mine, right, f"{name}[{i}]")
    elif isinstance(wanted, Variable) and isinstance(got, Variable):
        yield name, got.value, wanted.value
    else:
        yield name, got, wanted


def _wrong_form(got: Any, wanted: Any) -> str | None:
    if isinstance(wanted, tuple | list):
        return f"should have {len(wanted)} parts, not {_length(got) or 1}"
    if isinstance(wanted, Variable):
        return f"should be a Variable, and not of type {type(got).__name__}"
    given, true = _numbers(got), _numbers(wanted)
    if true is None or (given is not None and given.shape == true.shape):
        return None
    should = f"have shape {true.shape}" if true.ndim else "be a single number"
    if given is None:
        return f"is of type {type(got).__name__}; it should {should}"
    return f"has shape {given.shape}; it should {should}"


def _length(value: Any) -> int | None:
    is_array = isinstance(value, np.ndarray) and value.ndim > 0
    return len(value) if is_array or isinstance(value, tuple | list) else None


def _numbers(value: Any) -> Array | None:
    try:
        array = np.asarray(value)
    except TypeError, ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def count(value: Any) -> int:
    """How many numbers it would take to show."""
    if isinstance(value, tuple | list):
        return sum(map(count, value))
    return int(np.prod(getattr(value, "shape", ())))


def show(value: Any, most: int = MOST_SHOWN) -> str:
    """On one line. An array of more than `most` numbers is shown as its shape."""
    if isinstance(value, tuple | list):
        longest = max(most, 4)
        parts = [show(part, most) for part in value[:longest]] + ["…"] * (len(value) > longest)
        return ("({})" if isinstance(value, tuple) else "[{}]").format(", ".join(parts))
    if isinstance(value, Variable):
        return f"Variable({show(value.value, most)})"
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    if isinstance(value, np.ndarray) and value.size > most:
        return f"<shape {value.shape}>"
    if isinstance(value, np.ndarray | np.generic):
        numbers: Any = {"float_kind": "{:.6g}".format}
        return " ".join(
            np.array2string(np.asarray(value), separator=", ", formatter=numbers).split()
        )
    return str(getattr(value, "__name__", None) or repr(value))[:300]
