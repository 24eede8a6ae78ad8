"""The default method: linked entities, lexical retrieval, latent similarity and categories, fused."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from pathlib import Path

import numpy as np

from fahras.entities.linker import Link
from fahras.knowledge.arrays import top
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.lexicon import NO_TERM
from fahras.knowledge.reading import Reading
from fahras.tags.candidates import CandidateFinder, Candidates, substance
from fahras.tags.categories import Category, rank_categories
from fahras.tags.evidence import evidence_for
from fahras.tags.genres import GENRES, genres_of
from fahras.tags.selection import label_key
from fahras.tags.tag import Evidence, Tag
from fahras.weights import Weights, sigmoid

WEIGHTS = Path(__file__).parent / "data" / "tag-weights.tsv"
SHARE_OF_BEST = 0.05
ABOUT_NOTHING = 0.09
CATEGORY_SUPPORTERS = 10
MOST_MEMBERS_SHOWN = 5
CACHED_LABELS = 1 << 15
_CHECKED_FOR_TWINS = 10


def least_best_score(reading: Reading) -> float:
    """A question's chance is spread over the many articles that may answer it, so less will do."""
    specific = len(reading.terms) - reading.terms.count(NO_TERM) > 2
    return ABOUT_NOTHING / (1 + 3.5 * specific * genres_of(reading)[1])


def worth_showing(ranked: Iterable[Tag], reading: Reading) -> Iterator[Tag]:
    """When the caller gives no threshold. A faint tag is worth a look beside a good one, but not alone."""
    floor = least_best_score(reading)
    for rank, tag in enumerate(ranked):
        if tag.score < floor:
            return
        if not rank:
            floor = SHARE_OF_BEST * tag.score
        yield tag


class Tagger:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb, self._finder = kb, CandidateFinder(kb)
        weights = Weights.read(WEIGHTS)
        self._features = [name.partition(":")[2] for name in weights if name.startswith(f"{GENRES[0]}:")]
        self._weights = np.array([[weights[f"{genre}:{name}"] for name in self._features] for genre in GENRES])
        self._concept_name = lru_cache(CACHED_LABELS)(lambda concept: (kb.titles[concept], kb.uri(concept)))
        self._category_name = lru_cache(CACHED_LABELS)(self._name_category)

    def tags(
        self, reading: Reading, links: list[Link], count: int, own_only: bool = False, evidence: bool = True
    ) -> Iterator[Tag]:
        """Best first. Each is put together only when it is asked for; at least `count` categories are weighed."""
        kb, candidates = self._kb, self._finder.find(reading, links)
        if candidates is None:
            return
        features = np.array([candidates.features[name] for name in self._features])
        scores = sigmoid(genres_of(reading) @ self._weights @ features) * substance(candidates)
        columns = self._without_twins(candidates, top(scores, len(scores)).tolist())
        concepts = list(zip(candidates.concepts[columns].tolist(), scores[columns].tolist(), strict=True))
        wanted = (lambda category: self._category_name(category)[2]) if own_only else None
        categories = rank_categories(kb, concepts[:CATEGORY_SUPPORTERS], count, wanted)

        scored: list[tuple[float, int | Category]] = [
            (score, column)
            for (concept, score), column in zip(concepts, columns, strict=True)
            if not own_only or kb.is_own(concept)
        ]
        scored += [(category.score, category) for category in categories]
        for score, found in sorted(scored, key=itemgetter(0), reverse=True):
            if isinstance(found, Category):
                shown = found.members[:MOST_MEMBERS_SHOWN] if evidence else ()
                members = tuple([Evidence("member", self._concept_name(member)[0]) for member in shown])
                yield Tag(*self._category_name(found.number)[:2], "category", round(score, 3), members)
            else:
                name = self._concept_name(candidates.concepts.item(found))
                reasons = evidence_for(reading, candidates, found) if evidence else ()
                yield Tag(*name, "concept", round(score, 3), reasons)

    def _without_twins(self, candidates: Candidates, columns: list[int]) -> list[int]:
        """Wikis have articles that differ only in spelling or the article. A vocabulary means its differences."""
        concepts, curated = candidates.concepts.tolist(), candidates.features["curated"].tolist()
        kept: dict[int | str, int] = {}
        for column in columns[:_CHECKED_FOR_TWINS]:
            twin = column if curated[column] else label_key(self._concept_name(concepts[column])[0])
            kept.setdefault(twin, column)
        return [*kept.values(), *columns[_CHECKED_FOR_TWINS:]]

    def _name_category(self, category: int) -> tuple[str, str, bool]:
        """Its label and URI, and whether they are the user's own: a layer's concept takes over its namesake."""
        kb, title = self._kb, self._kb.category_titles[category]
        in_layer = category >= kb.facts["categories"]
        if in_layer and kb.category_has_uri(category):
            return title, kb.category_uri(category), True
        if len(kb.own_concepts) and (concept := kb.find(title)) is not None and kb.is_own(concept):
            return *self._concept_name(concept), True
        return title, kb.category_uri(category), in_layer
