"""Checking a student's answers. Each lesson's folder lists its EXERCISES in exercises.py.

No check raises on a student's answer, so Run All always reaches the end. Every check of a
function applies the same rules:

- It is tried on many sizes, shapes and values, which depend only on its code (cases.py).
- It must leave its arguments as they were, unless the task says otherwise (changed_arguments.py).
- The message gives the diagnosis, then the student's line, and then the numbers (verdict.py).
"""

from .judged import Judged, Tested
from .matches import Matches
from .verdict import Mistake, Verdict

__all__ = ["Judged", "Matches", "Mistake", "Tested", "Verdict"]
