"""The chance that each candidate is a person, a place or an organisation.

Every way to pick candidates that do not overlap has the product of their odds as its weight (a semi-Markov model),
so a name competes with its own parts and with its neighbours.
"""

from collections.abc import Callable
from functools import lru_cache
from math import exp
from pathlib import Path

from fahras.entities.unknown import candidates
from fahras.entities.unknown.symbols import PROFILES
from fahras.knowledge.entries import ConceptType

WEIGHTS = Path(__file__).parent / "data" / "name-weights.tsv"
TYPES: tuple[ConceptType, ...] = ("person", "place", "organization")
CACHED_WINDOWS = 1 << 16
_HOPELESS = 0.01
_EVEN = (1.0, 1.0, 1.0)

ByType = tuple[float, float, float]
NameWeights = dict[str, ByType]
Guess = tuple[int, int, ConceptType, float, float]
"""A first word and a stop within the stretch; a type; the chance of being a name of that type, and of any."""


def read_weights(path: Path = WEIGHTS) -> NameWeights:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    return {feature: (float(person), float(place), float(body)) for feature, person, place, body in rows}


class Ranker:
    def __init__(self, weights: NameWeights) -> None:
        def odds_by(features_of: Callable[[str], list[str]]) -> Callable[[str], ByType]:
            @lru_cache(CACHED_WINDOWS)
            def odds(symbols: str) -> ByType:
                person = place = body = 0.0
                for row in filter(None, map(weights.get, features_of(symbols))):
                    person, place, body = person + row[0], place + row[1], body + row[2]
                return exp(person), exp(place), exp(body)

            return odds

        self._opening = odds_by(candidates.opening_features)
        self._body = odds_by(candidates.body_features)
        self._sport = odds_by(candidates.sport_features)
        self._closing = odds_by(candidates.closing_features)

    def guesses(self, window: str, in_sport: bool) -> list[Guess]:
        """The likeliest type of each candidate in a stretch that opens with a link or is likelier than not."""
        # `before` is the weight of all the ways to read the words before a place, and `after` of those after it.
        scored, ending, before, place = [], [0.0] * (len(window) // 2), 1.0, 0
        for first, stop, opening, body, closing in candidates.spans(window):
            a, b, c = self._opening(opening), self._body(body), self._closing(closing)
            d = self._sport(body[0]) if in_sport else _EVEN
            odds = a[0] * b[0] * c[0] * d[0], a[1] * b[1] * c[1] * d[1], a[2] * b[2] * c[2] * d[2]
            total, link = odds[0] + odds[1] + odds[2], PROFILES[body[0]].link
            if total > _HOPELESS or link:
                while place < first:
                    place += 1
                    before += ending[place]
                ending[stop] += before * total
                scored.append((first, stop, odds, total, link, before))
        guesses, whole, after, behind, place = [], 1 + sum(ending), [1.0] * len(ending), 1.0, len(ending) - 1
        for first, stop, odds, total, link, before in reversed(scored):
            while place > first:
                after[place] = behind
                place -= 1
            behind += after[stop] * total
            share = before * after[stop] / whole
            if link or total * share > 0.5:
                best = max(odds)
                guesses.append((first, stop, TYPES[odds.index(best)], best * share, total * share))
        return guesses[::-1]
