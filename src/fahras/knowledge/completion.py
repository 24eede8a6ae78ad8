"""The concepts whose names begin with what a person has typed so far."""

from functools import cache

import numpy as np

from fahras.arabic.normalize import fold
from fahras.knowledge import titles
from fahras.knowledge.arrays import Array, Ragged, load, top
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.name_keys import without_article
from fahras.knowledge.names import Origin

_WHOLE_NAMES = int(Origin.TITLE | Origin.ALIAS | Origin.UNQUALIFIED | Origin.FAMILIAR | Origin.SHORT)
_OWN_LAYER, _COMPLETE, _TITLED = 100.0, 50.0, 1.0
"""What each adds to a concept's prominence."""
_ROWS_FOR_A_CONCEPT = 8


class Completer:
    """The trie's keys drop vowels and endings, so they cannot serve: the spellings themselves are scanned."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb, self._tables = kb, []
        for part in kb.parts:
            names, spellings = load(part, "names"), Ragged.open(part, "name-spellings")
            rows = (names["origin"] & _WHOLE_NAMES).nonzero()[0]
            starts = spellings.offsets[rows]
            if len(rows):
                self._tables.append((names, spellings, rows, starts + _matched(spellings.values, starts, "ال")))

    def complete(self, typed: str, count: int) -> list[int]:
        """Whatever the spelling, and with or without the article. The user's own and the best known come first."""
        if not (folded := fold(titles.spelled(typed))):
            return []
        scored: list[tuple[float, int]] = []
        for layer, (names, spellings, rows, after_article) in enumerate(self._tables):
            for places, prefix in ((spellings.offsets[rows], folded), (after_article, without_article(folded))):
                kept = rows
                for letter in prefix:
                    sizes = _matched(spellings.values, places, letter)
                    going = sizes.nonzero()[0]
                    kept, places = kept[going], places[going] + sizes[going]
                left = spellings.offsets[kept + 1] - places
                found, left = names[kept[left >= 0]], left[left >= 0]
                scores = self._kb.prominence[found["concept"]] + _COMPLETE * (left == 0) + _OWN_LAYER * (layer > 0)
                scores += _TITLED * (found["origin"] & Origin.TITLE) - left / 100
                best = top(scores, _ROWS_FOR_A_CONCEPT * count)
                scored += zip((-scores[best]).tolist(), found["concept"][best].tolist(), strict=True)
        return list(dict.fromkeys(concept for _, concept in sorted(scored)))[:count]


def _matched(encoded: Array, places: Array, folded: str) -> Array:
    """At each place, the size in bytes of letters that fold to these; 0 if there are others."""
    same, size = np.ones(len(places), bool), 0
    for letter in folded:
        width = len(letter.encode())
        code = np.zeros(len(places), np.uint32)
        for byte in range(width):
            code = code << 8 | encoded.take(places + (size + byte), mode="clip")
        same &= np.isin(code, _codes_of(letter))
        size += width
    return same * size


@cache
def _codes_of(folded: str) -> list[int]:
    letters = {folded, *(letter for letter in map(chr, range(0x600, 0x700)) if fold(letter) == folded)}
    return [int.from_bytes(letter.encode()) for letter in letters]
