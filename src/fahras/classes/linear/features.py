"""Features as 64-bit codes, worked out for whole arrays at once. The codes are part of the stored format.

A word has character n-grams and a term. A text has its words, and also pairs of terms, opening terms and a style.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from fahras.arabic import analyze_word
from fahras.arabic.normalize import fold
from fahras.classes.linear.words import Texts
from fahras.knowledge.arrays import Array, Ragged, offsets_of, ranges

GRAM_SIZES = range(3, 6)
PAIRED_WORDS = 40
"""Pairs are taken from a text's first so many words: later ones cost much and add nothing."""
PAIR_REACH = 8
OPENING_WORDS = 12
_ODD = np.uint64(0x9E3779B97F4A7C15)
_KIND_SHIFT = np.uint64(60)


class Kind(IntEnum):
    """It stands in a code's top bits."""

    GRAM = 0
    TERM = 1
    BIGRAM = 2
    PAIR = 3
    OPENING = 4
    STYLE = 5


class Found(NamedTuple):
    """Occurrences of features, and the word or text that has each."""

    owners: Array
    codes: Array


class Linked(NamedTuple):
    """Occurrences of features that two words make, with those words' places among all the texts' words."""

    firsts: Array
    seconds: Array
    codes: Array


def kinds(codes: Array) -> Array:
    return (codes >> _KIND_SHIFT).astype(np.intp)


def coded(strings: Sequence[str], kind: Kind = Kind.TERM) -> Array:
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    powers = np.full(lengths.max(initial=0), _ODD).cumprod()
    parts = _scrambled(_code_points("".join(strings))) * powers[ranges(np.zeros_like(lengths), lengths)]
    return _of_kind(np.diff(np.append(np.uint64(0), parts.cumsum())[offsets_of(lengths)]), kind)


def analysed(spellings: Sequence[str]) -> tuple[Array, Array]:
    """Each word's term, and whether it is a stop word, by today's analyser."""
    words = list(map(analyze_word, spellings))
    return coded([fold(word.lemma) for word in words]), np.array([word.stop for word in words], bool)


def grams(spellings: Sequence[str]) -> Found:
    letters = _code_points(fold("".join([f" {word} " for word in spellings])))
    lengths = np.fromiter(map(len, spellings), np.int64, len(spellings)) + 2
    owners = np.arange(len(spellings), dtype=np.int32).repeat(lengths)
    running, found = letters, []
    for size in range(2, GRAM_SIZES.stop):
        running = running[:-1] * _ODD + letters[size - 1 :]
        if size in GRAM_SIZES:
            inside = owners[: len(running)] == owners[size - 1 :]
            found.append((owners[size - 1 :][inside], _of_kind(running[inside], Kind.GRAM)))
    return Found(*map(np.concatenate, zip(*found, strict=True)))


def paired_places(texts: Texts) -> tuple[Array, Array]:
    """The places of the words that make pairs, and the text of each."""
    rows = texts.words.rows
    lengths = np.minimum(rows.lengths, PAIRED_WORDS)
    return ranges(rows.offsets[:-1], lengths), np.arange(len(rows)).repeat(lengths)


def links(texts: Texts, terms: Array, stops: Array) -> Linked:
    """`terms` and `stops` are those of the distinct words."""
    rows = texts.words.rows
    places, owners = paired_places(texts)
    own = terms[rows.values[places]]
    opening = (places - rows.offsets[owners] < OPENING_WORDS) & (rows.lengths[owners] > PAIRED_WORDS)
    found = [(places[opening], places[opening], _of_kind(own[opening], Kind.OPENING))]
    inside = owners[1:] == owners[:-1]
    found.append((places[:-1][inside], places[1:][inside], _of_kind((own[:-1] * _ODD + own[1:])[inside], Kind.BIGRAM)))
    content = ~stops[rows.values[places]]
    places, owners, own = places[content], owners[content], own[content]
    for gap in range(1, PAIR_REACH + 1):
        inside = owners[gap:] == owners[:-gap]
        codes = _of_kind((own[:-gap] + own[gap:])[inside], Kind.PAIR)  # a sum, which has no order
        found.append((places[:-gap][inside], places[gap:][inside], codes))
    return Linked(*map(np.concatenate, zip(*found, strict=True)))


def style(texts: Texts) -> Found:
    """Each text's marks, once each, and its length in words and in characters."""
    marks, count = texts.marks, len(texts)
    once = Ragged.from_pairs(marks.rows.owners, marks.rows.values, count)
    words = (8 * np.log1p(texts.words.rows.lengths)).astype(np.uint64)
    characters = (8 * np.log1p(texts.characters)).astype(np.uint64) + np.uint64(1000)
    codes = [coded(marks.strings, Kind.STYLE)[once.values], _of_kind(np.append(words, characters), Kind.STYLE)]
    return Found(np.concatenate([once.owners, np.arange(count), np.arange(count)]), np.concatenate(codes))


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint64)


def _scrambled(values: Array) -> Array:
    values = values * _ODD
    scrambled: Array = (values ^ values >> np.uint64(29)) * _ODD
    return scrambled


def _of_kind(values: Array, kind: Kind) -> Array:
    codes: Array = _scrambled(values) >> np.uint64(4) | np.uint64(kind) << _KIND_SHIFT
    return codes
