"""Numbers for the distinct pieces of texts, so that what is known of each is worked out once and read as arrays."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from threading import Lock
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from fahras.knowledge.arrays import Array

Item = TypeVar("Item", bound=Hashable)
Record = tuple[Any, ...]

_SIZE_OF_ENTRY = 64
"""In characters: what a piece costs to keep, apart from its own."""


class Facts(Generic[Item]):
    """What one stage wants to know of each item: `work_out` gives a value for each of `dtypes`.

    Those with a `name` may be found in an item's record.
    """

    def __init__(self, work_out: Callable[[Item], Sequence[Any]], *dtypes: DTypeLike, name: str = "") -> None:
        self.work_out, self.dtypes, self.name = work_out, dtypes, name


class Numbering(dict[str, int], Generic[Item]):
    """It only grows: its owner starts another at some `size`.

    Pieces that are read as the same item share a number, if its facts would otherwise be worked out twice.
    """

    def __init__(
        self, read: Callable[[str], tuple[Item, Record | None]], slots: Mapping[str, int] | None = None
    ) -> None:
        """`read` may give a record with the item. It holds named facts at their `slots`."""
        self.items_read: list[Item] = []
        self.size = 0
        self._read, self._slots, self._lock = read, slots or {}, Lock()
        self._numbers: dict[Item, int] = {}
        self._records: list[Record | None] = []
        self._columns: dict[Facts[Item], list[Array]] = {}

    def __missing__(self, piece: str) -> int:
        item, record = self._read(piece)
        with self._lock:
            count = len(self._records)
            if (number := count if record else self._numbers.setdefault(item, count)) == count:
                self.items_read.append(item)
                self._records.append(record)
            self[piece] = number  # last, since others read without the lock
            self.size += len(piece) + _SIZE_OF_ENTRY
        return number

    def columns(self, facts: Facts[Item], numbers: Array) -> list[Array]:
        """An array by number for each fact, filled at least for these numbers."""
        known, *columns = self._room_for(facts)
        if len(missing := numbers[~known[numbers]]):
            new = list(dict.fromkeys(missing.tolist()))
            slot, records, items = self._slots.get(facts.name), self._records, self.items_read
            rows = [  # slow, so without the lock
                record[slot] if slot and (record := records[number]) else facts.work_out(items[number])
                for number in new
            ]
            with self._lock:
                known, *columns = self._columns[facts]
                places = np.array(new)
                for column, values in zip(columns, zip(*rows, strict=True), strict=True):
                    column[places] = np.fromiter(values, column.dtype, len(new))
                known[places] = True
        return columns

    def _room_for(self, facts: Facts[Item]) -> list[Array]:
        """Whether each number's facts are known, and their columns."""
        with self._lock:
            columns = self._columns.get(facts) or [np.zeros(0, dtype) for dtype in (bool, *facts.dtypes)]
            if len(columns[0]) <= len(self.items_read):
                room = len(self.items_read) + 1024
                columns = self._columns[facts] = [np.append(each, np.zeros(room, each.dtype)) for each in columns]
            return columns
