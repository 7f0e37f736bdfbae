"""What a check says, and how that looks in a notebook."""

import html
from dataclasses import dataclass
from typing import Any, NamedTuple

LOOKS = {  # status: (opening words, edge colour, background)
    "untouched": ("Not tried yet.", "#66717d", "#f1f3f5"),
    "right": ("Correct!", "#00896b", "#e3f4ef"),
    "wrong": ("Not quite.", "#e07b00", "#fdf1e1"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    status: str
    message: str
    details: str = ""  # folded away, for whoever wants every number

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{LOOKS[self.status][0]} {self.message}"

    def _repr_html_(self) -> str:
        opening, edge, background = LOOKS[self.status]
        style = (
            f"border-left: 4px solid {edge}; background: {background}; color: #1f2933; "
            "padding: 8px 12px; white-space: pre-wrap"
        )
        text = f"<b>{opening}</b> {html.escape(self.message)}"
        if self.details:
            plain = "background: none; color: inherit; white-space: pre-wrap"
            numbers = f'<pre style="{plain}">{html.escape(self.details)}'
            text += f"<details><summary>All the numbers</summary>{numbers}</pre></details>"
        return f'<div style="{style}">{text}</div>'


UNTOUCHED = Verdict("untouched", "Replace each ... with your answer, and run this cell again.")


def wrong(diagnosis: str, *evidence: str, details: str = "") -> Verdict:
    """The diagnosis comes first. Leave it empty rather than guess."""
    return Verdict("wrong", "\n".join(filter(None, [diagnosis, *evidence])), details)


class Mistake(NamedTuple):
    """A usual wrong answer, and the words that name what is wrong with it."""

    answer: Any
    hint: str
