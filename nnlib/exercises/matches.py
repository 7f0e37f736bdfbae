"""Checks of a function that has one right result for each input."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from ..autodiff import Variable
from .cases import generators, varied
from .changed_arguments import changed, names, told_of_change
from .comparing import MOST_SHOWN, count, difference, show, wrong_type
from .running import NO_RETURN, Trial, attempt, is_blank, stopped, what_it_printed
from .verdict import UNTOUCHED, Mistake, Verdict, wrong

Case = tuple[Any, ...]

DRAWN = 40
MOST_FOLDED = 200  # numbers in one array
NOT_A_FUNCTION = "Pass the function itself, with no brackets after its name."
CUT_OFF = "Whatever goes through .value is a plain array, and is left out of the graph."
TRUNCATED = (
    "It is right for floats, but not for an array of integers. An array made from one, by .copy() "
    "or np.zeros_like, holds only integers too."
)


@dataclass
class Matches:
    """The answer is a function that must agree with `reference` on each case (its arguments).

    `cases` are small, so that a failure is easy to read. Further ones are made by `draw(rng)` or,
    without it, by varying the floats in those cases. A Variable's gradients must agree too. An
    answer that agrees with a mistake on every case gets that mistake's hint.
    """

    reference: Callable[..., Any]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake] = ()
    praise: str = ""
    draw: Callable[[np.random.Generator], Case] | None = None
    tolerance: float = 1e-4
    _: KW_ONLY
    alternative: Callable[..., Any] | None = None  # also right, as when it breaks ties otherwise
    legend: str = ""  # names the parts of a result that has several
    reused: bool = False  # the lesson computes with the result, so a list will not do for an array

    def verdict(self, answer: Any) -> Verdict:
        if not callable(answer):
            return wrong(NOT_A_FUNCTION)
        cases = [*self.cases, *self.drawn(answer)]
        trials = [_run(answer, case) for case in cases]
        if any(is_blank(trial.result) for trial in trials):
            return UNTOUCHED
        for case, trial in zip(cases, trials, strict=True):
            wanted = self._wanted(case)
            changes = self._changes(case, trial, wanted)
            fault = self._fault(trial, wanted, answer)
            if fault and self.alternative:
                fault = self._fault(trial, _run(self.alternative, case)) and fault
            if fault or changes:
                diagnosis = (
                    (fault and self._hint(trial, cases, trials))
                    or (changes and told_of_change(answer, case, changes[0]))
                    or self._slip(answer, case, trial, wanted)
                )
                evidence = [fault, self.legend, _call(answer, case)] if fault else []
                return wrong(
                    *[diagnosis, *evidence, what_it_printed(trial)],
                    details=_all_numbers(answer, case, trial, wanted) if fault else "",
                )
            if self.reused and (advice := wrong_type(trial.result, wanted.result)):
                return wrong(f"The numbers are right. {advice}")
        return Verdict("right", self.praise)

    def drawn(self, answer: Any) -> list[Case]:
        """The smallest first, since the first to fail is the one shown."""
        draws = enumerate(generators(answer, DRAWN))
        if self.draw:
            return sorted((self.draw(rng) for _, rng in draws), key=count)
        return [varied(self.cases[i % len(self.cases)], rng) for i, rng in draws]

    def _wanted(self, case: Case) -> Trial:
        return _run(self.reference, case)

    def _changes(self, case: Case, trial: Trial, wanted: Trial) -> list[int]:
        """The arguments that the answer changed, and the reference did not."""
        allowed = changed(case, wanted.arguments)
        return [i for i in changed(case, trial.arguments) if i not in allowed]

    def _fault(self, got: Trial, wanted: Trial, answer: Any = None) -> str:
        mine, right = got.result, wanted.result
        if isinstance(mine, BaseException) or isinstance(right, BaseException):
            if type(mine) is type(right):
                return ""
            if isinstance(mine, BaseException):
                return stopped(mine, answer)
            return f"It should stop with {type(right).__name__}."
        if fault := difference(mine, right, self.tolerance):
            return fault
        called = names(answer or self.reference, len(got.arguments))
        for name, given, true in zip(called, got.arguments, wanted.arguments, strict=True):
            if difference(list(_gradients(given)), list(_gradients(true)), 10 * self.tolerance):
                return f"The value is right, but its gradient for `{name}` is not."
        return ""

    def _hint(self, trial: Trial, cases: list[Case], trials: list[Trial]) -> str:
        if trial.result is None:
            return NO_RETURN
        for mistake in self.mistakes:
            theirs = (_run(mistake.answer, each) for each in cases)
            if not any(map(self._fault, trials, theirs, strict=False)):
                return mistake.hint
        return ""

    def _slip(self, answer: Any, case: Case, trial: Trial, wanted: Trial) -> str:
        """Two mistakes that any exercise invites: leaving the graph, and truncating to integers."""
        if isinstance(right := wanted.result, Variable) and not (
            difference(trial.result, right, self.tolerance)
            and difference(trial.result, right.value, self.tolerance)
        ):
            return CUT_OFF
        floats = tuple(1.0 * part if _is_integers(part) else part for part in case)
        if changed(case, floats) and not self._fault(_run(answer, floats), wanted):
            return TRUNCATED
        return ""


class Examples(Matches):
    """(arguments, result) pairs that a function must reproduce. No reference is given away."""

    def __init__(self, pairs: Sequence[tuple[Any, Any]]) -> None:
        if not pairs or any(not isinstance(pair, tuple | list) or len(pair) != 2 for pair in pairs):
            raise ValueError("Give examples as (arguments, result) pairs, like [((2, 3), 6)].")
        cases = [given if isinstance(given, tuple) else (given,) for given, _ in pairs]
        super().__init__(lambda: None, cases)
        self.results = [result for _, result in pairs]

    def drawn(self, answer: Any) -> list[Case]:
        return []

    def _wanted(self, case: Case) -> Trial:
        result = next(r for c, r in zip(self.cases, self.results, strict=True) if c is case)
        return Trial(result, "", case)

    def _changes(self, case: Case, trial: Trial, wanted: Trial) -> list[int]:
        return []  # pairs cannot say whether the task allows it


def _run(function: Callable[..., Any], case: Case) -> Trial:
    def forwards_and_back(*arguments: Any) -> Any:
        result = function(*arguments)
        if isinstance(result, Variable):
            (result * result).sum().backward()
        return result

    return attempt(forwards_and_back, *case)


def _is_integers(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "i"


def _gradients(value: Any) -> Iterator[Any]:
    if isinstance(value, Variable):
        yield value.grad
    elif isinstance(value, tuple | list):
        for part in value:
            yield from _gradients(part)


def _call(answer: Any, case: Case) -> str:
    most = 2 * MOST_SHOWN if count(case) <= 2 * MOST_SHOWN else 0
    given = ", ".join(show(part, most) for part in case)
    return f"The call was {getattr(answer, '__name__', 'f')}({given})."


def _all_numbers(answer: Any, case: Case, got: Trial, wanted: Trial) -> str:
    if count(case) + count(wanted.result) <= MOST_SHOWN:
        return ""
    rows = [*zip(names(answer, len(case)), case, strict=True)]
    if not isinstance(got.result, BaseException):
        rows += [("your result", got.result), ("the right result", wanted.result)]
    return "\n".join(f"{name} = {show(value, MOST_FOLDED)}" for name, value in rows)
