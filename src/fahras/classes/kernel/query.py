"""A query projected on a text's graph (section 4.2.4)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from fahras.classes.kernel.dictionary import Dictionary
from fahras.classes.kernel.graph import SemanticGraph
from fahras.classes.kernel.passages import Passages
from fahras.classes.kernel.sources import BaseNames
from fahras.errors import FahrasError
from fahras.knowledge.arrays import Array

MOST_QUERY_WORDS = 200
INDIRECT = 0.5
"""The proximity of a median edge, which is how far a term that the text lacks lies from a relative that it has."""


@dataclass(frozen=True, slots=True)
class QueryScorer:
    graph: SemanticGraph
    vertices: Mapping[str, int]
    weights: Array
    dictionaries: Sequence[Dictionary]
    names: BaseNames
    named: Mapping[str, int]
    """The concepts that the text names."""

    def score(self, query: str) -> float:
        """The mean of each query term's own strength and of what it would gain from the others, by equation 11."""
        words = Passages.read([query])
        if len(words.tokens[0]) > MOST_QUERY_WORDS:
            raise FahrasError(f"The query has more than {MOST_QUERY_WORDS} words. Shorten it.")
        dictionaries = [*self.dictionaries, self.names.dictionary({**self.names.named_in([query]), **self.named})]
        passages = words.filtered(dictionaries)
        terms = dict.fromkeys(passages.forms[form].lemma for form in passages.tokens[0]["form"].tolist())
        landed = [landing for term in terms if (landing := self._landing(term, dictionaries))]
        if not landed:
            return 0.0
        vertices, shares = map(np.array, zip(*landed, strict=True))
        strengths = shares * self.weights[vertices] / self.weights.max()
        if len(terms) == 1:
            return round(float(strengths[0]), 4)
        gains = self._proximities(vertices) @ strengths / (len(terms) - 1)
        return round(float((strengths + gains).sum()) / (2 * len(terms)), 4)

    def _landing(self, term: str, dictionaries: Sequence[Dictionary]) -> tuple[int, float] | None:
        """The term's vertex or else its strongest relative's, and how much of that vertex's weight it gets."""
        if term in self.vertices:
            return self.vertices[term], 1.0
        relatives = [
            vertex
            for other, vertex in self.vertices.items()
            if f" {term} " in f" {other} "
            or f" {other} " in f" {term} "
            or any(other in known.links_from(term) or term in known.links_from(other) for known in dictionaries)
        ]
        return (max(relatives, key=self.weights.item), INDIRECT) if relatives else None

    def _proximities(self, vertices: Array) -> Array:
        """Between each two query terms, over the shortest path; 0 if there is none, or if they share a vertex."""
        costs = self.graph.path_costs(vertices)[:, vertices]
        proximities = np.zeros(costs.shape)
        rows, columns = (np.isfinite(costs) & (costs > 0)).nonzero()
        distances = self.graph.distances(vertices[rows], vertices[columns], costs[rows, columns])
        proximities[rows, columns] = self.graph.proximities(vertices[rows], distances)
        return proximities
