"""The terms of many documents. Only words go to the workers, and each distinct word only once."""

from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, count, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from fahras.index import fields, terms
from fahras.index.rows import Row
from fahras.index.segment import KEY
from fahras.knowledge.arrays import Ragged
from fahras.parallel import Mapper

Analysed = tuple[list[Row], dict[str, bytes]]
"""A batch of documents, and the keys of their texts' terms."""

_MOST_CHUNKS, _MOST_CHARACTERS = 800_000, 10_000_000  # about 220 MB


def analysed(batches: Iterable[list[Row]], mapper: Mapper) -> Iterator[Analysed]:
    waiting: deque[tuple[list[Row], list[str], _Vocabulary, list[NDArray[np.int32]]]] = deque()

    def new_chunks() -> Iterator[str]:
        vocabulary = _Vocabulary()
        for rows in batches:
            if vocabulary.is_full():
                vocabulary = _Vocabulary()
            texts = [text for row in rows for text in fields.texts_of(row)]
            numbered, new = vocabulary.number(texts)
            waiting.append((rows, texts, vocabulary, numbered))
            yield new

    for found in mapper(_keys_of, new_chunks()):
        rows, texts, vocabulary, numbered = waiting.popleft()
        vocabulary.learn(*found)
        yield rows, dict(zip(texts, vocabulary.keys(numbered), strict=True))


def _keys_of(chunks: str) -> tuple[NDArray[np.int64], bytes]:
    """How many each has, and all of them."""
    found = list(map(terms.keys_of_chunks.__getitem__, chunks.split()))
    return np.fromiter(map(len, found), np.int64, len(found)) // KEY.itemsize, b"".join(found)


class _Vocabulary:
    """Chunks are numbered as they come, and their terms are learnt later, in the same order."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._offsets, self._keys = array("q", [0]), bytearray()
        self._characters = 0

    def is_full(self) -> bool:
        return len(self._numbers) > _MOST_CHUNKS or self._characters > _MOST_CHARACTERS

    def number(self, texts: Iterable[str]) -> tuple[list[NDArray[np.int32]], str]:
        """Each text's chunks as numbers, and those that are new."""
        known, number_of = len(self._numbers), self._numbers.__getitem__
        numbered = [np.fromiter(map(number_of, chunks), np.int32, len(chunks)) for chunks in map(terms.chunks, texts)]
        new = " ".join([*islice(reversed(self._numbers), len(self._numbers) - known)][::-1])
        self._characters += len(new)
        return numbered, new

    def learn(self, lengths: NDArray[np.int64], keys: bytes) -> None:
        self._offsets.frombytes((lengths.cumsum() + self._offsets[-1]).tobytes())
        self._keys += keys

    def keys(self, numbered: list[NDArray[np.int32]]) -> list[bytes]:
        learnt = Ragged(np.frombuffer(self._offsets, np.int64), np.frombuffer(self._keys, KEY))
        found = learnt.take(np.concatenate(numbered))
        bounds = found.offsets[list(accumulate(map(len, numbered), initial=0))].tolist()
        return [found.values[start:stop].tobytes() for start, stop in pairwise(bounds)]
