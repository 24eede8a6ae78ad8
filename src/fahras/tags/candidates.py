"""The concepts that a text may be about, and the named features that rank them."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fahras.entities import demonyms
from fahras.entities.linker import Link
from fahras.knowledge.arrays import Array, top
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.entries import CONCEPT_TYPES
from fahras.knowledge.lsa import inverse_norms, products
from fahras.knowledge.reading import Reading
from fahras.knowledge.stack import rows_of
from fahras.tags import wording
from fahras.tags.genres import genres_of
from fahras.tags.mentions import mention_features, mentions_by_concept
from fahras.tags.query import Query, telling_query_of

RETRIEVED = 12
RETRIEVED_FOR_QUESTION = 100
SEARCHED_TERMS = 8
"""And one more for every twenty words."""
NEAREST_OWN = 10
NEAREST_BROAD = 8
BROAD_CONCEPTS = 1500
FIELD_DIMENSIONS = 128
"""The leading dimensions say what field a text is in."""
LEADERS = 4
QUERY_TERMS = 32
TELLING = 9.0
"""The weight of one rare word."""

_BROAD_TYPES = [CONCEPT_TYPES.index("concept"), CONCEPT_TYPES.index("place")]


class Candidates(NamedTuple):
    concepts: Array
    features: dict[str, Array]
    mentions: dict[int, list[Link]]
    query: Query
    """The weightiest terms alone, in order of weight."""
    strengths: Array
    """Of each of those terms (rows) in each concept's article (columns)."""


def substance(candidates: Candidates) -> float:
    """Towards 0 for a text that names nothing and has only a few everyday words, whatever they happen to match."""
    return float(min(1, max((candidates.query.weights.sum() / TELLING) ** 5, 4 * candidates.features["link"].max())))


class CandidateFinder:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        nations = frozenset(demonyms.places().values())
        self._is_nation = lru_cache(1 << 15)(lambda concept: kb.titles[concept] in nations)

    def find(self, reading: Reading, links: list[Link]) -> Candidates | None:
        kb, (mentions, swallowed) = self._kb, mentions_by_concept(links, len(reading.words))
        whole = telling_query_of(kb, reading)
        weightiest = top(whole.weights, QUERY_TERMS)
        query = Query(whole.terms[weightiest], whole.weights[weightiest])
        vector = kb.term_space.project(*whole)
        wanted = round(RETRIEVED + genres_of(reading)[1] * (RETRIEVED_FOR_QUESTION - RETRIEVED))
        searched = SEARCHED_TERMS + len(reading.words) // 20
        retrieved = kb.index.search(query.terms[:searched], query.weights[:searched], wanted)
        proposed = [*mentions, *retrieved.tolist(), *self._nearby(vector)]
        if not proposed:
            return None
        concepts = np.array(list(dict.fromkeys(proposed)), np.int64)

        strengths, title_terms = kb.index.strengths(query.terms, concepts), rows_of(kb.title_terms, concepts)
        features = mention_features(mentions, reading.gaps, len(concepts))
        features["in_longer_name"] = np.array([concept in swallowed for concept in concepts.tolist()])
        total = wording.weight_to_explain(kb, reading, query)
        features |= wording.article_features(query, total, strengths, features["link"])
        features |= wording.title_features(kb, whole, total, title_terms, features["link"])
        features |= wording.opening_features(kb, reading, query, total, concepts)
        features |= self._latent_features(vector, concepts)
        features |= self._concept_features(concepts, len(mentions), features["link"])
        promise = features["retrieval_lead"] + features["link"] + features["title_coverage"]
        leaders = top(promise, LEADERS)
        features["echo"] = wording.echoes(kb, title_terms, concepts, leaders, promise[leaders] / 4)
        return Candidates(concepts, features, mentions, query, strengths)

    def _nearby(self, vector: Array) -> list[int]:
        """Broad topics, and the user's own concepts, that may share no word with the text."""
        if not vector.any():
            return []
        broad, fields, scales = self._broad
        near: list[int] = broad[top(products(fields, vector[:FIELD_DIMENSIONS]) * scales, NEAREST_BROAD)].tolist()
        if len(self._kb.own_concepts):
            near += self._kb.own_concepts[self._kb.concept_space.nearest_in_layers(vector, NEAREST_OWN)].tolist()
        return near

    @cached_property
    def _broad(self) -> tuple[Array, Array, Array]:
        """As floats, these vectors would push all else out of the processor's cache."""
        kb = self._kb
        eligible = np.isin(kb.types[: kb.first_own], _BROAD_TYPES).nonzero()[0]
        concepts = np.sort(eligible[top(kb.generality[eligible], BROAD_CONCEPTS)])
        fields = kb.concept_space.bytes[concepts, :FIELD_DIMENSIONS]
        return concepts, fields, inverse_norms(fields.astype(np.float32))

    def _latent_features(self, vector: Array, concepts: Array) -> dict[str, Array]:
        space = self._kb.concept_space
        vectors = rows_of(space.bytes, concepts).astype(np.float32)
        latent = vectors @ vector * space.scales[concepts] / (math.sqrt(vector @ vector) + 1e-9)
        fields, field = vectors[:, :FIELD_DIMENSIONS], vector[:FIELD_DIMENSIONS]
        return {
            "latent": latent,
            "latent_lead": latent / max(latent.max(), 0.05),
            "field": fields @ field / np.sqrt(np.vecdot(fields, fields) * (field @ field) + 1e-12),
        }

    def _concept_features(self, concepts: Array, mentioned: int, link: Array) -> dict[str, Array]:
        kb = self._kb
        types = kb.types[concepts] == np.arange(len(CONCEPT_TYPES))[:, None]
        prominence = kb.prominence[concepts]
        nation = np.zeros(len(concepts))
        nation[:mentioned] = list(map(self._is_nation, concepts[:mentioned].tolist()))
        return {
            **dict(zip(_LINKED, types * link, strict=True)),
            **dict(zip(CONCEPT_TYPES, types, strict=True)),
            "bias": np.ones(len(concepts)),
            "unmentioned_name": ~types[0] & (np.arange(len(concepts)) >= mentioned),
            "nation": nation,
            "prominence": prominence,
            "prominence_unlinked": prominence * (1 - link),
            "very_prominent": np.maximum(prominence - 2, 0),
            "generality": kb.generality[concepts],
            "curated": kb.curated[concepts],
        }


_LINKED = [f"linked_{name}" for name in CONCEPT_TYPES]
