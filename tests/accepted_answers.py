"""Rerun lessons with each right answer filled in, and see that the lesson's claims still hold.

    python -m tests.accepted_answers [LESSON ...]

The answers are the model ones, and the right ones in tests/data/answers.
"""

import sys

from nnlib.course import lessons
from tests.support.answers import exercises, students_answers
from tests.support.claims import claims


def right_answers(exercise):
    theirs = [a for a in students_answers() if a["exercise"] == exercise.name and a["right"]]
    return [exercise.model, *(answer["code"] for answer in theirs)]


def is_about_a_bug(cell, cells, own):
    """A test of what the text says of a buggy function no longer applies once it is fixed."""
    lent = "".join(each.source for each in cells if "yours_or_ours" in each.source)
    fixed = [each.check for each in own if each.is_bug and each.name not in lent]
    calls = [check.split(", ")[1].rstrip(")\n") + "(" for check in fixed]
    return "test" in lessons.tags(cell) and any(call in cell.source for call in calls)


def failures(cells, own, turn):
    """Run the lesson with each exercise's answer of this number, and yield what goes wrong."""
    by_cell, sources = {each.cell_id: each for each in own}, []
    for cell in cells:
        if exercise := by_cell.get(cell.id):
            answers = right_answers(exercise)
            sources.append(f"{answers[turn % len(answers)]}\nassert {exercise.check}")
        elif not is_about_a_bug(cell, cells, own):
            sources.append(cell.source)
    try:
        yield from (text for text, holds in claims(sources) if not holds)
    except Exception as error:
        yield f"runs to the end ({error!r})"


def main(names):
    failed = False
    for path in lessons.find_lessons(names):
        cells = [cell for cell in lessons.read(path).cells if cell.cell_type == "code"]
        own = [each for name, each in exercises().items() if name[:2] == path.stem[:2]]
        for turn in range(max(len(right_answers(each)) for each in own)):
            found = list(failures(cells, own, turn))
            print(
                f"{path.stem}, answers {turn}: {len(found)} claims fail",
                *found,
                sep="\n    ",
                flush=True,
            )
            failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
