"""The columns that a network was trained on, and matching a DataFrame's to them by name."""

from typing import Any

Names = tuple[str, ...]


class Columns(dict[str, list[str]]):
    """Each input column of a table, with its categories ([] for numbers), and how it was read.

    missing   the spellings of a gap
    units     for each column of numbers, what they were marked with: "%", "kg" or ""
    layout    the names of all the file's columns, in order, and `target`, the one predicted
    fills     for each input, what stands in for a gap
    """

    missing: list[str] = []
    units: dict[str, str] = {}
    layout: list[str] = []
    target: str | None = None
    fills: list[float] | None = None

    def but(self, **changes: Any) -> Columns:
        copy = Columns(self)
        vars(copy).update(vars(self), **changes)
        return copy


def names_of(table: Any, width: int) -> Names | None:
    """A DataFrame's columns, or the index of one of its rows."""
    if not hasattr(table, "iloc"):
        return None
    if table.ndim == 2:
        return tuple(map(str, table.columns))
    is_row = len(table) == width > 1 and all(isinstance(name, str) for name in table.index)
    return tuple(table.index) if is_row else None


def positions(table: Any, wanted: Names | None, what: str) -> list[int] | None:
    """Where each wanted column is. None if they are in place, or there are no names to go by."""
    given = names_of(table, len(wanted)) if wanted else None
    if not wanted or not given or given == wanted:
        return None
    missing = [name for name in wanted if name not in given]
    if missing and (_only_numbered(given) or _only_numbered(wanted)):
        return None
    if missing:
        raise ValueError(
            f"{what} has no column {missing[0]!r}. This network was trained on the columns "
            f"{list(wanted[:20])}. Rename yours, or pass {what}.to_numpy() to go by position."
        )
    for name in wanted:
        if given.count(name) > 1 or wanted.count(name) > 1:
            raise ValueError(f"Two columns of {what} are called {name!r}. Rename one of them.")
    return [given.index(name) for name in wanted]


def in_order(table: Any, wanted: Names | None, what: str) -> Any:
    order = positions(table, wanted, what)
    return table if order is None else table.take(order, axis=table.ndim - 1)


def _only_numbered(names: Names) -> bool:
    return names == tuple(map(str, range(len(names))))
