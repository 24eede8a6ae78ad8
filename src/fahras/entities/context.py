"""What the passage around a mention says for or against each sense."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fahras.entities import traits
from fahras.entities.table import Table
from fahras.knowledge.arrays import Array, distinct, locate, ranges, run_starts
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.lexical import FULL_WEIGHT
from fahras.knowledge.lexicon import NO_TERM
from fahras.knowledge.stack import rows_of
from fahras.weights import sigmoid

FEATURES = ("topic", "wording", "cued", "coherence", "off_topic")
TYPICAL = np.array([[0.2], [0.15], [0], [0], [0]], np.float32)
"""Taken off the features, so that a sense's prior keeps its meaning."""

FAINT_TOPIC = 0.15
TELLING_TERMS = 8
"""Ordinary words are seldom meant in a sense that has nothing to do with a passage of so many terms."""
PASSAGE_WORDS = 100
PASSAGE_MARGIN = 20
TOPIC_DIMENSIONS = 256
"""The leading dimensions say what field a passage is in; the rest mostly tell single words apart."""

_AT_ONCE = 16
"""Passages: each has a bit of a mask, and their vectors fit the processor's cache."""
_ROWS_TO_A_PRODUCT = 4
"""With more, BLAS wakes its threads, which gain nothing and then spin on every other core."""
_BITS = (1 << np.arange(_AT_ONCE)).astype(np.uint16)
_LOW = (1 << 32) - 1


class _Passages(NamedTuple):
    """A few of them, numbered from zero."""

    holders: Array
    terms: Array
    """Each passage's distinct terms, and which passage holds each."""
    of_matches: Array
    own: Array
    """A column for each match: its distinct terms, padded with NO_TERM. They are no evidence for it."""
    spans: Array
    concepts: Array
    """Of each sense."""


class Context(threading.local):
    """Each thread has its own masks: which passages hold each term and each concept."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._term_masks, self._concept_masks = np.zeros(len(kb.idf) + 1, np.uint16), np.zeros(len(kb), np.uint16)

    def features(self, senses: Table) -> Array:
        """The FEATURES (rows) of each sense (columns)."""
        values = np.zeros((len(FEATURES), len(senses.concepts)), np.float32)
        topic, wording, cued, coherence, off_topic = values
        for part, passages in _passages(senses):
            topic[part] = self._topic(passages)
            wording[part], cued[part] = self._wording(passages, senses.title_terms[part])
            sizes = np.bincount(passages.holders, minlength=_AT_ONCE)
            off_topic[part] = (sizes >= TELLING_TERMS)[passages.of_matches[passages.spans]]
            if self._kb.facts["links"]:
                coherence[part] = self._coherence(passages, sigmoid(senses.priors[part]))
        cued *= senses.traits & traits.UNTITLED > 0
        off_topic *= np.minimum(np.maximum(1 - topic / FAINT_TOPIC, 0), 1) * (senses.traits & traits.ORDINARY > 0)
        return values - TYPICAL

    def _topic(self, passages: _Passages) -> Array:
        """The cosine between each sense's article and the rest of its passage."""
        kb, (holders, terms, of_matches, own, spans, concepts) = self._kb, passages
        latent = terms < len(kb.term_space)
        holders, terms = holders[latent], terms[latent]
        if not len(terms):
            return np.zeros(len(spans))
        rows = distinct(terms)
        vectors = kb.term_space.bytes[rows, :TOPIC_DIMENSIONS].astype(np.float32)
        products = of_matches[-1] // _ROWS_TO_A_PRODUCT + 1
        weights = np.zeros((products * _ROWS_TO_A_PRODUCT, len(rows)), np.float32)
        weights[holders, rows.searchsorted(terms)] = kb.idf[terms] * kb.term_space.scales[terms]
        wholes = (weights.reshape(products, _ROWS_TO_A_PRODUCT, len(rows)) @ vectors).reshape(len(weights), -1)
        rests = wholes.take(of_matches, 0)
        places, present = locate(rows, own)
        shares = weights[of_matches, places] * present
        owned = vectors.take(places[0], 0)
        owned *= shares[0, :, None]
        rests -= owned
        if len(own) > 1 and len(longer := np.flatnonzero(present[1:].any(axis=0))):
            rests[longer] -= (shares[1:, longer].T[:, None] @ vectors.take(places[1:, longer].T, 0))[:, 0]
        sizes = np.vecdot(rests, rests)
        sizes[sizes <= 1e-8 * np.vecdot(wholes, wholes)[of_matches]] = np.inf  # nothing but rounding error is left
        articles = kb.concept_space.bytes[concepts, :TOPIC_DIMENSIONS].astype(np.float32)
        cosines: Array = np.vecdot(rests.take(spans, 0), articles) / np.sqrt(
            sizes[spans] * (np.vecdot(articles, articles) + 1e-9)
        )
        return cosines

    def _wording(self, passages: _Passages, title_terms: Array) -> tuple[Array, Array]:
        """How much of each article's telling terms the passage has, and whether it has a word of the title."""
        kb, (holders, terms, of_matches, own, spans, concepts) = self._kb, passages
        sought, of_senses = (
            np.concatenate([title_terms, rows_of(kb.profile_terms, concepts)], axis=1),
            of_matches[spans],
        )
        with _marking(self._term_masks, terms, holders) as masks:
            hits = (masks.take(sought) & _BITS[of_senses, None] > 0).ravel().nonzero()[0]
        senses, columns = np.divmod(hits, sought.shape[1])
        found = sought.take(hits)
        other = (own.take(spans[senses], 1) != found).all(axis=0)
        columns -= title_terms.shape[1]
        cued = np.bincount(senses[other & (columns < 0)], minlength=len(spans)) > 0
        other &= columns >= 0
        senses = senses[other]
        strengths = rows_of(kb.profile_weights, concepts)[senses, columns[other]]
        shared = np.bincount(senses, kb.idf[found[other]] * strengths, len(spans))
        lengths = np.sqrt(np.bincount(holders, kb.idf[terms] ** 2, _AT_ONCE))
        return np.sqrt(shared / (FULL_WEIGHT * lengths[of_senses] + 1e-12)), cued

    def _coherence(self, passages: _Passages, chances: Array) -> Array:
        """How much of what the passage's other mentions may mean links to each sense, or is linked from it."""
        spans = passages.spans
        of_senses = passages.of_matches[spans] << 32 | passages.concepts
        nodes = distinct(of_senses)
        places, holders, concepts = nodes.searchsorted(of_senses), nodes >> 32, nodes & _LOW
        links = self._kb.links.take(concepts)
        with _marking(self._concept_masks, concepts, holders) as masks:
            inside = (masks.take(links.values) & _BITS[holders].repeat(links.lengths) > 0).nonzero()[0]
        sources = links.offsets.searchsorted(inside, "right") - 1
        targets = nodes.searchsorted(holders[sources] << 32 | links.values[inside])
        edges = distinct(np.concatenate([sources << 32 | targets, targets << 32 | sources]))
        support = np.bincount(edges >> 32, np.bincount(places, chances)[edges & _LOW], len(nodes))[places]
        # A mention's own senses are rivals, and no support.
        sizes = np.bincount(spans)[spans]
        senses, rivals = np.arange(len(spans)).repeat(sizes), ranges(spans.searchsorted(spans), sizes)
        linked = locate(edges, places[senses] << 32 | places[rivals])[1]
        coherent: Array = np.log1p(support - np.bincount(senses, chances[rivals] * linked))
        return coherent


