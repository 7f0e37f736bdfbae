"""The upload page's controls: one for each option that a message from `read_csv` may ask for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nnlib.datasets.tables.cell_formats import resembles_number, simplified
from nnlib.datasets.tables.csv_file import Sheet
from nnlib.explore.engine import Choice, Control, Values, Words

SECTION, AUTOMATIC = "Reading options", "automatic"
ENCODINGS = [AUTOMATIC, "cp1252", "cp1250", "cp1251", "cp1256", "gb18030", "shift_jis"]
TARGETS = re.compile(r"target|label|class|outcome|survived|diagnosis|species|y|(sale ?)?price")


class Rescue(Choice):
    """An option that only an unusual file needs. Tests use the sample file, so they skip it."""

    def extremes(self) -> Sequence[Any]:
        return []


def option_controls() -> dict[str, Control]:
    def columns(label: str, *trials: str, section: str = SECTION) -> Words:
        return Words(label, "", "names, with commas", False, trials, section=section)

    return {
        "ignore": columns("ignore", "year, island", section=""),
        "keep": columns("keep"),
        "text": columns("text", "body_mass_g"),
        "missing": Words("missing", "NA", "such as -999", False, [], section=SECTION),
        "decimal": Rescue("decimal", [AUTOMATIC, ".", ","], section=SECTION),
        "encoding": Rescue("encoding", ENCODINGS, section=SECTION),
        "header": Rescue("header", [AUTOMATIC, True, False], section=SECTION),
    }


def as_arguments(values: Values, names: Sequence[str]) -> dict[str, Any]:
    """What the controls ask of `read_csv`."""
    arguments: dict[str, Any] = {k: _split(values[k], names) for k in ("ignore", "keep", "text")}
    menus = {key: _chosen(values[key]) for key in ("decimal", "encoding", "header")}
    return arguments | menus | {"missing": _split(values["missing"], [])}


def survey(values: Values) -> tuple[list[str], str]:
    """The file's column names, and the likeliest target among them."""
    with suppress(ValueError):  # read_csv will raise the same error, and that one is shown
        sheet = Sheet(values["file"], "", _chosen(values["encoding"]), _chosen(values["header"]))
        named = [i for i, name in enumerate(sheet.names) if name]
        likely = [i for i in named if TARGETS.fullmatch(simplified(sheet.names[i]))]
        fit = [i for i in [*likely[::-1], *named[-1:], *named] if _could_be_predicted(sheet, i)]
        if named:
            return [sheet.names[i] for i in named], sheet.names[(fit or named)[0]]
    return [""], ""


def _could_be_predicted(sheet: Sheet, index: int) -> bool:
    cells = [row[index] for row in sheet.head if index < len(row) and row[index]]
    return bool(cells) and (resembles_number(cells[0]) or 2 * len(set(cells)) <= len(cells))


def _chosen(value: Any) -> Any:
    return None if value == AUTOMATIC else value


def _split(typed: str, names: Sequence[str]) -> list[str]:
    """Split at commas, except inside a column's name, and strip quotes and brackets."""
    whole = [re.escape(name) for name in sorted(names, key=len, reverse=True) if "," in name]
    parts = re.findall(rf"""[\s'"]*({"|".join([*whole, "[^,]*"])})[\s'"]*(?:,|$)""", typed, re.I)
    return [part for each in parts if (part := each.strip(" '\"[]"))]
