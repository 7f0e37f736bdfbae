"""One column of a table, as numbers or as words."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nnlib.arrays import Array

from .layout import trimmed
from .sheet import Sheet
from .spelling import NO_NUMBER, as_number, listed, resembles_number, simplified

SLIPS = 0.05  # up to this share of words among numbers are slips of the finger


class Column:
    """Row i holds `words[codes[i]]`; or, once the column is known to be numbers, `numbers[i]`."""

    numbers: Array

    def __init__(
        self, sheet: Sheet, index: int, cells: pd.Series, lines: Array, missing: Sequence[str]
    ) -> None:
        self.sheet, self.name, self.lines = sheet, sheet.names[index], lines
        self.missing = [float(n.value) for word in missing if (n := as_number(word, "."))]
        self.is_numeric, self.unit = cells.dtype.kind in "iuf", ""
        if self.is_numeric:
            self._keep(cells.to_numpy(float))
            if np.isinf(self.numbers).any():
                raise self.fault(np.isinf(self.numbers).argmax(), "an infinite number is no use.")
            return
        codes, spellings = pd.factorize(cells.to_numpy(object, na_value=""))
        words = [unicodedata.normalize("NFC", trimmed(str(cell))) for cell in spellings]
        words = ["" if word in missing else word for word in words]
        merged, self.words = pd.factorize(np.array(words, dtype=object))
        self.codes = merged[codes]
        self.gaps = (self.words == "")[self.codes]
        self.counts = np.bincount(self.codes) * [w not in ("", *NO_NUMBER) for w in self.words]

    def holds_numbers(self) -> bool:
        """True if all its cells do, but for a few that must be slips."""
        if self.is_numeric:
            return True
        allowed = min(max(2, SLIPS * self.counts.sum()), self.counts.sum() / 2)
        for word, count in zip(self.words, self.counts.tolist(), strict=True):
            allowed -= count * (not resembles_number(word))
            if allowed < 0:
                return False
        return True

    def read_numbers(self, decimal: str | None) -> None:
        """With no `decimal`, a cell that depends on it is refused."""
        if self.is_numeric:
            return
        read = {i: as_number(self.words[i], decimal or ".") for i in self.counts.nonzero()[0]}
        units = Counter[str]()
        for i, number in read.items():
            units.update({number.unit: self.counts[i]} if number else {})
        self.unit = max(units, key=units.__getitem__, default="")
        values = np.full(len(self.words), np.nan)
        for i, number in read.items():
            if number is None or number.unit != self.unit:
                raise self._odd(
                    i,
                    "is not a number written like the others. Correct it; or, if it is a gap, set "
                    f"missing={self.words[i][:40]!r}; or, for categories, set text={self.name!r}.",
                )
            if decimal is None and number != as_number(self.words[i], ","):
                raise self._odd(
                    i,
                    "could have a decimal mark or a thousands separator. Say which mark is the "
                    'decimal one: set decimal="." or decimal=",".',
                )
            values[i] = number.value
        if grouped := [i for i, number in read.items() if number and number.grouped]:
            word, value = self.words[grouped[0]], values[grouped[0]]
            self.note(f"In {{}}, {word} is read as {value:.15g}.")
        if self.unit:
            self.note(f"In {{}}, the {self.unit} is dropped, and the numbers are kept as shown.")
        self._keep(values[self.codes])

    def categories(self, rows: Array) -> list[str]:
        """The different words in these rows, sorted; none for numbers."""
        if self.is_numeric:
            return []
        found = sorted(filter(None, self.words[np.unique(self.codes[rows])]))
        if doubtful := [word for word in found if word in NO_NUMBER]:
            self.note(
                f"In {{}}, {doubtful[0]!r} is a word. If it is a gap, set missing={doubtful}."
            )
        bare = {word: simplified(word).rstrip(".") for word in found}
        uses = Counter(bare.values())
        if alike := [word for word in found if uses[bare[word]] > 1]:
            self.note(
                f"In {{}}, {listed(alike)} are kept apart. Are they one word, spelt two ways?"
            )
        return found

    def positions(self, categories: list[str]) -> Array:
        """Which of `categories` each row holds: −1 for a gap, or for a word that is not there."""
        known = {word.casefold(): i for i, word in enumerate(categories)}
        known |= {word: i for i, word in enumerate(categories)}
        places = [known.get(word, known.get(word.casefold(), -1)) for word in self.words]
        return np.array(places)[self.codes]

    def note(self, sentence: str) -> None:
        self.sheet.note_on(self.name, sentence)

    def fault(self, row: int | np.integer, problem: str) -> ValueError:
        place = f"{self.sheet.name}, line {self.lines[row]}, column {self.name!r}"
        return ValueError(f"{place}: {problem}")

    def _odd(self, word: int | np.integer, problem: str) -> ValueError:
        return self.fault(np.argmax(self.codes == word), f"{listed([self.words[word]])} {problem}")

    def _keep(self, numbers: Array) -> None:
        self.gaps = np.isnan(numbers) | np.isin(numbers, self.missing)
        self.numbers, self.is_numeric = np.where(self.gaps, np.nan, numbers), True
