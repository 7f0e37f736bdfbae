"""Checks for which many answers are right, so that a judge must decide."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from types import EllipsisType
from typing import Any

import numpy as np

from .cases import generators
from .changed_arguments import changed, contents, told_of_change
from .matches import NOT_A_FUNCTION
from .running import NO_RETURN, attempt, functions_in, is_blank, stopped, what_it_printed
from .verdict import UNTOUCHED, Mistake, Verdict, wrong

Complaint = str | Verdict | EllipsisType | None

OTHER_RNG = "The same seed gave two different results. Draw only from the `rng` that is passed in."
WRONG_FORM = "Your answer is not in the form that the task asks for."


class Refused(Exception):
    """Ends a judgement early, with the complaint that it holds."""


@dataclass
class Judged:
    """`judge(answer)` returns None for a right answer, and otherwise says what fails.

    It returns `...` for an answer that is still blank. Given a mistake's answer, what it says
    must begin with that mistake's hint.
    """

    judge: Callable[..., Complaint]
    mistakes: Sequence[Mistake] = ()
    praise: str = ""
    reference: Any = None  # a right answer, if the lesson goes on to use one

    def verdict(self, answer: Any) -> Verdict:
        trial = attempt(self._complaint, answer)
        said = trial.result.args[0] if isinstance(trial.result, Refused) else trial.result
        if is_blank(said):
            return UNTOUCHED
        if isinstance(said, Verdict):
            return said
        if isinstance(said, BaseException):
            diagnosis = "" if functions_in(answer) else WRONG_FORM
            return wrong(diagnosis, stopped(said, answer), what_it_printed(trial))
        if said is None:
            return Verdict("right", self.praise)
        return wrong(said.strip(), what_it_printed(trial))

    def _complaint(self, answer: Any) -> Complaint:
        return self.judge(answer)


@dataclass
class Tested(Judged):
    """The answer is a function, or a tuple of them, and `judge(answer, rng)` tries it on new sizes.

    The judge gets each function wrapped in `_obeying`, so it need not check those rules itself.
    """

    rounds: int = 8

    def _complaint(self, answer: Any) -> Complaint:
        parts = answer if isinstance(answer, tuple) else (answer,)
        if not all(map(callable, parts)):
            return NOT_A_FUNCTION
        watched = tuple(wraps(part)(partial(_obeying, part)) for part in parts)
        given = watched if isinstance(answer, tuple) else watched[0]
        complaints = (self.judge(given, rng) for rng in generators(answer, self.rounds))
        return next((each for each in complaints if each is not None), None)


def _obeying(
    function: Callable[..., Any], *arguments: Any, may_change: int = 0, returns: bool = True
) -> Any:
    """Call it under the rules for every answer. It may change its first `may_change` arguments."""
    before = copy.deepcopy(arguments)
    result = function(*arguments)
    if is_blank(result):
        raise Refused(...)
    if returns and result is None:
        raise Refused(NO_RETURN)
    if changes := [i for i in changed(before, arguments) if i >= may_change]:
        raise Refused(told_of_change(function, before, changes[0]))
    is_random = any(isinstance(each, np.random.Generator) for each in arguments)
    if is_random and contents(attempt(function, *before).result) != contents(result):
        raise Refused(OTHER_RNG)
    return result
