"""Texts as arrays of numbered words. Each distinct piece between two spaces is tokenised once."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from typing import Self

import numpy as np

from fahras.arabic import tokens
from fahras.arabic.normalize import INVISIBLE, is_plain, spelling
from fahras.knowledge.arrays import Array, Ragged, offsets_of

LONGEST_WORD = 40
_LONGEST_MARK = 4
_LONGEST_PIECE_KEPT = 64
_UNSEEN = re.compile(f"[{INVISIBLE}\u200b\ufe0f]")
_ADDRESS = re.compile("\0+")  # as the tokeniser blanks one out

_Piece = tuple[Sequence[str], Sequence[str], Sequence[int]]
"""Its words' spellings, its marks, and where each word starts and ends in it."""


@dataclass(frozen=True, slots=True)
class Numbered:
    """A row of strings for each text, as places in `strings`."""

    strings: list[str]
    rows: Ragged

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]]) -> Self:
        numbers = _numbering()
        values = _numbers(chain.from_iterable(rows), numbers)
        return cls(list(numbers), Ragged(offsets_of(np.fromiter(map(len, rows), np.int64, len(rows))), values))

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        numbers = _numbering()
        rows = [Ragged(part.rows.offsets, _numbers(part.strings, numbers)[part.rows.values]) for part in parts]
        return cls(list(numbers), Ragged.join(rows))

    def spread(self, pieces: Ragged) -> "Numbered":
        """These being the rows of pieces, the rows of the texts that are made of them."""
        taken = self.rows.take(pieces.values)
        return Numbered(self.strings, Ragged(taken.offsets[pieces.offsets], taken.values))


@dataclass(frozen=True, slots=True)
class Texts:
    words: Numbered
    marks: Numbered
    """Punctuation and emoji."""
    characters: Array

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        words, marks = Numbered.join(part.words for part in parts), Numbered.join(part.marks for part in parts)
        return cls(words, marks, np.concatenate([part.characters for part in parts]))

    def __len__(self) -> int:
        return len(self.characters)


class Pieces:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = Numbered.of([text.split(" ") for text in texts])
        self._read = [
            _kept_piece(piece) if len(piece) <= _LONGEST_PIECE_KEPT else _piece(piece) for piece in self._texts.strings
        ]
        self._words = Numbered.of([words for words, _, _ in self._read])

    def texts(self) -> Texts:
        pieces = self._texts.rows
        words, marks = self._words.spread(pieces), Numbered.of([marks for _, marks, _ in self._read]).spread(pieces)
        # Of the spellings, so that diacritics and stray spaces change nothing.
        sizes = np.fromiter(map(len, words.strings), np.int64, len(words.strings)) + 1
        return Texts(words, marks, np.diff(offsets_of(sizes[words.rows.values])[words.rows.offsets]))

    def spans(self, occurrences: Array) -> list[tuple[int, int]]:
        """Where these words, counted through all the texts, lie in their own."""
        pieces = self._texts.rows
        sizes = np.fromiter(map(len, self._texts.strings), np.int64, len(self._read))
        starts, words = offsets_of(sizes[pieces.values] + 1), offsets_of(self._words.rows.lengths[pieces.values])
        places = words.searchsorted(occurrences, "right") - 1
        origins = starts[places] - starts[pieces.offsets[pieces.offsets.searchsorted(places, "right") - 1]]
        inner = 2 * (occurrences - words[places])
        return [
            (origin + self._read[piece][2][at], origin + self._read[piece][2][at + 1])
            for piece, origin, at in zip(pieces.values[places].tolist(), origins.tolist(), inner.tolist(), strict=True)
        ]


def read_texts(texts: Sequence[str]) -> Texts:
    return Pieces(texts).texts()


def _piece(piece: str) -> _Piece:
    if len(piece) <= LONGEST_WORD and is_plain(piece):
        return (piece,), (), (0, len(piece))
    parts = tokens.split(piece)
    marks = []
    for place in range(0, len(parts), 2):
        for mark in _ADDRESS.sub("@", _UNSEEN.sub("", parts[place])).split() if parts[place] else ():
            # Writers differ in which side of a mark they put a space.
            marks.append("w" * (place > 0) + mark[:_LONGEST_MARK] + "w" * (place < len(parts) - 1))
            marks += [symbol for symbol in dict.fromkeys(mark) if symbol >= "\u2600"]
    return [spelling(word)[:LONGEST_WORD] for word in parts[1::2]], marks, list(accumulate(map(len, parts)))


_kept_piece = lru_cache(1 << 17)(_piece)


def _numbering() -> dict[str, int]:
    """A dict that gives each new key the next number."""
    numbers: defaultdict[str, int] = defaultdict()
    numbers.default_factory = numbers.__len__
    return numbers


def _numbers(strings: Iterable[str], numbers: dict[str, int]) -> Array:
    return np.fromiter(map(numbers.__getitem__, strings), np.int32)
