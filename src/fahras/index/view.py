"""The inverted index at one moment. Its segments' documents are given slots end to end."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fahras.index import damage, merging
from fahras.index.segment import COUNT_BITS, MOST_COUNTED, Segment
from fahras.index.terms import KINDS, LEMMA, as_term, number_of
from fahras.knowledge.arrays import Array, locate, run_starts

K1, B = 1.2, 0.75
_MOST_POSTINGS_KEPT = 5_000_000  # 60 MB
_SIZE_OF_ENTRY = 40  # in postings


class Postings(NamedTuple):
    """The documents that have a term, and how far its count in each has saturated BM25, from 0 to 1."""

    slots: Array
    gains: Array


_NOWHERE = Postings(np.empty(0, np.intp), np.empty(0, np.float32))


class View:
    """Also an index's statistics, as `Fahras.keyphrases` takes them."""

    def __init__(self, segments: Sequence[Segment], folder: Path) -> None:
        self.segments = segments
        self.reading = damage.Reported(folder, "the index could not be searched")
        """Around every use but `count` and `document_frequency`."""
        *firsts, self.slots = accumulate((len(segment.numbers) for segment in segments), initial=0)
        self._placed = list(zip(segments, firsts, strict=True))
        self.standing = _joined(merging.standing(segments), bool)
        """For each slot, whether its document has been neither replaced nor removed."""
        self.documents = int(np.count_nonzero(self.standing))
        self._postings: dict[str, Postings] = {}
        self._kept = 0

    @cached_property
    def numbers(self) -> Array:
        return _joined([segment.numbers for segment in self.segments], np.int64)

    @cached_property
    def days(self) -> Array:
        return _joined([segment.days for segment in self.segments], np.int32)

    @cached_property
    def kinds(self) -> set[str]:
        """Those of which it may have terms."""
        return {kind for kind, code in KINDS.items() if any(code in segment.kinds for segment in self.segments)}

    def document_frequency(self, term: str) -> int:
        """How many documents have a word with this lemma."""
        return self.count(as_term(LEMMA, term))

    def count(self, term: str) -> int:
        with self.reading:
            return len(self.postings(term).slots)

    def idf(self, frequency: int) -> float:
        """BM25's."""
        return math.log(1 + (self.documents - frequency + 0.5) / (frequency + 0.5))

    def postings(self, term: str) -> Postings:
        """Common terms cost most to work out, and come again soonest, so they are kept."""
        if (found := self._postings.get(term)) is None:
            if self._kept > _MOST_POSTINGS_KEPT:
                self._postings, self._kept = {}, 0
            found = self._postings[term] = self._read(term)
            self._kept += len(found.slots) + _SIZE_OF_ENTRY
        return found

    def phrase(self, terms: Sequence[str]) -> Postings:
        """Of these lemmas and stop words in a row."""
        keys = list(map(number_of, terms))
        slots = _joined([_with_phrase(segment, keys) + first for segment, first in self._placed], np.intp)
        firsts = run_starts(slots)
        return self._weighed(slots[firsts], np.diff(firsts, append=len(slots)), self._lemma_damping)

    def counts(self, prefix: str, chosen: Array) -> Counter[str]:
        """For each counted term that starts so, the rest of it, and how many of the chosen slots have it."""
        counts: Counter[str] = Counter()
        for segment, first in self._placed:
            low, high = (bisect_left(segment.labels, end) for end in (prefix, prefix + "\U0010ffff"))
            postings = segment.postings.take(segment.keys.searchsorted(segment.label_keys[low:high]))
            found = np.bincount(postings.owners[chosen[(postings.values >> COUNT_BITS) + first]])
            for row, count in zip(found.nonzero()[0].tolist(), found[found > 0].tolist(), strict=True):
                counts[segment.labels[low + row][len(prefix) :]] += count
        return counts

    def _read(self, term: str) -> Postings:
        key = number_of(term)
        parts = [
            np.add(found, first << COUNT_BITS, dtype=np.intp)
            for segment, first in self._placed
            if (found := segment.find(key, segment.postings)) is not None
        ]
        if not parts:
            return _NOWHERE
        packed, damping = np.concatenate(parts), self._lemma_damping if term[0] == LEMMA else self._word_damping
        return self._weighed(packed >> COUNT_BITS, packed & MOST_COUNTED, damping)

    def _weighed(self, slots: Array, counts: Array, damping: Array) -> Postings:
        if self.documents < self.slots:
            stands = self.standing.take(slots)
            slots, counts = slots[stands], counts[stands]
        gains = counts.astype(np.float32)
        gains /= gains + damping.take(slots)
        return Postings(slots, gains)

    @cached_property
    def _word_damping(self) -> Array:
        return self._damping([segment.word_lengths for segment in self.segments])

    @cached_property
    def _lemma_damping(self) -> Array:
        return self._damping([segment.lemma_lengths for segment in self.segments])

    def _damping(self, parts: Sequence[Array]) -> Array:
        lengths = _joined(parts, np.int32)
        average = max(int(lengths.sum(where=self.standing)), 1) / max(self.documents, 1)
        return lengths.astype(np.float32) * (K1 * B / average) + K1 * (1 - B)


def _joined(parts: Sequence[Array], dtype: type) -> Array:
    return np.concatenate([np.empty(0, dtype), *parts], dtype=dtype)


def _with_phrase(segment: Segment, keys: Sequence[int]) -> Array:
    """The slot of each occurrence. The rarest words go first."""
    words = []
    for place, key in enumerate(keys):
        if (positions := segment.find(key, segment.positions)) is None:
            return _NOWHERE.slots
        words.append((place, positions))
    (place, positions), *others = sorted(words, key=lambda word: len(word[1]))
    starts = positions - place
    for place, positions in others:
        starts = starts[locate(positions, starts + place)[1]]
    slots: Array = segment.starts.searchsorted(starts, "right") - 1
    return slots
