"""What a text's mentions say for each concept."""

import math
from collections import defaultdict
from operator import attrgetter

import numpy as np

from fahras.entities.linker import FAINTEST, Link, choose
from fahras.knowledge.arrays import Array

MOST_MENTIONED = 120
MENTIONED_AT_LEAST = 14
"""Room for so many concepts, and one more for every four words."""
LIKELY = 0.4
FEATURES = ("mentioned", "link", "log_link", "repeated", "early", "name_words", "marked", "adjectives")
_chance = attrgetter("chance")


def mentions_by_concept(links: list[Link], words: int) -> tuple[dict[int, list[Link]], set[int]]:
    """The most mentioned first; and the concepts that occur only inside longer names, as مدريد does in ريال مدريد."""
    swallowed = set()
    mentions: defaultdict[int, list[Link]] = defaultdict(list)
    owners = {place: link for link in choose(links, LIKELY) for place in range(link.first, link.stop)}
    for link in links:
        owner = owners.get(link.first) or owners.get(link.stop - 1)
        if owner and owner.stop - owner.first > link.stop - link.first:
            swallowed.add(link.sense.concept)
        else:
            mentions[link.sense.concept].append(link)
    ranked = sorted(mentions.items(), key=lambda named: -sum(map(_chance, named[1])))
    return dict(ranked[: min(MOST_MENTIONED, MENTIONED_AT_LEAST + words // 4)]), swallowed - mentions.keys()


def mention_features(mentions: dict[int, list[Link]], gaps: list[str], count: int) -> dict[str, Array]:
    """For `count` candidates, of which the mentioned come first."""
    values = np.zeros((count, len(FEATURES)))
    if mentions:
        values[: len(mentions)] = [_features(found, gaps) for found in mentions.values()]
    return dict(zip(FEATURES, values.T, strict=True))


def _features(links: list[Link], gaps: list[str]) -> tuple[float, ...]:
    names = [link for link in links if not link.sense.is_adjective]
    named = sum(map(_chance, names))
    adjectives = math.log1p(sum(map(_chance, links)) - named)
    if not names:
        return *[0] * (len(FEATURES) - 1), adjectives
    best = max(names, key=_chance)
    return (
        1,
        best.chance,
        math.log(best.chance / FAINTEST) / 4,
        math.log(named / best.chance),
        1 / (1 + names[0].first / 5),
        math.log(best.stop - best.first),
        gaps[best.first].endswith("#") and gaps[best.stop] != "_",
        adjectives,
    )
