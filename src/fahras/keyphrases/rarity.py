"""How few documents hold a word: by its frequency in the language, corrected by a corpus when there is one."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Protocol

import numpy as np

from fahras.arabic import Word
from fahras.knowledge.arrays import Array
from fahras.knowledge.lexicon import term_label
from fahras.weights import Floats

TYPICAL_WORDS = 400
RAREST = 2.0
"""The Zipf frequency of a word that the lexicon lacks."""
LANGUAGE_WEIGHT = 20
"""The language's frequencies count for as much as a corpus of this many documents."""
RARITIES = np.arange(40) / 6
"""Minus the common logarithm of a share of the documents. A word's rarity is a place in this scale."""
_SHARES = 10**-RARITIES
_BETWEEN = -np.sqrt(_SHARES[:-1] * _SHARES[1:])


class Statistics(Protocol):
    """What a corpus knows of its terms. A term is `fahras.knowledge.lexicon.term_label` of a word."""

    @property
    def documents(self) -> int: ...

    def document_frequency(self, term: str) -> int: ...


def language_share(frequency: float) -> float:
    """The share of documents that hold a word of this Zipf frequency."""
    return -math.expm1(-TYPICAL_WORDS * 10 ** (max(frequency, RAREST) - 9))


@lru_cache(4096)
def language_rarity(frequency: float) -> int:
    return round(-math.log10(language_share(frequency)) / RARITIES.item(1))


def corpus_shares(words: Iterable[Word], language_shares: Floats, statistics: Statistics) -> Floats:
    """The corpus is asked once about each term."""
    of_term = cache(statistics.document_frequency)
    counts = np.fromiter(map(cache(lambda word: of_term(term_label(word))), words), float, len(language_shares))
    blended: Floats = (counts + LANGUAGE_WEIGHT * language_shares) / (statistics.documents + LANGUAGE_WEIGHT)
    return blended.clip(max=1)


def corpus_rarities(words: Iterable[Word], language_rarities: Array, statistics: Statistics) -> Array:
    return _BETWEEN.searchsorted(-corpus_shares(words, _SHARES[language_rarities], statistics))
