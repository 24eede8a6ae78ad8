"""One text set beside the archive."""

from typing import NamedTuple

import numpy as np

from fahras.entities.linker import Link
from fahras.knowledge.arrays import Array, locate
from fahras.knowledge.lexicon import NO_TERM
from fahras.knowledge.reading import Reading
from fahras.tags.learned.archive import Archive
from fahras.tags.learned.names import LabelNames
from fahras.tags.learned.words import rarity, term_uses, unit_vector

_NONE = np.zeros(0, np.int32)


class HeldOut(NamedTuple):
    """A document of the archive, with the labels that it names and their salience."""

    document: int
    named: Array
    salience: Array


class Comparison:
    """A document that is held out is taken off every count, so that training sees it as a new text would be seen."""

    def __init__(
        self,
        archive: Archive,
        names: LabelNames,
        reading: Reading,
        links: list[Link],
        held_out: HeldOut | None = None,
    ) -> None:
        self.archive, self.reading, self.links, self.held_out = archive, reading, links, held_out
        self.own_tags = archive.tags[held_out.document] if held_out else _NONE
        self.hidden = self.own_tags[(archive.tallies[self.own_tags, 0] == 1) & ~archive.listed[self.own_tags]]
        mentions = names.mentions(reading, links)
        self.mentions = mentions[self.is_visible(mentions["label"])]

        self.word_terms = archive.terms.terms(reading)
        terms, self.firsts, self.counts, weights, self.of_words = term_uses(self.word_terms, links, names.title_of)
        self.terms = np.fromiter(map(archive.terms.number, terms), np.int32, len(terms))
        self.documents_with = np.where(self.terms == NO_TERM, 0, archive.term_documents[self.terms] - bool(held_out))
        self.documents_with = self.documents_with.clip(0)
        kept, values = unit_vector(weights, rarity(self.documents_with, len(archive)))
        known = self.terms[kept] != NO_TERM
        rows, documents, shares = archive.postings.cells(self.terms[kept[known]])
        self._shared = kept[known][rows], documents, shares * values[known][rows]
        self.similarities = np.bincount(documents, self._shared[2], len(archive))
        if held_out:
            self.similarities[held_out.document] = 0

    def is_visible(self, labels: Array) -> Array:
        return ~locate(self.hidden, labels)[1]

    def own_salience(self, labels: Array) -> Array:
        return spread(self.held_out.named, self.held_out.salience, labels) if self.held_out else np.zeros(len(labels))

    def is_own_tag(self, labels: Array) -> Array:
        return locate(self.own_tags, labels)[1]

    def tallies(self, labels: Array) -> Array:
        """The columns of `Archive.tallies`, as rows."""
        tagged, salient = self.is_own_tag(labels), self.own_salience(labels)
        own = np.array([tagged, salient > 0, tagged & (salient > 0), salient, tagged * salient])
        rest: Array = (self.archive.tallies[labels].T - own).clip(0)
        return rest

    def shared_with(self, documents: Array) -> Array:
        """How much each of the text's terms adds to its similarity with these documents, which are ascending."""
        terms, sharers, products = self._shared
        return np.bincount(terms, products * locate(documents, sharers)[1], len(self.terms))


def spread(keys: Array, values: Array, wanted: Array) -> Array:
    """The value of each wanted key among ascending keys, or zero."""
    places, found = locate(keys, wanted)
    return values[places] * found if len(keys) else np.zeros(len(wanted))


def totals(places: Array, values: Array, size: int) -> Array:
    return np.bincount(places, values, size).astype(float)


def maxima(places: Array, values: Array, size: int) -> Array:
    """Of values that are not negative."""
    highest = np.zeros(size)
    np.maximum.at(highest, places, values.astype(float))
    return highest
