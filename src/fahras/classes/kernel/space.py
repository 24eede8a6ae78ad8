"""Texts as vectors: the terms that pass the document-frequency cut, weighted by one of the six methods."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from fahras.classes.kernel.dictionary import Dictionary
from fahras.classes.kernel.passages import Passages
from fahras.classes.kernel.terms import TERMS_OF, Occurrences, Relations, Unit, numbered_terms, okapi
from fahras.errors import FahrasError
from fahras.knowledge.arrays import Array, Ragged, distinct, offsets_of


@dataclass(frozen=True, slots=True)
class Space:
    method: str
    terms: dict[str, int]
    idf: Array
    mean_length: float
    percentile: float

    @classmethod
    def fit(cls, passages: Passages, method: str, min_documents: int, percentile: float) -> Self:
        numbers: dict[str, int] = {}
        terms_of = TERMS_OF[_unit(method)]
        terms = Ragged.from_rows(
            [numbers.setdefault(term, len(numbers)) for term in terms_of(form)] for form in passages.forms
        )
        frequencies = np.zeros(len(numbers))
        for batch in passages.batches():
            found = terms.take(batch.tokens["form"])
            held = distinct(batch.owners[found.owners] << 32 | found.values) & 0xFFFFFFFF
            frequencies += np.bincount(held, minlength=len(numbers))
        kept, names, size = (frequencies >= min_documents).nonzero()[0], list(numbers), len(passages.tokens)
        if not len(kept):
            raise FahrasError(
                f"No term is in {min_documents} of the training texts. Lower the document-frequency cut."
                if min_documents > 1 and frequencies.any()
                else "The training texts hold only stop words, numbers and signs. Check which column is the text."
            )
        idf = np.log1p((size - frequencies[kept] + 0.5) / (frequencies[kept] + 0.5))
        mean_length = sum(map(len, passages.tokens)) / size
        return cls(method, {names[term]: at for at, term in enumerate(kept.tolist())}, idf, mean_length, percentile)

    def vectors(self, passages: Passages, dictionaries: Sequence[Dictionary]) -> csr_array:
        blocks = [self.matrix(*weighed) for weighed in self.weighed(passages, dictionaries)]
        return csr_array(vstack(blocks, format="csr"))

    def matrix(self, found: Occurrences, weights: Array) -> csr_array:
        parts = weights.astype(np.float32), found.terms.astype(np.int32), offsets_of(found.sizes).astype(np.int32)
        return csr_array(parts, shape=(len(found.sizes), len(self.terms)))

    def weighed(self, passages: Passages, dictionaries: Sequence[Dictionary]) -> Iterator[tuple[Occurrences, Array]]:
        """Each batch's vertices and their weights. No label comes in, so none can choose a dictionary."""
        terms = numbered_terms(passages.forms, _unit(self.method), self.terms)
        relations = Relations(passages, dictionaries) if is_enriched(self.method) else None
        for batch in passages.batches():
            found = Occurrences(batch, terms)
            weights: Array = found.counts.astype(float)
            if "okapi" in self.method:
                lengths = np.bincount(batch.owners, minlength=batch.size) / self.mean_length
                weights = okapi(weights, self.idf[found.terms], lengths[found.owners])
            yield found, found.graph(relations).enriched(weights, self.percentile) if relations else weights


def is_enriched(method: str) -> bool:
    return method.endswith("-rbf")


def _unit(method: str) -> Unit:
    return "trigram" if method.startswith("ngram") else "root"
