"""Parsing numbers and dates as spreadsheets format them, and normalising and quoting names."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any, NamedTuple

# Missing values, but only in a numeric column. In text they may be real: NA is also Namibia.
NA_VALUES = ("NA", "N/A", "n/a", "na", "#N/A", "NaN", "nan", "NULL", "null", "None", "?", "-", ".")

_THOUSANDS = {".": r"[,\s'’]", ",": r"[.\s'’]"}  # the thousands separators for each decimal one
_NUMBER = {
    decimal: re.compile(
        rf"(?P<sign>[-+−]?)(?P<before>[$€£¥₹]?)\s*(?P<late_sign>[-−]?)(?=[{decimal}]?[0-9])"
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<gap>{gap})[0-9]{{3}}(?:(?P=gap)[0-9]{{3}})*)"
        rf"(?:[{decimal}](?P<fraction>[0-9]*))?(?P<power>[eE][-+]?[0-9]+)?"
        r"(?P<after>\s*[$€£¥₹%]?|\s[^\W\d]\S*)"
    )
    for decimal, gap in _THOUSANDS.items()
}
_DATE = re.compile(  # 2024-01-31, 31.01.24, 1/31/2024 or 31 Jan 2024, with or without a time
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/. ])(\d\d?|[A-Za-z]{3,9})\3(\d\d|\d{4}))([ T]\d\d?:.*)?"
)
_NUMBER_LIKE = re.compile(r"[^\w]*[0-9][0-9.,\s'’]*(\s[^\W\d]\S*|[^\w\s]*)")


class Number(NamedTuple):
    value: float
    unit: str  # a currency sign, % or a word such as kg
    grouped: bool  # a point or comma in it was taken to separate thousands


def as_number(cell: str, decimal: str) -> Number | None:
    if cell.startswith("(") and cell.endswith(")"):  # accounting format: (12) is −12
        cell = f"-{cell[1:-1]}"
    found = _NUMBER[decimal].fullmatch(cell)
    if not found or (found["sign"] and found["late_sign"]):
        return None
    whole = re.sub(r"\D", "", found["whole"]) if found["gap"] else found["whole"]
    value = float(f"{whole}.{found['fraction'] or 0}{found['power'] or ''}")
    if not math.isfinite(value):
        return None
    negative = found["sign"] in ("-", "−") or found["late_sign"]
    unit = found["before"] + found["after"].strip()
    return Number(-value if negative else value, unit, found["gap"] in (".", ","))


def resembles_number(cell: str) -> bool:
    """True of 12, and also of 1..2, <12 and 12 kg, none of which should become a category."""
    if _NUMBER_LIKE.fullmatch(cell):
        return not is_date(cell)
    return any(as_number(cell, decimal) for decimal in _THOUSANDS)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def detect_decimal(cells: Iterable[str]) -> str | None:
    """The decimal separator, by majority vote. 1,234.5 votes for a point; 1.234 is ambiguous."""
    votes: Counter[str] = Counter()
    for cell in cells:
        if "." in cell or "," in cell:
            fits = [decimal for decimal in _THOUSANDS if as_number(cell.strip(), decimal)]
            votes.update(fits if len(fits) == 1 else [])
    return votes.most_common(1)[0][0] if votes else None


def simplified(name: str) -> str:
    """Normalise Unicode, letter case and whitespace, so that names can be compared."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def deduplicated(names: Iterable[str]) -> list[str]:
    """Number repeated names: a second "mass" becomes "mass (2)". Blank names stay blank."""
    seen: Counter[str] = Counter()
    apart = []
    for name in names:
        while name and seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] += 1
        apart.append(name)
    return apart


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def listed(names: Collection[Any], most: int = 8) -> str:
    shown = [repr(shortened(n, 40) if isinstance(n, str) else n) for n in islice(names, most)]
    return ", ".join(shown) + (f" and {len(names) - most:,} more" if len(names) > most else "")
