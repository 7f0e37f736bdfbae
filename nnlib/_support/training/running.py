"""Running the training generator: NumPy's warnings, the progress bar, and Ctrl-C."""

import contextvars
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import wraps

import numpy as np

from nnlib._support.checks.arguments import require_count
from nnlib._support.output.progress import progress_bar
from nnlib._support.speed.blas_threads import limit_threads

from .history import History

Steps = Generator[History]


def overflows_quietly[**Arguments](loop: Callable[Arguments, Steps]) -> Callable[Arguments, Steps]:
    """Turn NumPy's warnings off inside a generator, and not for its caller between steps."""

    @wraps(loop)
    def quiet(*given: Arguments.args, **options: Arguments.kwargs) -> Steps:
        steps, inside = loop(*given, **options), contextvars.copy_context()
        inside.run(np.seterr, all="ignore")
        try:
            while history := inside.run(next, steps, None):
                yield history
        except KeyboardInterrupt as interrupt:  # it may have landed between two steps
            steps.throw(interrupt)

    return quiet


def run_to_end(steps: Steps, epochs: int | None, progress: bool, threads: int) -> History:
    history = History()
    try:
        with (
            limit_threads(require_count("threads", threads)),
            progress_bar(epochs, "epoch", enabled=progress) as show,
        ):
            for history in steps:
                if history.epoch_ended or history.steps % 16 == 0:
                    show(history.epochs)
    except KeyboardInterrupt:
        with suppress(KeyboardInterrupt):
            steps.throw(KeyboardInterrupt())  # in case it landed between two steps
        history.stopped = "interrupted"
        print(f"Interrupted after {history.steps} steps. The network can be used, or trained more.")
    if history.problem:
        print(history.problem)
    return history
