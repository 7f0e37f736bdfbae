"""A progress bar that appears only when a run is long."""

import os
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from nnlib._support.speed.blas_threads import one_thread

QUIET_SECONDS = float(os.environ.get("NNLIB_QUIET_SECONDS", 1.5))  # a shorter run shows no bar


@contextmanager
def progress_bar(
    total: int | None, unit: str, enabled: bool = True
) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the count so far. A bar appears only if the run is long."""
    bar, appear_at = None, time.monotonic() + QUIET_SECONDS

    def show(done: int) -> None:
        nonlocal bar
        if bar is None and enabled and time.monotonic() > appear_at:
            from tqdm.auto import tqdm

            bar = tqdm(desc="nnlib", total=total, initial=done, unit=unit, leave=False)
        if bar is not None and done > bar.n:
            bar.update(done - bar.n)

    try:
        yield show
    finally:
        if bar is not None:
            bar.total = bar.n  # or Jupyter leaves it on the page, in red, as a failure
            bar.close()


def progress[Item](items: Collection[Item], unit: str = "run") -> Iterator[Item]:
    """Loop over `items` on one thread, with a bar if it takes long."""
    with one_thread(), progress_bar(len(items), unit) as show:
        for done, item in enumerate(items):
            show(done)
            yield item
