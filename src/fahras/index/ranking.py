"""BM25 over a word's form, lemma and root, and over titles, keyphrases and concepts."""

from collections.abc import Iterable, Mapping

import numpy as np

from fahras.index import fields
from fahras.index.terms import ACCEPTED, FORM, KEYPHRASE, LEMMA, ROOT, STOP, TITLE, terms_of
from fahras.index.view import K1, Postings, View
from fahras.knowledge.arrays import Array

# A word as typed matches all three kinds of term, so it outranks its relatives.
WORD_WEIGHTS = {FORM: 0.4, LEMMA: 1.0, ROOT: 1.0}
MARK_WEIGHTS = {TITLE: 1.0, KEYPHRASE: 0.2, ACCEPTED: 2.0}
CONCEPT_WEIGHT = 0.5

_COLUMNS = 512

Weights = dict[str, float]
"""By term."""


def of_words(view: View, text: str, keyphrases: bool) -> Weights:
    weights = {term: WORD_WEIGHTS[term[0]] for term in terms_of(text) if term[0] != STOP}
    return weights | _marked(view, {term: 1.0 for term in weights if term[0] == LEMMA}, keyphrases)


def of_lemmas(view: View, shares: Mapping[str, float], keyphrases: bool) -> Weights:
    whole = sum(WORD_WEIGHTS.values())
    return {lemma: whole * share for lemma, share in shares.items()} | _marked(view, shares, keyphrases)


def of_concepts(titles: Iterable[str]) -> Weights:
    return dict.fromkeys(map(fields.concept_term, titles), CONCEPT_WEIGHT)


def phrases(view: View, texts: Iterable[str]) -> list[Postings]:
    """For each text that has words, their lemmas in a row, so that "ريال مدريد" finds لريال مدريد."""
    runs = dict.fromkeys(tuple(term for term in terms_of(text) if term[0] in (LEMMA, STOP)) for text in texts)
    return [view.phrase(run) for run in runs if run]


def scores(view: View, weights: Weights, required: Iterable[Postings]) -> Array:
    """For each slot. It is above 0 if the document has any of the terms or phrases."""
    total = np.zeros(view.slots, np.float32)
    for term, weight in weights.items():
        slots, gains = view.postings(term)
        if frequency := len(slots):
            if term[0] in MARK_WEIGHTS:  # a common word is no rarer for being in few titles
                frequency = max(frequency, len(view.postings(LEMMA + term[1:]).slots))
            np.add.at(total, slots, gains * (weight * (K1 + 1) * view.idf(frequency)))
    for slots, gains in required:
        np.add.at(total, slots, gains * ((K1 + 1) * view.idf(len(slots))))
    return total


def best(values: Array, count: int) -> Array:
    """The slots of the highest values above 0. Of equals the earliest comes first, so that pages join up."""
    floor = 0
    if 0 < count < _COLUMNS <= len(values):
        # So many columns' highest values are so many values: a floor found far faster than by partitioning them all.
        highest = values[: len(values) // _COLUMNS * _COLUMNS].reshape(-1, _COLUMNS).max(axis=0)
        highest.partition(-count)
        floor = highest[-count]
    slots = (values >= floor if floor else values > 0).nonzero()[0]
    return slots[(-values[slots]).argsort(kind="stable")[:count]]


def _marked(view: View, shares: Mapping[str, float], keyphrases: bool) -> Weights:
    marks = [mark for mark in (MARK_WEIGHTS if keyphrases else [TITLE]) if mark in view.kinds]
    return {mark + lemma[1:]: MARK_WEIGHTS[mark] * share for mark in marks for lemma, share in shares.items()}
