"""How a model sees words: as keys that match labels, and as weighted terms that compare documents."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fahras.arabic import Word
from fahras.arabic.normalize import fold
from fahras.entities.demonyms import place_of
from fahras.entities.linker import Link
from fahras.knowledge.arrays import Array, load, top
from fahras.knowledge.lexicon import NO_TERM
from fahras.knowledge.name_keys import parts, without_article
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import CACHED_WORDS, Reading
from fahras.tries import open_trie

Read = Callable[[str], tuple[Reading, list[Link]]]

UNLIKELY_LINK = 0.1
VECTOR_TERMS = 160
_CONCEPT_WEIGHT = 3
_LEAD_WORDS = 40
_LEAD_BOOST = 8
_ENDING = re.compile("(?<=...)(?:ات|ون|ين|[ها])$")
_WITHOUT_VOWELS = str.maketrans("غ", "ج", "اويء")
_SKELETON_LETTERS = 4


@lru_cache(CACHED_WORDS)
def match_key(spelled: str) -> str:
    """A word without its article, its ending and, if long, its vowels. It needs no lexicon, and models store it."""
    stems = [_ENDING.sub("", without_article(fold(part))) for part in parts(spelled)]
    skeletons = [stem[:1] + stem[1:].translate(_WITHOUT_VOWELS) for stem in stems]
    return " ".join(bare if len(bare) >= _SKELETON_LETTERS else s for s, bare in zip(stems, skeletons, strict=True))


@lru_cache(CACHED_WORDS)
def term_of(word: Word) -> str:
    """The term that today's analyser gives a word, or "". An adjective of place has its place's."""
    if word.stop or len(word.spelling) < 2:
        return ""
    place = place_of(word.base)
    return without_article(fold(place if place and " " not in place else word.lemma))


def concept_entry(title_or_uri: str) -> str:
    """A concept's place among terms and names. No word starts so."""
    return f"@{title_or_uri}"


def earliness(position: Array) -> Array:
    return 1 / (1 + position / 30)


def headline_words(reading: Reading) -> int:
    """The length of the first line, if there are more."""
    return next((place for place, gap in enumerate(reading.gaps[:-1]) if place and "\n" in gap), 0)


class Uses(NamedTuple):
    """How a text uses each of its distinct terms."""

    terms: list[str]
    firsts: Array
    counts: Array
    weights: Array
    of_words: Array
    """Each word's place in `terms`, or -1."""


def term_uses(terms: list[str], links: list[Link], title_of: Callable[[int], str]) -> Uses:
    """The terms of a text's words, and its concepts. Those near the start weigh more."""
    links = [link for link in links if link.chance > UNLIKELY_LINK]
    entries = terms + [concept_entry(title_of(link.sense.concept)) for link in links]
    numbering = dict(zip(dict.fromkeys(["", *entries]), count()))
    numbers = np.fromiter(map(numbering.__getitem__, entries), np.intp, len(entries))
    places, weights = np.arange(len(entries)), np.ones(len(entries))
    places[len(terms) :] = [link.first for link in links]
    weights[len(terms) :] = [_CONCEPT_WEIGHT * link.chance for link in links]
    weights *= 1 + _LEAD_BOOST * np.exp(places / -_LEAD_WORDS)
    firsts = np.full(len(numbering), len(terms))
    np.minimum.at(firsts, numbers, places)
    counts, totals = np.bincount(numbers, minlength=1), np.bincount(numbers, weights, 1)
    return Uses(list(numbering)[1:], firsts[1:], counts[1:], totals[1:], numbers[: len(terms)] - 1)


def rarity(documents_with: Array, documents: int) -> Array:
    return np.log((documents + 1) / (documents_with + 0.5))


def unit_vector(weights: Array, rarities: Array) -> tuple[Array, Array]:
    """The places of a text's most telling terms, and their values."""
    values = np.log1p(weights) * np.sqrt(rarities)
    kept = top(values, VECTOR_TERMS)
    return kept, values[kept] / (np.linalg.norm(values[kept]) or 1)


class TermTable:
    """A model's own table from words to terms, which keeps it valid when the analyser changes."""

    def __init__(self, folder: Path) -> None:
        self._entries = open_trie(folder / "terms.marisa")
        self._words = open_trie(folder / "words.marisa")
        self._word_terms = load(folder, "word-terms")
        self._terms: Facts[Word] = Facts(lambda word: (self._term(word),), object)
        self.number = lru_cache(CACHED_WORDS)(self._number)

    def terms(self, reading: Reading) -> list[str]:
        terms: list[str] = reading.numbered.of_words(self._terms)[:-1].tolist()
        return terms

    def _term(self, word: Word) -> str:
        row = self._words.get(word.spelling)
        return term_of(word) if row is None else str(self._entries.restore_key(self._word_terms.item(row)))

    def _number(self, term: str) -> int:
        return int(self._entries.get(term, NO_TERM))
