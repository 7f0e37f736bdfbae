"""Font fallback: finding an installed font for characters that the course's font lacks."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text

from .style import SETTINGS


@lru_cache(4096)
def is_simple(text: str) -> bool:
    """Can it be set one letter at a time, from left to right, in the course's own font?"""
    return text.isascii() or all(
        _is_ours(letter) and unicodedata.bidirectional(letter) not in ("R", "AL", "AN")
        for letter in text
    )


def font_for(text: str, font: FontProperties) -> FontProperties:
    families = list(font.get_family())
    for letter in "" if is_simple(text) else text:
        if not _is_ours(letter) and not any(_has(family, letter) for family in families):
            families += islice((family for family in _installed() if _has(family, letter)), 1)
    if families != font.get_family():
        font = font.copy()
        font.set_family(families)
    return font


def lend_fonts(figure: Figure) -> None:
    """Add fallback fonts to every text in the figure that needs them."""
    for axis in (axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis) if axis.have_units()):
        axis.get_ticklabels()  # categories get their labels only when asked for them
    for text in figure.findobj(Text):
        if not is_simple(words := text.get_text()):
            text.set_fontproperties(font_for(words, text.get_fontproperties()))


@cache
def _is_ours(letter: str) -> bool:
    ours = get_font(findfont(FontProperties(family=[SETTINGS["font.family"]])))
    return letter.isspace() or bool(ours.get_char_index(ord(letter)))


@cache
def _installed() -> dict[str, str]:
    """A file for each family, with sans-serif families first. "Last Resort" has only boxes."""
    fonts = [
        font
        for font in fontManager.ttflist
        if "lastresort" not in font.name.replace(" ", "").lower()
    ]
    fonts.sort(key=lambda font: ("Sans" not in font.name, len(font.name), font.name, font.fname))
    return {font.name: font.fname for font in fonts}


@cache
def _has(family: str, letter: str) -> bool:
    with suppress(KeyError, OSError, RuntimeError):
        return bool(get_font(_installed()[family]).get_char_index(ord(letter)))
    return False
