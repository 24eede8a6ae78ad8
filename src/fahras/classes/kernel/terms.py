"""The terms of each text in a batch, counted, weighted (equation 1) and joined into a graph (section 4.2.4)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

import numpy as np

from fahras.classes.kernel.dictionary import Dictionary, links_among
from fahras.classes.kernel.forms import Form
from fahras.classes.kernel.graph import SemanticGraph
from fahras.classes.kernel.passages import Batch, Passages
from fahras.knowledge.arrays import Array, Ragged, locate, ranges

B = 0.75

Unit = Literal["lemma", "root", "trigram"]


def _roots(form: Form) -> list[str]:
    """A compound is a term after its words' roots, which would otherwise be lost to texts that word it otherwise."""
    return form.root.split() + ([form.lemma] if form.root and " " in form.lemma else [])


def _trigrams(form: Form) -> list[str]:
    """A word of two letters is its own trigram."""
    return [word[at : at + 3] for word in form.letters.split() for at in range(max(len(word) - 2, 1))]


TERMS_OF: dict[Unit, Callable[[Form], Iterable[str]]] = {
    "lemma": lambda form: [form.lemma] if form.root else [],
    "root": _roots,
    "trigram": _trigrams,
}


def okapi(counts: Array, idf: Array, relative_lengths: Array | float) -> Array:
    weights: Array = counts * idf / (1 - B + B * relative_lengths + counts)
    return weights


def numbered_terms(forms: Sequence[Form], unit: Unit, numbers: Mapping[str, int]) -> Ragged:
    """For each form, those of its terms that have a number."""
    terms_of = TERMS_OF[unit]
    return Ragged.from_rows([numbers[term] for term in terms_of(form) if term in numbers] for form in forms)


class Relations:
    """The dictionaries' links between the lemmas of some passages."""

    def __init__(self, passages: Passages, dictionaries: Sequence[Dictionary]) -> None:
        numbers, self._lemmas = passages.lemmas()
        links = np.array([link[:2] for link in links_among(dictionaries, numbers)], np.int64).reshape(-1, 2)
        self._partners = Ragged.from_pairs(links[:, 0], links[:, 1], len(numbers))

    def in_batch(self, batch: Batch) -> tuple[Array, Array]:
        """The pairs of related tokens within each text. A lemma's first token stands for it."""
        present, firsts = np.unique(batch.owners << 32 | self._lemmas[batch.tokens["form"]], return_index=True)
        partners = self._partners.take(present & 0xFFFFFFFF)
        askers = partners.owners
        places, found = locate(present, present[askers] >> 32 << 32 | partners.values)
        return firsts[askers[found]], firsts[places[found]]


class Occurrences:
    """A vertex is a term in one text. Vertices are in order of text, then of term."""

    def __init__(self, batch: Batch, terms: Ragged) -> None:
        self.batch = batch
        self._sequence = terms.take(batch.tokens["form"])
        self.tokens = self._sequence.owners
        """The token of each occurrence."""
        keys = batch.owners[self.tokens] << 32 | self._sequence.values
        found, self.vertices, self.counts = np.unique(keys, return_inverse=True, return_counts=True)
        self.owners, self.terms = found >> 32, found & 0xFFFFFFFF
        self.sizes = np.bincount(self.owners, minlength=batch.size)

    def graph(self, relations: Relations) -> SemanticGraph:
        """Edges join the terms that follow each other in a sentence, and those of related words."""
        sentences = (self.batch.owners << 32 | self.batch.tokens["sentence"])[self.tokens]
        follows = (sentences[1:] == sentences[:-1]).nonzero()[0]
        left, right = self._paired(*relations.in_batch(self.batch))
        sources, targets = np.concatenate([follows, left]), np.concatenate([follows + 1, right])
        return SemanticGraph(self.sizes, self.vertices[sources], self.vertices[targets])

    def _paired(self, left: Array, right: Array) -> tuple[Array, Array]:
        """The terms of two related words are joined first to first, second to second, the shorter going round."""
        starts, lengths = self._sequence.offsets, self._sequence.lengths
        pairs = np.maximum(lengths[left], lengths[right]) * (np.minimum(lengths[left], lengths[right]) > 0)
        steps, left, right = ranges(np.zeros_like(pairs), pairs), left.repeat(pairs), right.repeat(pairs)
        return starts[left] + steps % lengths[left], starts[right] + steps % lengths[right]
