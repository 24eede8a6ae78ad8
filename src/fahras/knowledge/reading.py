"""A text analysed once, for every task to read."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from fahras.arabic import Word, analyze_word, tokens
from fahras.arabic.normalize import spelling
from fahras.errors import FahrasError
from fahras.knowledge.arrays import Array, offsets_of
from fahras.knowledge.lexicon import Lexicon
from fahras.knowledge.numbering import Facts, Numbering
from fahras.knowledge.prepared import Prepared

CACHED_WORDS = 1 << 17
LONGEST_TEXT = 50_000_000
_MOST_SEEN = 30_000_000
"""About 400,000 words, after which a reader starts afresh."""


class Seen(NamedTuple):
    words: Numbering[Word]
    gaps: Numbering[str]
    terms: Facts[Word]


class Numbered(NamedTuple):
    """One text or several, as numbers. Each text ends with a blank word, so there is a gap before every word."""

    seen: Seen
    words: Array
    gaps: Array
    starts: Array
    """Where each text's words start, and where the last one's end."""

    @classmethod
    def join(cls, parts: Sequence["Numbered"]) -> "Numbered":
        """They must come from one call of `Reader.read_many`."""
        if len(parts) == 1:
            return parts[0]
        seen, words, gaps, _ = zip(*parts, strict=True)
        starts = offsets_of(np.array(list(map(len, words))))
        return cls(seen[0], np.concatenate(words), np.concatenate(gaps), starts)

    @property
    def terms(self) -> Array:
        return self.of_words(self.seen.terms)

    def of_words(self, facts: Facts[Word]) -> Array:
        """The first fact of each word."""
        found: Array = self.seen.words.columns(facts, self.words)[0][self.words]
        return found

    def of_gaps(self, facts: Facts[str]) -> Array:
        found: Array = self.seen.gaps.columns(facts, self.gaps)[0][self.gaps]
        return found


@dataclass
class Reading:
    text: str
    gaps: list[str]
    """What lies before each word, and after the last."""
    offsets: list[int]
    """The start and the end of each word in turn."""
    words: tuple[Word, ...]
    numbered: Numbered

    @cached_property
    def terms(self) -> tuple[int, ...]:
        return tuple(self.numbered.terms[:-1].tolist())

    def span(self, first: int, stop: int, letters: int = 0) -> tuple[int, int]:
        """Where `words[first:stop]` lie, leaving out so many of the first word's letters."""
        start = self.offsets[2 * first]
        if letters:
            typed = self.text[start : self.offsets[2 * first + 1]]
            start += letters if typed == self.words[first].spelling else _end_of_letters(typed, letters)
        return start, self.offsets[2 * stop - 1]


class Reader:
    def __init__(self, lexicon: Lexicon, prepared: Prepared | None = None) -> None:
        self.terms: Facts[Word] = Facts(lambda word: (lexicon.term(word),), np.int64, name="terms")
        self._prepared = prepared
        self._seen = self._nothing_seen()

    def read(self, text: str) -> Reading:
        return self.read_many([text])[0]

    def read_many(self, texts: Sequence[str]) -> list[Reading]:
        if self._seen.words.size + self._seen.gaps.size > _MOST_SEEN:
            self._seen = self._nothing_seen()
        seen = self._seen
        return [self._read(text, seen) for text in texts]

    def _read(self, text: str, seen: Seen) -> Reading:
        check_text(text)
        pieces = tokens.split(text)
        offsets = list(accumulate(map(len, pieces)))
        pieces.append("")
        gaps, numbers = pieces[::2], list(map(seen.words.__getitem__, pieces[1::2]))
        words = tuple(map(seen.words.items_read.__getitem__, numbers))[:-1]
        of_words, of_gaps = (
            np.fromiter(each, np.intp, len(gaps)) for each in (numbers, map(seen.gaps.__getitem__, gaps))
        )
        numbered = Numbered(seen, of_words, of_gaps, np.array([0, len(gaps)]))
        return Reading(text, gaps, offsets, words, numbered)

    def _nothing_seen(self) -> Seen:
        words = Numbering(self._prepared.read, self._prepared.slots) if self._prepared else Numbering(_analysed)
        return Seen(words, Numbering(lambda gap: (gap, None)), self.terms)


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise TypeError(f"A text must be a str, not {type(text).__name__}. For several texts, use Fahras.pipe.")
    if len(text) > LONGEST_TEXT:
        raise FahrasError(f"The text is longer than {LONGEST_TEXT:,} characters. Split it into documents.")


def _analysed(typed: str) -> tuple[Word, None]:
    return analyze_word(typed), None


def _end_of_letters(typed: str, letters: int) -> int:
    """Where the next letter starts, past any marks and stretching. A ligature is not split."""
    end = bisect_right(range(len(typed) + 1), letters, key=lambda end: len(spelling(typed[:end])))
    return end - 1 if end <= len(typed) else 0
