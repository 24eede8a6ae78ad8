"""The training texts' features, kept as texts × words and words × features: the product is far larger."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack

from fahras.classes.linear import features
from fahras.classes.linear.background import Background
from fahras.classes.linear.bags import bags_of, link_scales
from fahras.classes.linear.features import Found, Kind
from fahras.classes.linear.words import Texts
from fahras.knowledge.arrays import Array, distinct, offsets_of, run_starts, top

SHARES = {Kind.GRAM: 1.0, Kind.TERM: 0.5, Kind.BIGRAM: 0.5, Kind.PAIR: 0.8, Kind.OPENING: 0.5, Kind.STYLE: 0.4}
"""The length of each kind's part in an average text's vector."""
FEWEST_TEXTS = 2
"""A pair or a mark that fewer texts have is left out."""
MOST_WORDS = 120_000
MOST_FEATURES = 600_000
MOST_WEIGHTS = 40_000_000
"""Features times classes. Past either limit the rarest features are left out."""


class Part(NamedTuple):
    background: Background
    share: float


@dataclass(frozen=True, slots=True)
class Design:
    """The columns are those of `of_words`, which end with the backgrounds', and then those of `of_texts`."""

    words: Array
    """The commonest words, which are the columns of `bags`."""
    bags: csr_array
    of_words: csr_array
    of_texts: csr_array
    word_codes: Array
    text_codes: Array
    floors: Array
    """How often each feature had to occur to be kept."""
    squares: Array
    """Each feature's mean square over the texts."""
    energies: Array
    """The square of each feature's scale, before the labels are seen."""

    def transposed(self, columns: Array) -> Array:
        return np.concatenate([self.of_words.T @ (self.bags.T @ columns), self.of_texts.T @ columns])

    def times(self, weights: Array) -> Array:
        split = self.of_words.shape[1]
        product: Array = self.bags @ (self.of_words @ weights[:split]) + self.of_texts @ weights[split:]
        return product

    def counts(self, members: Array) -> Array:
        """Each feature's occurrences in the texts that each column marks."""
        return np.concatenate([self.of_words.T @ (_ones(self.bags).T @ members), _ones(self.of_texts).T @ members])


def design_of(texts: Texts, terms: Array, stops: Array, parts: Sequence[Part], class_count: int) -> Design:
    count, most = len(texts), min(MOST_FEATURES, MOST_WEIGHTS // class_count) // 2
    bags = bags_of(texts)
    offsets = offsets_of(np.bincount(bags.texts, minlength=count)).astype(np.int32)
    matrix = csr_array((bags.values, bags.words, offsets), (count, len(terms)))
    spread = np.bincount(bags.words, minlength=len(terms)).astype(np.float32)
    del bags
    common = _commonest(texts)
    matrix, spread = matrix[:, common], spread[common]

    grams = features.grams([texts.words.strings[word] for word in common.tolist()])
    found = Found(np.append(grams.owners, np.arange(len(common))), np.append(grams.codes, terms[common]))
    of_words, word_codes, word_floor = _columns(found, spread, most, 1)
    blocks = [csr_array(part.background.rows_of(terms[common]) @ part.background.values) for part in parts]
    of_words = csr_array(hstack([of_words, *blocks]))

    links, style = features.links(texts, terms, stops), features.style(texts)
    owners = texts.words.rows.offsets.searchsorted(links.firsts, "right") - 1
    found = Found(np.append(owners, style.owners), np.append(links.codes, style.codes))
    of_texts, text_codes, text_floor = _columns(found, np.ones(count, np.float32), most, FEWEST_TEXTS)
    frequencies = np.append(of_words.T @ spread, np.bincount(of_texts.indices, minlength=len(text_codes)))
    of_texts.data *= link_scales(texts).repeat(np.diff(of_texts.indptr))

    groups = [np.full(block.shape[1], len(Kind) + place) for place, block in enumerate(blocks)]
    group = np.concatenate([features.kinds(word_codes), *groups, features.kinds(text_codes)])
    shares = np.array([*(SHARES[kind] for kind in Kind), *(part.share for part in parts)])
    squares = np.append(of_words.T @ matrix.power(2).sum(axis=0), of_texts.power(2).sum(axis=0)) / count
    # An n-gram's texts are not counted but estimated from its words', as if those fell independently.
    energies = (0.3 - np.log(-np.expm1(-(frequencies + 1) / count))) ** 2
    energies *= (shares**2 / np.maximum(np.bincount(group, squares * energies, len(shares)), 1e-9))[group]
    floors = np.repeat(np.array([word_floor, text_floor], np.float32), [of_words.shape[1], of_texts.shape[1]])
    squares, energies = squares.astype(np.float32), energies.astype(np.float32)
    return Design(common, matrix, of_words, of_texts, word_codes, text_codes, floors, squares, energies)


def used_words(texts: Texts) -> Array:
    """Those whose terms `design_of` reads. The others are rare, and the slowest to analyse."""
    return distinct(np.append(_commonest(texts), texts.words.rows.values[features.paired_places(texts)[0]]))


def _commonest(texts: Texts) -> Array:
    return top(np.bincount(texts.words.rows.values), MOST_WORDS)


def _columns(found: Found, importance: Array, most: int, floor: float) -> tuple[csr_array, Array, float]:
    """The owners' counts of the commonest features, their codes, ascending, and the count that all reach."""
    order = found.codes.argsort()
    codes = found.codes[order]
    starts = run_starts(codes)
    cells = (
        np.ones(len(codes), np.float32),
        found.owners[order].astype(np.int32),
        np.append(starts, len(codes)).astype(np.int32),
    )
    matrix, codes = csc_array(cells, (len(importance), len(starts))), codes[starts]
    frequencies = matrix.T @ importance
    if len(codes) > most:
        floor = max(floor, np.partition(frequencies, -most - 1)[-most - 1] + 1)
    if not (kept := frequencies >= floor).all():
        matrix, codes = matrix[:, kept], codes[kept]
    rows = matrix.tocsr()
    rows.sum_duplicates()
    return rows, codes, floor


def _ones(matrix: csr_array) -> csr_array:
    return csr_array((np.ones_like(matrix.data), matrix.indices, matrix.indptr), matrix.shape)
