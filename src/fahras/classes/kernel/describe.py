"""One text's descriptors: its lemmas and compounds, weighted by Okapi and enriched over its graph."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fahras.arabic import analyze_word, tokens
from fahras.classes.kernel.description import Description, Descriptor, Edge, EdgeKind
from fahras.classes.kernel.dictionary import Dictionary, links_among
from fahras.classes.kernel.graph import SemanticGraph
from fahras.classes.kernel.options import PERCENTILE
from fahras.classes.kernel.passages import Passages
from fahras.classes.kernel.query import QueryScorer
from fahras.classes.kernel.sources import BaseNames, shipped_dictionary, users_dictionary
from fahras.classes.kernel.terms import Occurrences, Relations, numbered_terms, okapi
from fahras.knowledge.arrays import Array
from fahras.knowledge.base import KnowledgeBase

__all__ = ["Describer", "Description"]

_TYPICAL_WORDS = 400
_RAREST = 4.5
"""On the Zipf scale. All rarer words count alike, or one mention of an odd word would outweigh the subject."""
_SPANS_FOR_A_LABEL = 20


class Describer:
    def __init__(self, kb: KnowledgeBase, dictionaries: Sequence[Path] = ()) -> None:
        if isinstance(dictionaries, str | Path):
            raise TypeError("dictionaries takes a list of paths, not one path.")
        self._names = BaseNames(kb)
        self._dictionaries = [users_dictionary(dictionaries), shipped_dictionary()]

    def describe(self, text: str) -> Description:
        words = Passages.read([text])
        named = self._names.named_in([text])
        dictionaries = [*self._dictionaries, self._names.dictionary(named)]
        passages = words.filtered(dictionaries)
        (batch,) = passages.batches()
        numbers, _ = passages.lemmas()
        found = Occurrences(batch, numbered_terms(passages.forms, "lemma", numbers))
        graph = found.graph(Relations(passages, dictionaries))

        lemmas = list(numbers)
        terms = [lemmas[number] for number in found.terms.tolist()]
        spans: list[list[tuple[int, int]]] = [[] for _ in terms]
        for vertex, span in zip(found.vertices.tolist(), batch.tokens[["start", "end"]].tolist(), strict=True):
            spans[vertex].append(span)
        labels = [_label([text[start:end] for start, end in places[:_SPANS_FOR_A_LABEL]]) for places in spans]
        plain = okapi(found.counts, np.array(list(map(language_idf, labels))), 1.0)
        weights = graph.enriched(plain, PERCENTILE)

        ranking = np.argsort(-weights, kind="stable")
        shown, plain_shown = weights.round(4).tolist(), plain.round(4).tolist()
        descriptors = [Descriptor(terms[v], labels[v], shown[v], plain_shown[v], tuple(spans[v])) for v in ranking]
        vertices = {term: vertex for vertex, term in enumerate(terms)}
        scorer = QueryScorer(graph, vertices, weights, self._dictionaries, self._names, named)
        return Description(descriptors, _edges(graph, vertices, ranking.argsort(), dictionaries), scorer.score)


def language_idf(phrase: str) -> float:
    """One text has no corpus, so the share of documents that hold a term is told from its rarest word's frequency."""
    frequency = max(min((analyze_word(word).frequency for word in tokens.words(phrase)), default=0), _RAREST)
    return float(np.log1p(10 ** (9 - frequency) / _TYPICAL_WORDS))


def _label(written: list[str]) -> str:
    """The commonest way of writing the term, without an attached conjunction or preposition."""
    bare: Counter[str] = Counter()
    for phrase in written:
        first, *rest = phrase.split()
        word = analyze_word(first) if tokens.words(first) == [first] else None
        bare[" ".join([word.base if word and word.base != word.spelling else first, *rest])] += 1
    return bare.most_common(1)[0][0]


def _edges(
    graph: SemanticGraph, vertices: dict[str, int], places: Array, dictionaries: Sequence[Dictionary]
) -> list[Edge]:
    place = places.tolist()
    related: dict[tuple[int, int], tuple[int, int, EdgeKind]] = {}
    for source, target, relation in links_among(dictionaries, vertices):
        related.setdefault((min(source, target), max(source, target)), (source, target, relation))
    edges = []
    pairs = zip(graph.sources.tolist(), graph.targets.tolist(), strict=True)
    for pair, proximity in zip(pairs, graph.edge_proximities.round(4).tolist(), strict=True):
        source, target, kind = related.get(pair) or (*pair, "order")
        edges.append(Edge(place[source], place[target], proximity, kind))
    return edges
