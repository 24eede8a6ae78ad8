"""A base's tables and its layers', read as one."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeVar, cast

import numpy as np

from fahras.knowledge.arrays import Array, Ragged, offsets_of

Table = TypeVar("Table")


def stack(parts: Sequence[Table], moved: Mapping[int, int] | None = None) -> Table:
    """The tables end to end, without copying them. The rows in `moved` are read from other rows."""
    return parts[0] if len(parts) == 1 else cast(Table, _Stack(parts, moved or {}))


def joined(parts: Sequence[Array], moved: Mapping[int, int] | None = None) -> Array:
    """The same for columns that are small enough to copy."""
    if len(parts) == 1:
        return parts[0]
    values = np.concatenate(parts)
    if moved:
        values[list(moved)] = values[list(moved.values())]
    return values


def rows_of(table: Array, rows: Array) -> Array:
    """`table[rows]`, which NumPy's `take` does in half the time."""
    taken: Array = table.take(rows, 0) if isinstance(table, np.ndarray) else table[rows]
    return taken


class _Stack:
    """Takes a row, or an array of rows; either may be followed by columns."""

    def __init__(self, parts: Sequence[Any], moved: Mapping[int, int]) -> None:
        self._parts, self._moved = parts, moved
        self._starts = [0, *accumulate(map(len, parts))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, key: Any) -> Any:
        rows, *columns = key if isinstance(key, tuple) else (key,)
        if not isinstance(rows, np.ndarray):
            row = self._moved.get(rows, rows)
            part = bisect(self._starts, row) - 1
            found = self._parts[part][row - self._starts[part]]
            return found[tuple(columns)] if columns else found
        gathered = self._parts[0][np.minimum(rows, self._starts[1] - 1), *columns]
        for start, end, part in zip(self._starts[1:], self._starts[2:], self._parts[1:], strict=False):
            inside = (start <= rows) & (rows < end)
            gathered[inside] = part[rows[inside] - start, *columns]
        return gathered

    def take(self, rows: Array) -> Ragged:
        found = [self[row] for row in rows.tolist()]
        lengths = np.array(list(map(len, found)), np.int64)
        return Ragged(offsets_of(lengths), np.concatenate([np.zeros(0, np.int32), *found]))
