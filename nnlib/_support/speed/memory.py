"""Two ways in which memory can slow training down, though the arithmetic is the same."""

from typing import Any

import numpy as np


def keep_freed_memory() -> None:
    """glibc hands large arrays back to the system as they are freed, and must fetch them again.

    Once it has freed one block of this size, it keeps any smaller one for reuse.
    """
    np.empty(30_000_000, np.uint8)


def flush_tiny_values(*arrays: Any) -> None:
    """A value that decays for long enough becomes subnormal, and arithmetic on it is very slow."""
    for array in arrays:
        array *= np.abs(array) > 1e-25
