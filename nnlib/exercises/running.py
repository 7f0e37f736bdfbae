"""Running a student's code so that nothing it does can stop the notebook."""

import copy
import inspect
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from types import FrameType, FunctionType
from typing import Any, NamedTuple

import numpy as np

NO_RETURN = "Your function returns nothing. Is the word `return` missing?"
RUN_ABOVE = "If that name is spelt correctly, run the cells above, and then this one again."


class Trial(NamedTuple):
    result: Any  # what it returned, or the exception that it raised
    printed: str
    arguments: tuple[Any, ...]  # its copies of them, as it left them


def attempt(function: Callable[..., Any], *arguments: Any) -> Trial:
    arguments = copy.deepcopy(arguments)
    with redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(action="ignore"):
        try:
            with np.errstate(all="ignore"):
                result = function(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            result = error
    return Trial(result, printed.getvalue(), arguments)


@contextmanager
def calls_to(function: Callable[..., Any]) -> Iterator[list[dict[str, Any]]]:
    """The arguments of each call, by whatever name the student's code knows the function."""
    code, calls, profiler = inspect.unwrap(function).__code__, [], sys.getprofile()

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code is code:
            calls.append(dict(frame.f_locals))

    sys.setprofile(note)
    try:
        yield calls
    finally:
        sys.setprofile(profiler)


def functions_in(answer: Any) -> list[FunctionType]:
    """An answer may be a function, a class, or several of them."""
    if isinstance(answer, type):
        answer = list(vars(answer).values())
    if isinstance(answer, tuple | list):
        return [function for part in answer for function in functions_in(part)]
    function = inspect.unwrap(getattr(answer, "func", answer))
    return [function] if isinstance(function, FunctionType) else []


def is_students(frame: FrameType, answer: Any) -> bool:
    """Is it in the answer, or in a helper from the same notebook?"""
    return any(frame.f_globals is function.__globals__ for function in functions_in(answer))


def quoted(frame: FrameType, number: int) -> str:
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    return line and f"Line {number}, in {frame.f_code.co_name}:\n    {line}"


def stopped(error: BaseException, answer: Any) -> str:
    """What went wrong, and the last line of the student's own that was reached."""
    what = f"{type(error).__name__}: {str(error).strip().rstrip('.')[:300]}."
    steps = [
        step for step in traceback.walk_tb(error.__traceback__) if is_students(step[0], answer)
    ]
    advice = RUN_ABOVE if type(error) is NameError else ""
    lines = [f"Trying your answer stopped with {what}", quoted(*steps[-1]) if steps else "", advice]
    return "\n".join(filter(None, lines))


def what_it_printed(trial: Trial) -> str:
    return trial.printed and f"It printed:\n{trial.printed[:1000].rstrip()}"


def is_blank(value: Any) -> bool:
    """Is there still a `...` in it, or did one get in the way of a calculation?"""
    if isinstance(value, Exception):
        # NumPy's complaint about a bad index lists "ellipsis (`...`)" among the good ones.
        return "ellipsis" in str(value).lower().replace("ellipsis (", "")
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    return value is ... or (isinstance(value, tuple | list) and any(map(is_blank, value)))
