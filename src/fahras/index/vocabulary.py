"""The terms of many documents. Only words go to the workers, and each distinct word only once."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count, islice, pairwise
from sys import intern

import numpy as np
from numpy.typing import NDArray

from fahras.index import fields, terms
from fahras.index.rows import Row
from fahras.index.terms import Terms
from fahras.knowledge.arrays import Array
from fahras.parallel import Mapper

Analysed = tuple[list[Row], dict[str, Terms]]
"""A batch of documents, and the terms of their texts."""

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

    for found in mapper(_fields_of, new_chunks()):
        rows, texts, vocabulary, numbered = waiting.popleft()
        vocabulary.learn(found)
        yield rows, dict(zip(texts, vocabulary.terms(numbered), strict=True))


def _fields_of(chunks: str) -> str:
    return terms.of_chunks(chunks.split())


class _Vocabulary:
    """Chunks are numbered as they come, and their terms are learnt later, in the same order."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._fields = np.empty((0, 2), object)
        self._learnt = self._characters = 0

    def is_full(self) -> bool:
        return len(self._numbers) > _MOST_CHUNKS or self._characters > _MOST_CHARACTERS

    def number(self, texts: Iterable[str]) -> tuple[list[NDArray[np.int32]], str]:
        """Each text's chunks as numbers, and those that are new."""
        known, number_of = len(self._numbers), self._numbers.__getitem__
        numbered = [np.fromiter(map(number_of, chunks), np.int32, len(chunks)) for chunks in map(terms.chunks, texts)]
        new = " ".join([*islice(reversed(self._numbers), len(self._numbers) - known)][::-1])
        self._characters += len(new)
        return numbered, new

    def learn(self, found: str) -> None:
        if not found:
            return
        cells = found.split("\t")
        start, self._learnt = self._learnt, self._learnt + len(cells) // 2
        if self._learnt > len(self._fields):
            self._fields = np.concatenate([self._fields, np.empty((self._learnt, 2), object)])
        self._fields[start : self._learnt, 0] = cells[0::2]
        self._fields[start : self._learnt, 1] = list(map(intern, cells[1::2]))

    def terms(self, numbered: list[NDArray[np.int32]]) -> list[Terms]:
        return gathered(list(self._fields.T), numbered)


def gathered(columns: Sequence[Array], numbered: Sequence[Array]) -> list[Terms]:
    """The terms of texts that are given as numbers, from each number's two fields."""
    numbers = np.concatenate(numbered)
    words, lemmas = (column[numbers].tolist() for column in columns)
    bounds = pairwise(accumulate(map(len, numbered), initial=0))
    return [Terms(" ".join(words[start:stop]), " ".join(lemmas[start:stop])) for start, stop in bounds]
