"""Some documents' part of the inverted index: a few arrays that never change, mapped from one file."""

import mmap
import os
import uuid
import zlib
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson

from fahras.index.terms import KIND_BITS
from fahras.knowledge.arrays import Array, Ragged, offsets_of

KEY, INTEGER = np.dtype("<i8"), np.dtype("<i4")
COUNT_BITS = 8
MOST_COUNTED = (1 << COUNT_BITS) - 1
"""By this count, BM25 has all but stopped growing."""

_DTYPES: tuple[np.dtype[Any], ...] = (KEY,) * 4 + (INTEGER,) * 7 + (np.dtype("u1"),)
"""A file has a checksum, the size in bytes of each of `Segment._arrays`, and those arrays."""


@dataclass(frozen=True, eq=False)
class Segment:
    """A document's slot is its place in `numbers`, `days` and the two lengths. A term's row is its place in `keys`."""

    numbers: Array
    ended: Array
    """The numbers of documents that earlier segments may hold, but that have since been replaced or removed."""
    keys: Array
    label_keys: Array
    days: Array
    word_lengths: Array
    """Forms, roots, marked lemmas and concepts."""
    lemma_lengths: Array
    """With the stop words."""
    postings: Ragged
    """Slots, ascending, each with the term's count there in its lowest `COUNT_BITS`."""
    positions: Ragged
    """Of lemmas and stop words, counted through the whole segment, with one left free after each document."""
    label_text: Array
    """As JSON, the terms that have `label_keys`. Only those that are counted need their text."""
    name: str = ""
    """Of its file, if it has one."""
    checksum: int = 0

    @classmethod
    def open(cls, path: Path) -> Self:
        with path.open("rb") as file:
            mapped = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)
        header, body = np.split(mapped, [KEY.itemsize * (1 + len(_DTYPES))])
        checksum, *sizes = header.view(KEY).tolist()
        if sum(sizes) != len(body):
            raise ValueError(f"{path.name} is not as long as it was written")
        bounds = pairwise(offsets_of(np.array(sizes)).tolist())
        numbers, ended, keys, label_keys, days, words, lemmas, *rows, label_text = (
            body[start:stop].view(dtype) for (start, stop), dtype in zip(bounds, _DTYPES, strict=True)
        )
        postings, positions = Ragged(*rows[:2]), Ragged(*rows[2:])
        return cls(
            numbers, ended, keys, label_keys, days, words, lemmas, postings, positions, label_text, path.name, checksum
        )

    def saved(self, folder: Path) -> Self:
        """Under a new name, and on disk."""
        path, arrays = folder / f"{uuid.uuid4().hex[:12]}.segment", self._arrays()
        with path.open("wb") as file:
            file.write(np.array([_checksum(arrays), *(array.nbytes for array in arrays)], KEY).data)
            file.writelines(array.data for array in arrays)
            file.flush()
            os.fsync(file.fileno())
        return self.open(path)

    def checked(self) -> Self:
        """Read whole, so that damage is not copied into another file."""
        if self.name and _checksum(self._arrays()) != self.checksum:
            raise ValueError(f"{self.name} is not as it was written")
        return replace(self, name="")

    @property
    def size(self) -> int:
        """Roughly, in array entries."""
        return len(self.postings.values) + len(self.positions.values) + len(self.numbers) + len(self.ended)

    def find(self, key: int, rows: Ragged) -> Array | None:
        """A term's `postings` or `positions`."""
        keys = self._keys
        row = bisect_left(keys, key)
        if row == len(keys) or keys[row] != key:
            return None
        return rows.values[rows.offsets.item(row) : rows.offsets.item(row + 1)]

    @cached_property
    def kinds(self) -> set[int]:
        """Those that any of its terms has."""
        return set(np.bincount(self.keys & KIND_BITS).nonzero()[0].tolist())

    @cached_property
    def starts(self) -> Array:
        """Each document's first position, and the end of the last."""
        return offsets_of(self.lemma_lengths + 1)

    @cached_property
    def labels(self) -> list[str]:
        """In order."""
        labels: list[str] = orjson.loads(self.label_text.data)
        return labels

    @cached_property
    def _keys(self) -> memoryview:
        return self.keys.astype(np.int64, copy=False).data  # for one key, bisect is thrice as fast as NumPy

    def _arrays(self) -> list[Array]:
        arrays = (
            *(self.numbers, self.ended, self.keys, self.label_keys, self.days, self.word_lengths, self.lemma_lengths),
            *(self.postings.offsets, self.postings.values, self.positions.offsets, self.positions.values),
            self.label_text,
        )
        return [np.ascontiguousarray(array, dtype) for array, dtype in zip(arrays, _DTYPES, strict=True)]


def labelled(keys: dict[str, int]) -> tuple[Array, Array]:
    """A segment's `label_keys` and `label_text`."""
    labels = sorted(keys)
    return np.array([keys[label] for label in labels], KEY), np.frombuffer(orjson.dumps(labels), np.uint8)


def _checksum(arrays: list[Array]) -> int:
    checksum = 0
    for array in arrays:
        checksum = zlib.crc32(array.data, checksum)
    return checksum
