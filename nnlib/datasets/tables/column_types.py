"""Inferring whether a column is numeric or categorical, and converting its cells."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nnlib.arrays import Array

from .cell_formats import NA_VALUES, as_number, listed, resembles_number, simplified
from .csv_file import Sheet
from .csv_parser import trimmed

TYPO_SHARE = 0.05  # a column with up to this share of non-numbers is numeric, with typos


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
            self._set_numbers(cells.to_numpy(float))
            if np.isinf(self.numbers).any():
                raise self.fault(np.isinf(self.numbers).argmax(), "an infinite number is no use.")
            return
        codes, spellings = pd.factorize(cells.to_numpy(object, na_value=""))
        words = [unicodedata.normalize("NFC", trimmed(str(cell))) for cell in spellings]
        words = ["" if word in missing else word for word in words]
        merged, self.words = pd.factorize(np.array(words, dtype=object))
        self.codes = merged[codes]
        self.gaps = (self.words == "")[self.codes]
        self.counts = np.bincount(self.codes) * [w not in ("", *NA_VALUES) for w in self.words]

    def holds_numbers(self) -> bool:
        """True if every cell looks like a number, apart from a few likely typos."""
        if self.is_numeric:
            return True
        allowed = min(max(2, TYPO_SHARE * self.counts.sum()), self.counts.sum() / 2)
        for word, count in zip(self.words, self.counts.tolist(), strict=True):
            allowed -= count * (not resembles_number(word))
            if allowed < 0:
                return False
        return True

    def read_numbers(self, decimal: str | None) -> None:
        """Convert to numbers. If `decimal` is None, an ambiguous cell such as 1.234 is an error."""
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
                raise self._fault_at_word(
                    i,
                    "is not a number written like the others. Correct it; or, if it is a gap, set "
                    f"missing={self.words[i][:40]!r}; or, for categories, set text={self.name!r}.",
                )
            if decimal is None and number != as_number(self.words[i], ","):
                raise self._fault_at_word(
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
        self._set_numbers(values[self.codes])

    def categories(self, rows: Array) -> list[str]:
        """The different words in these rows, sorted; none for numbers."""
        if self.is_numeric:
            return []
        found = sorted(filter(None, self.words[np.unique(self.codes[rows])]))
        if doubtful := [word for word in found if word in NA_VALUES]:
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

    def _fault_at_word(self, word: int | np.integer, problem: str) -> ValueError:
        """An error that points to the first row holding `words[word]`."""
        return self.fault(np.argmax(self.codes == word), f"{listed([self.words[word]])} {problem}")

    def _set_numbers(self, numbers: Array) -> None:
        self.gaps = np.isnan(numbers) | np.isin(numbers, self.missing)
        self.numbers, self.is_numeric = np.where(self.gaps, np.nan, numbers), True
