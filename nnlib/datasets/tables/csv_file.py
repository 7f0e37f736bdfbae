"""Loading a CSV file: decoding, size limits, column names, and errors that give the line."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.datasets.sources import MEGABYTE, read_source

from . import csv_parser
from .cell_formats import NA_VALUES, deduplicated, listed, simplified
from .csv_parser import END, MAX_COLUMNS

MAX_BYTES = 250 * MEGABYTE
MAX_LINES = 2_000_000
MAX_CELLS = 25_000_000
MAX_LINE = 1_000_000  # characters
HEAD = 200  # lines sampled to detect the separator and the header


class Sheet:
    """A decoded CSV file. `expected` is a column name, if one is known, to help find the header."""

    def __init__(
        self, source: Any, expected: str, encoding: str | None, header: bool | None
    ) -> None:
        self.name, content = read_source(source, MAX_BYTES)
        self.text, self.notes = self._decoded(content, encoding), list[str]()
        self._noted: dict[str, list[str]] = defaultdict(list)  # the columns that each note is on
        start = "\n".join(self.text[: 2 * MAX_LINE].split("\n", HEAD)[:HEAD])
        tries = {s: csv_parser.rows_of(start, s) for s in csv_parser.SEPARATORS if s in f"{start},"}
        self.separator = max(tries, key=lambda each: csv_parser.table_score(tries[each], expected))
        rows = tries[self.separator]
        self.width = csv_parser.usual_width(rows)
        if self.width == 0:
            raise ValueError(f"{self.name} is empty.")
        if self.width > MAX_COLUMNS:
            raise self.too_large(f"{MAX_COLUMNS:,} columns")
        if self.text.count("\n") * self.width > MAX_CELLS:
            raise self.too_large(f"{MAX_CELLS:,} cells")
        top, found = csv_parser.first_row(rows, expected)
        self.has_header = found if header is None else header
        self.head = [row for row in rows[top + self.has_header :] if any(row)]
        if not self.head:
            raise ValueError(f"{self.name} needs rows of data below its row of column names.")
        lines = np.cumsum([1, *(1 + "".join(row).count("\n") for row in rows)]).tolist()
        self.first_line = lines[top + self.has_header]
        if above := [lines[i] for i in range(top) if any(rows[i])]:
            self.notes.append(
                f"Skipped line{'s' * (len(above) > 1)} {listed(above)}, above the table."
            )
        self.rename(rows[top] if self.has_header else [f"column {i}" for i in range(self.width)])

    def rename(self, names: Sequence[str]) -> None:
        given = [unicodedata.normalize("NFC", name) for name in names]
        self.names = deduplicated(given)
        for name, count in Counter(filter(None, given)).items():
            if count > 1:
                self.note_on(name, "Numbered the columns that share a name: {}.")

    def note_on(self, name: str, sentence: str) -> None:
        """Note something on a column. Columns that share a `sentence` are listed at its {}."""
        self._noted[sentence].append(name)

    def all_notes(self) -> tuple[str, ...]:
        shared = (note.replace("{}", listed(names), 1) for note, names in self._noted.items())
        return tuple(dict.fromkeys([*self.notes, *shared]))

    def too_large(self, limit: str) -> ValueError:
        return ValueError(f"{self.name} is over the limit of {limit}. Use a part of it.")

    def find(self, name: str | int) -> int:
        """The position of the column with this name. A whole number is a position already."""
        if isinstance(name, int | np.integer) and -len(self.names) <= name < len(self.names):
            return int(name) % len(self.names)
        if name and name in self.names:
            return self.names.index(str(name))
        wanted = simplified(str(name))
        same = [i for i, own in enumerate(self.names) if own and simplified(own) == wanted]
        if len(same) == 1:
            return same[0]
        close = get_close_matches(str(name), self.names, n=1)
        raise ValueError(
            f"{self.name} has no column called {name!r}. Its columns are {listed(self.names, 20)}."
            + (f" Did you mean {close[0]!r}?" if close else "")
        )

    def cells(self, numeric: Collection[int], decimal: str) -> tuple[pd.DataFrame, Array]:
        """The data, and each row's line number. pandas may convert only the `numeric` columns."""
        body = self._without_footer(self.text.split("\n", self.first_line - 1)[-1])
        body = re.sub(rf"\n[ \t{self.separator}]+(?=\n)", "\n", body)
        words = {i: object for i in range(self.width + 1) if i not in numeric}
        gaps = {i: ["", END, *(NA_VALUES if i in numeric else ())] for i in range(self.width)}
        try:
            frame = csv_parser.parse(
                body, self.separator, self.width + 1, decimal=decimal, dtype=words, na_values=gaps
            )
        except pd.errors.ParserError as error:
            if row := re.search(r"inside string starting at row (\d+)", str(error)):
                raise self._stray_quote(self.first_line + int(row[1])) from None
            raise self._ragged(self.first_line) from None
        whole = (frame.pop(self.width) == END).to_numpy()
        lines = self.first_line + np.arange(len(frame))
        if len(frame) <= body.count("\n"):
            lines[1:] += np.cumsum(self._line_breaks(frame, lines))[:-1]
        filled = frame.notna().to_numpy()
        rows = filled.any(axis=1)
        ragged = (rows & ~whole) | filled[:, len(self.names) :].any(axis=1)
        if ragged.any() or any(self.names[self.width :]):
            raise self._ragged(lines[ragged.argmax()])
        return frame[rows], lines[rows]

    def _decoded(self, content: bytes, encoding: str | None) -> str:
        try:
            text = content.decode(encoding or json.detect_encoding(content))  # UTF-8, 16 or 32
            if "\0" in text:
                raise UnicodeError
        except UnicodeError:
            raise ValueError(
                f"{self.name} is not {encoding or 'Unicode'} text. It may be a workbook, or use a "
                'Windows code page. Save it as "CSV UTF-8", or set encoding="cp1252".'
            ) from None
        text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff").rstrip("\n")
        if text.count("\n") >= MAX_LINES:
            raise self.too_large(f"{MAX_LINES:,} lines")
        for start in range(0, len(text) - MAX_LINE, MAX_LINE):
            if text.find("\n", start, start + MAX_LINE) < 0:
                raise self.too_large(f"{MAX_LINE:,} characters in one line")
        return text

    def _without_footer(self, body: str) -> str:
        end, line = len(body), self.first_line + body.count("\n")
        while (cut := body.rfind("\n", 0, end)) > 0 and not body.count('"', cut, end) % 2:
            last = body[cut + 1 : end]
            if last.strip(f" \t{self.separator}"):
                (row,) = csv_parser.rows_of(last, self.separator)
                if not csv_parser.is_footer(row, self.width, self.head):
                    break
                self.notes.append(f"Left out line {line}, a total or a footnote: {listed([last])}.")
            end, line = cut, line - 1
        return body[:end]

    def _line_breaks(self, frame: pd.DataFrame, lines: Array) -> Array:
        """Count each row's quoted newlines. Refuse whole rows swallowed by two stray quotes."""
        breaks = np.zeros(len(frame), int)
        for _, cells in frame.select_dtypes(exclude="number").items():
            text = cells.fillna("").astype(str).str
            own, separators = (text.count(re.escape(s)).to_numpy() for s in ("\n", self.separator))
            if (swallowed := (own > 0) & (separators == own * self.width)).any():
                raise self._stray_quote(lines[swallowed.argmax()])
            breaks += own
        return breaks

    def _stray_quote(self, line: int) -> ValueError:
        return ValueError(f'{self.name}, line {line}: a quotation mark (") has no partner.')

    def _ragged(self, line: int) -> ValueError:
        row = csv_parser.rows_of(self.text.split("\n", line)[line - 1], self.separator)[0]
        expected = len(self.names) if len(row) == self.width else self.width
        advice = (
            "Name every column, and put quotation marks round any cell that holds a "
            if len(row) > expected
            else "Delete the line if it is not data. An empty cell still needs its "
        )
        return ValueError(
            f"{self.name}, line {line}: there are {len(row)} cell(s) where {expected} were "
            f"expected ({listed(row)}). {advice}{self.separator!r}."
        )
