"""The default method's entities: the chosen links, and the names that the base lacks."""

from functools import lru_cache

from fahras.entities.entity import Entity
from fahras.entities.linker import Link, choose
from fahras.entities.unknown.merging import CACHED_CONCEPTS, Merger
from fahras.entities.unknown.ranker import NameWeights, read_weights
from fahras.entities.unknown.recognizer import Mention, Recognizer
from fahras.entities.unknown.repeats import with_repeats
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Reading


class EntityFinder:
    def __init__(self, kb: KnowledgeBase, weights: NameWeights | None = None) -> None:
        self._shown = lru_cache(CACHED_CONCEPTS)(lambda concept: (kb.titles[concept], kb.uri(concept)))
        self._recognizer = Recognizer(read_weights() if weights is None else weights)
        self._merger = Merger(kb)

    def entities(self, reading: Reading, links: list[Link]) -> list[Entity]:
        found = []
        for first, stop, letters, concept, kind, chance, _ in self.mentions(reading, links):
            start, end = reading.span(first, stop, letters)
            title, uri = (None, None) if concept is None else self._shown(concept)
            found.append(Entity(reading.text[start:end], start, end, title, uri, kind, round(chance, 3)))
        return found

    def mentions(self, reading: Reading, links: list[Link]) -> list[Mention]:
        """The entities, by their words' places."""
        mentions = self.linked(reading, links)
        if verdicts := self._recognizer.verdicts(reading, mentions):
            return with_repeats(reading, self._merger.merge(reading, mentions, verdicts))
        return mentions

    def linked(self, reading: Reading, links: list[Link]) -> list[Mention]:
        return [self._merger.mention(reading, link) for link in choose(links)]
