"""The commonest words with all that the tasks want to know of each, worked out ahead and kept beside a base."""

import shutil
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

import msgpack
import numpy as np

from fahras import storage
from fahras.arabic import Word, analyze_word
from fahras.errors import FahrasError
from fahras.knowledge.arrays import Ragged, load, offsets_of, save
from fahras.knowledge.numbering import Facts, Record
from fahras.tries import open_trie, quick_trie, save_trie

KIND = "table of prepared words"
FORMAT = 1
_INTACT = 0x2144DF1C
"""The CRC-32 of any bytes that end with their own."""

_unpack = partial(msgpack.unpackb, use_list=False)
_new_word = partial(tuple.__new__, Word)


def record_of(spelled: str, stored: Sequence[Facts[Word]]) -> bytes:
    """The word's fields, a row for each of the facts, and a checksum: the manifest's only samples so large a file."""
    word = analyze_word(spelled)
    packed: bytes = msgpack.packb((word, *[facts.work_out(word) for facts in stored]))
    return packed + crc32(packed).to_bytes(4, "little")


def save_prepared(folder: Path, records: Iterable[tuple[str, bytes]], **stamps: object) -> None:
    """`records` come by spelling, the commonest first, so that most texts touch only the first pages of the file."""
    spellings, packed = zip(*records, strict=True)
    trie = quick_trie(spellings)
    places = np.empty(len(spellings), np.int32)
    places[list(map(trie.key_id, spellings))] = np.arange(len(spellings))
    offsets = offsets_of(np.array(list(map(len, packed))))
    with storage.explaining_faults(folder), storage.locked(folder):
        for earlier in (folder, *folder.parent.glob(f".{folder.name}-*")):  # perhaps damaged, or left by a killed run
            shutil.rmtree(earlier, ignore_errors=True)
        with storage.writing(folder, KIND) as draft:
            save_trie(trie, draft / "words.marisa")
            save(draft, "places", places)
            Ragged(offsets, np.frombuffer(b"".join(packed), np.uint8)).save(draft, "records")
            storage.write_manifest(draft, KIND, FORMAT, **stamps)


def stamps_of(folder: Path) -> dict[str, Any]:
    """Empty if the table is missing or damaged: all that it holds can be worked out again."""
    try:
        return storage.read_manifest(folder, KIND, FORMAT)
    except (FahrasError, OSError):
        return {}


class Prepared:
    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        """`names` are of the facts in each record in turn, or only of the first few if the rest no longer hold."""
        self.slots = {name: slot for slot, name in enumerate(names, 1)}
        self._number = open_trie(folder / "words.marisa").get
        records = Ragged.open(folder, "records")
        self._places, self._offsets, self._bytes = (
            load(folder, "places").data,
            records.offsets.data,
            records.values.data,
        )

    def read(self, typed: str) -> tuple[Word, Record | None]:
        if record := self._record(typed):
            return _new_word(record[0]), record
        word = analyze_word(typed)
        record = None if word.spelling == typed else self._record(word.spelling)
        return word, record if record and record[0] == word else None  # diacritics may choose another reading

    def _record(self, spelled: str) -> Record | None:
        if not spelled.isalpha() or (number := self._number(spelled)) is None:
            return None
        place = self._places[number]
        packed = self._bytes[self._offsets[place] : self._offsets[place + 1]]
        record: Record | None = _unpack(packed[:-4]) if crc32(packed) == _INTACT else None
        return record
