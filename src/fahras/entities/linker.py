"""Choosing among the senses of each mention, or none."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fahras.entities import context, neighbours, traits
from fahras.entities.matcher import Matcher
from fahras.entities.matches import NO_TWIN, Sense
from fahras.entities.senses import Priors
from fahras.entities.table import Table
from fahras.knowledge.arrays import Array
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Numbered, Reading
from fahras.weights import Weights

WEIGHTS = Path(__file__).parent / "data" / "link-weights.tsv"
CONTEXT_FEATURES = (*context.FEATURES, *neighbours.SURROUNDINGS)

FAINTEST = 0.01
THRESHOLD = 0.14
PHRASE_THRESHOLD = 0.08
"""Several words seldom match a name by accident."""
NAME_THRESHOLD = 0.2
"""A wrong person or place misleads more than a wrong topic does."""
WORD_BONUS = 0.6
"""What each word adds to a link's chance when links overlap."""


class Link(NamedTuple):
    first: int
    stop: int
    sense: Sense
    chance: float


_new_link = partial(tuple.__new__, Link)  # a third of the time that Link() takes


class Linker:
    def __init__(self, kb: KnowledgeBase, weights: Weights | None = None, fitting: bool = False) -> None:
        prepared_as = "senses" if weights is None and not fitting else ""
        weights = Weights.read(WEIGHTS) if weights is None else weights
        priors = Priors(kb, weights, fitting)
        self._kb, self._matcher = kb, Matcher(kb, priors, prepared_as)
        self.entries, self.grounds = self._matcher.entries, priors.grounds
        self._context = context.Context(kb)
        self._context_weights = np.array([weights[feature] for feature in CONTEXT_FEATURES], np.float32)

    def weigh(self, reading: Reading) -> list[Link]:
        return self.weigh_many([reading])[0]

    def weigh_many(
        self, readings: Sequence[Reading], least: float = FAINTEST, in_context: bool = True
    ) -> list[list[Link]]:
        """For each text, the senses of its possible mentions in text order. A mention's add up to less than 1."""
        if not readings or not len((table := self.table(readings)).spans):
            return [[] for _ in readings]
        odds = np.exp(table.priors + (self._context_weights @ self.features(table) if in_context else 0))
        chances = odds / (1 + np.bincount(table.spans, odds))[table.spans]
        kept = (chances >= least).nonzero()[0]
        spans = table.spans[kept]
        owners = table.owners[spans]
        shifts = table.texts.starts[owners]
        places = (table.firsts[spans] - shifts).tolist(), (table.stops[spans] - shifts).tolist()
        links = list(map(_new_link, zip(*places, table.senses(kept), chances[kept].tolist(), strict=True)))
        return [links[low:high] for low, high in pairwise(owners.searchsorted(np.arange(len(readings) + 1)).tolist())]

    def table(self, readings: Sequence[Reading]) -> Table:
        texts = Numbered.join([reading.numbered for reading in readings])
        return Table(self._kb, texts, self._matcher.match(texts))

    def features(self, table: Table) -> Array:
        """The CONTEXT_FEATURES (rows) of each sense (columns). There must be one."""
        return np.concatenate([self._context.features(table), neighbours.surroundings(table)])


def choose(links: list[Link], threshold: float | None = None) -> list[Link]:
    """The likely links that do not overlap. A name beats those within it, unless far less likely.

    Both lists are in text order.
    """
    least, sure = (PHRASE_THRESHOLD, NAME_THRESHOLD) if threshold is None else (threshold, threshold)
    chosen: list[Link] = []
    rivals: list[Link] = []
    reach = 0
    for link in links:
        first, stop, sense, chance = link
        if chance < least or sense.traits & traits.ADJECTIVE or (chance < sure and not _is_enough(link)):
            continue
        if first >= reach and rivals:
            chosen += rivals if len(rivals) == 1 else _winners(rivals)
            rivals = []
        rivals.append(link)
        if stop > reach:
            reach = stop
    chosen += _winners(rivals)
    return [link if link.sense.twin == NO_TWIN else _as_twin(link) for link in chosen]


def _winners(rivals: list[Link]) -> list[Link]:
    taken: set[int] = set()
    winners = []
    for link in sorted(rivals, key=lambda link: WORD_BONUS * (link.first - link.stop) - link.chance):
        if taken.isdisjoint(places := range(link.first, link.stop)):
            taken.update(places)
            winners.append(link)
    return sorted(winners)


def _as_twin(link: Link) -> Link:
    return link._replace(sense=link.sense._replace(concept=link.sense.twin))


def _is_enough(link: Link) -> bool:
    """Of a link that is below NAME_THRESHOLD."""
    return not link.sense.traits & traits.NAMED and (link.chance >= THRESHOLD or link.stop - link.first > 1)
