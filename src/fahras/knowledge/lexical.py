"""BM25 over the articles."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fahras.knowledge.arrays import Array, Ragged, load, locate, run_starts, top

# A posting is one integer: the concept, then its saturated term frequency in the lowest byte.
WEIGHT_BITS = 8
FULL_WEIGHT = (1 << WEIGHT_BITS) - 1
MAX_CONCEPTS = 1 << (32 - WEIGHT_BITS)
PROFILE_TERMS = 48


class LexicalIndex:
    def __init__(self, parts: Sequence[Path]) -> None:
        bottom, *layers = parts
        self._postings = Ragged.open(bottom, "postings")
        self._terms = len(self._postings)
        # A common term's strongest postings, so that a search costs the same at any size. Empty for other terms.
        self._champions = Ragged.open(bottom, "champions")
        self._layers = [(load(layer, "posted-terms"), Ragged.open(layer, "postings")) for layer in layers]

    def search(self, terms: Array, weights: Array, count: int) -> Array:
        """The concepts that match weighted terms best."""
        common = len(self._champions)
        rows = [
            (row, champions if term < common and len(champions := self._champions[term]) else self._postings[term])
            for row, term in enumerate(terms.tolist())
            if term < self._terms
        ] + self._in_layers(terms)
        lengths = [len(postings) for _, postings in rows]
        if not any(lengths):
            return np.zeros(0, np.int64)
        postings = np.concatenate([postings for _, postings in rows])
        scaled = (weights * (FULL_WEIGHT / weights.max())).astype(np.uint32)[[row for row, _ in rows]]
        # Each weight is scaled in its place. Sorting then groups them by concept with no array as long as the base.
        stored = postings & FULL_WEIGHT
        postings += (stored * scaled.repeat(lengths) >> WEIGHT_BITS) - stored
        postings.sort()
        concepts = postings >> WEIGHT_BITS
        lasts = np.append(run_starts(concepts)[1:], len(concepts)) - 1
        totals = (postings & FULL_WEIGHT).cumsum(dtype=np.int32).take(lasts)
        totals[1:] -= totals[:-1].copy()
        best: Array = concepts[lasts[top(totals, count)]]
        return best

    def strengths(self, terms: Array, concepts: Array) -> Array:
        """How strongly each term (a row) occurs in each concept's article (a column), from 0 to 1."""
        order = concepts.argsort()  # each search then starts where the last one ended
        concepts = concepts[order].astype(np.uint32)
        wanted = concepts << WEIGHT_BITS
        found = np.zeros((len(terms), len(concepts)), np.uint32)
        for row, term in enumerate(terms.tolist()):
            if term < self._terms and len(postings := self._postings[term]):
                postings.take(postings.searchsorted(wanted), mode="clip", out=found[row])
        for row, postings in self._in_layers(terms):
            nearest = postings.take(postings.searchsorted(wanted), mode="clip")
            np.copyto(found[row], nearest, where=nearest >> WEIGHT_BITS == concepts)
        strengths = np.empty(found.shape)
        strengths[:, order] = (found & FULL_WEIGHT) * (found >> WEIGHT_BITS == concepts) / FULL_WEIGHT
        return strengths

    def _in_layers(self, terms: Array) -> list[tuple[int, Array]]:
        rows = []
        for posted, postings in self._layers:
            places, present = locate(posted, terms)
            rows += [(row, postings[places[row]]) for row in present.nonzero()[0].tolist()]
        return rows
