"""The mapped arrays that a base is made of: plain, ragged, and tables of strings."""

import os
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import DTypeLike, NDArray

from fahras.errors import FahrasError

Array = NDArray[Any]
_SORTED_WHOLE = 200
_mappings: WeakValueDictionary[tuple[int, ...], Array] = WeakValueDictionary()
"""Each holds a file open, so a base that is opened again shares them."""


def load(folder: Path, name: str) -> Array:
    path = folder / f"{name}.npy"
    status = path.stat()
    identity = status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size
    if (mapping := _mappings.get(identity)) is None:
        try:
            mapping = _mappings[identity] = np.load(path, mmap_mode="r")
        except (ValueError, EOFError):
            raise FahrasError(f"{folder}: {name}.npy is damaged. Make this folder again.") from None
    return np.asarray(mapping)  # a plain view, because slicing np.memmap is several times slower


def save(folder: Path, name: str, values: Array) -> None:
    np.save(folder / f"{name}.npy", values)


def allocate(folder: Path, name: str, shape: tuple[int, ...], dtype: DTypeLike) -> None:
    """Make an array of zeros on disk, to be filled a part at a time through `reopen`."""
    path = folder / f"{name}.npy"
    np.lib.format.open_memmap(path, "w+", dtype, tuple(map(int, shape)))
    if hasattr(os, "posix_fallocate"):  # a disk that fills under a mapped, sparse file kills the process
        with path.open("r+b") as file:
            os.posix_fallocate(file.fileno(), 0, path.stat().st_size)


def reopen(folder: Path, name: str) -> Array:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r+"))


def offsets_of(lengths: Array) -> Array:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def ranges(starts: Array, lengths: Array) -> Array:
    """`arange(start, start + length)` for each pair, end to end."""
    ends = lengths.cumsum()
    positions: Array = (starts - ends + lengths).repeat(lengths) + np.arange(ends[-1] if len(ends) else 0)
    return positions


def locate(ordered: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted value lies in a sorted array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(wanted.shape, np.intp), np.zeros(wanted.shape, bool)
    places = np.minimum(ordered.searchsorted(wanted), len(ordered) - 1)
    return places, ordered[places] == wanted


def top(scores: Array, count: int) -> Array:
    """The places of the highest scores, best first. Of equals, the earlier comes first."""
    if len(scores) <= max(count, _SORTED_WHOLE):
        return (-scores).argsort(kind="stable")[:count]
    if not count:
        return np.zeros(0, np.intp)
    best: Array = (scores >= np.partition(scores, -count)[-count]).nonzero()[0]  # twice as fast as argpartition
    return best.take((-scores[best]).argsort(kind="stable")[:count])


@dataclass(frozen=True, slots=True)
class Ragged:
    """Rows of different lengths."""

    offsets: Array
    values: Array

    @classmethod
    def open(cls, folder: Path, name: str) -> Self:
        return cls(load(folder, f"{name}-offsets"), load(folder, name))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[int]]) -> Self:
        offsets, values = array("q", [0]), array("i")
        for row in rows:
            values.extend(row)
            offsets.append(len(values))
        return cls(np.array(offsets, np.int64), np.array(values, np.int32))

    @classmethod
    def join(cls, parts: Sequence["Ragged"]) -> Self:
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(offsets_of(lengths), np.concatenate([part.values for part in parts]))

    @classmethod
    def from_pairs(cls, rows: Array, values: Array, height: int) -> Self:
        """Each row's distinct values, ascending."""
        pairs = distinct(rows.astype(np.int64) << 32 | values)
        return cls(offsets_of(np.bincount(pairs >> 32, minlength=height)), (pairs & 0xFFFFFFFF).astype(np.int32))

    def save(self, folder: Path, name: str) -> None:
        save(folder, f"{name}-offsets", self.offsets)
        save(folder, name, self.values)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    @property
    def lengths(self) -> Array:
        lengths: Array = self.offsets[1:] - self.offsets[:-1]
        return lengths

    @property
    def owners(self) -> Array:
        """The row of each value."""
        return np.arange(len(self)).repeat(self.lengths)

    def take(self, rows: Array) -> "Ragged":
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        return Ragged(offsets_of(lengths), self.values[ranges(starts, lengths)])


def distinct(values: Array) -> Array:
    """The sorted distinct values. np.unique hashes integers first, which is far slower than sorting them."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def grouped(values: Array) -> tuple[Array, Array]:
    """The sorted distinct values, and each value's place among them."""
    ordered = distinct(values)
    return ordered, ordered.searchsorted(values)


def run_starts(ordered: Array) -> Array:
    """Where each run of equal values begins."""
    changes = np.empty(len(ordered), bool)
    changes[:1], changes[1:] = True, ordered[1:] != ordered[:-1]
    return changes.nonzero()[0]


class Strings:
    """A mapped table of strings."""

    def __init__(self, folder: Path, name: str) -> None:
        stored = Ragged.open(folder, name)
        self._offsets, self._bytes = stored.offsets.data, stored.values.data

    @staticmethod
    def save(folder: Path, name: str, strings: Iterable[str]) -> None:
        offsets, encoded = array("q", [0]), bytearray()
        for string in strings:
            encoded += string.encode()
            offsets.append(len(encoded))
        Ragged(np.array(offsets, np.int64), np.frombuffer(encoded, np.uint8)).save(folder, name)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._bytes[self._offsets[row] : self._offsets[row + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))
