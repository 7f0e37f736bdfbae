"""Rewrite the README's tables of lessons from nnlib/course/contents.toml.

python -m docs.lesson_table
"""

import re

from nnlib.course import lessons
from nnlib.course.exports.front_page import PARTS

README = lessons.CHECKOUT / "README.md"


def row(name: str, summary: str, figure: str) -> str:
    title = lessons.title_of(lessons.read(lessons.find_lesson(name[:2])))
    (file,) = (lessons.CHECKOUT / "figures" / name).glob(f"{figure}.*")
    alt = f"An explorer from lesson {int(name[:2])}"
    picture = f'<img src="figures/{name}/{file.name}" width="340" alt="{alt}">'
    return f"| **[{title}](notebooks/{name}.ipynb)**<br>{summary} | {picture} |\n"


def updated_readme() -> str:
    tables = "\n".join(
        f"| {part} | |\n|---|---|\n" + "".join(row(name, *entry) for name, entry in entries.items())
        for part, entries in PARTS.items()
    )
    old_tables = r"(?m)^\| Part I:.*\n(?:\n?\|.*\n)+"
    return re.sub(old_tables, lambda _: tables, README.read_text(encoding="utf-8"))


if __name__ == "__main__":
    README.write_text(updated_readme(), encoding="utf-8", newline="\n")