def _passages(senses: Table) -> Iterator[tuple[slice, _Passages]]:
    """Each text is cut into equal passages. Those that have a match come a few at a time, with their senses' rows."""
    texts, firsts, stops = senses.texts, senses.firsts, senses.stops
    begins, ends = texts.starts[senses.owners], texts.starts[senses.owners + 1] - 1
    lengths = (ends - begins) / np.maximum(np.rint((ends - begins) / PASSAGE_WORDS), 1)
    lows = ((firsts - begins) / lengths).astype(int) * lengths
    openers = run_starts(begins + lows)
    lows, begins = lows[openers], begins[openers]
    highs = np.minimum(begins + (lows + lengths[openers]).astype(int) + PASSAGE_MARGIN, ends[openers])
    lows = begins + np.maximum(lows.astype(int) - PASSAGE_MARGIN, 0)
    bounds = [*openers[::_AT_ONCE].tolist(), len(firsts)]
    for group, (low, high) in enumerate(pairwise(bounds)):
        few = slice(group * _AT_ONCE, (group + 1) * _AT_ONCE)
        sizes = highs[few] - lows[few]
        terms = senses.terms[ranges(lows[few], sizes)]
        held = distinct((np.arange(len(sizes)).repeat(sizes) << 32 | terms)[terms != NO_TERM])
        of_matches = openers[few].searchsorted(np.arange(low, high), "right") - 1
        own = _own_terms(senses.terms, firsts[low:high], stops[low:high])
        part = slice(senses.starts[low], senses.starts[high])
        yield part, _Passages(held >> 32, held & _LOW, of_matches, own, senses.spans[part] - low, senses.concepts[part])


def _own_terms(terms: Array, firsts: Array, stops: Array) -> Array:
    own: Array = terms[np.minimum(firsts + np.arange((stops - firsts).max())[:, None], stops - 1)]
    for later in range(1, len(own)):
        own[later][(own[:later] == own[later]).any(axis=0)] = NO_TERM
    return own


@contextmanager
def _marking(masks: Array, places: Array, passages: Array) -> Iterator[Array]:
    """The masks are as long as the base is large, so they are wiped and not made anew."""
    try:
        np.bitwise_or.at(masks, places, _BITS[passages])
        yield masks
    finally:
        masks[places] = 0
