"""The default method: logistic regression over noun phrases, the best of which are looked up in the base."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from math import tanh
from operator import itemgetter

import numpy as np

from fahras.keyphrases.candidates import Candidates
from fahras.keyphrases.features import Description, Table, tables
from fahras.keyphrases.keyphrase import Keyphrase
from fahras.keyphrases.names import Kind, KnownNames
from fahras.keyphrases.selection import Offer, Selector
from fahras.keyphrases.syntax import LONGEST, Syntax
from fahras.knowledge.arrays import Array

UNIT = 1000
"""Log-odds are whole thousandths, so that no rounding depends on the other texts of a batch."""
LEAST_SHARE = 0.05
"""A phrase that scores less than this share of the best one's score is not offered."""
FUSED = -1.4
"""The weight of a phrase that can be shown only with its preposition, as للعلم. It is a rule, and is not fitted."""
FEWEST_LOOKED_UP, MOST_LOOKED_UP, WORDS_TO_A_LOOK_UP = 16, 40, 16

_SURE_NAMES = frozenset((Kind.PROPER_WORD, Kind.PHRASE, Kind.PROPER_PHRASE))
_TEXTS_APART = 1 << 32
"""More than any two log-odds differ by."""
_logit = itemgetter(0)


class Ranker:
    def __init__(self, weights: Mapping[str, float], names: KnownNames) -> None:
        weights, own = {**weights, "fused": FUSED}, tables()
        self._of_occurrences = [_weighed(table, weights) for table in own.of_occurrences]
        self._of_phrases = [_weighed(table, weights) for table in own.of_phrases]
        # Being a name never lowers a phrase, so those that were not looked up stay behind those that were.
        self._of_names: list[list[int]] = _weighed(own.of_names, weights).clip(0).tolist()
        self._names = names

    def logits(self, found: Candidates, description: Description) -> Array:
        """Of each phrase, before the base is asked."""
        first, *rest = map(np.ndarray.__getitem__, self._of_occurrences, description.of_occurrences)
        logits: Array = np.add.reduceat(sum(rest, first), found.heads) // found.counts
        return sum(map(np.ndarray.__getitem__, self._of_phrases, description.of_phrases), logits)

    def keyphrases(
        self, syntax: Syntax, found: Candidates, description: Description, top: int
    ) -> list[list[Keyphrase]]:
        logits, origins = self.logits(found, description), description.origins
        order = np.lexsort((description.firsts * LONGEST + description.rows, origins * _TEXTS_APART - logits))
        bounds = origins[order].searchsorted(syntax.starts).tolist()
        ranked, logit_of = order.data, logits.data
        firsts, rows, sizes, sound = [column.data for column in description[3:]]
        look_up = self._names.finder(syntax)
        selector = Selector(syntax, found, logit_of, look_up)

        results: list[list[Keyphrase]] = []
        for text, (best, end) in enumerate(pairwise(bounds)):
            if best == end:
                results.append([])
                continue
            words, bonuses = len(syntax.readings[text].words), self._of_names[sizes[ranked[best]]]
            cut = min(best + FEWEST_LOOKED_UP + words // WORDS_TO_A_LOOK_UP, best + MOST_LOOKED_UP, end)
            leading, concepts = [], {}
            for phrase in ranked[best:cut]:
                first = firsts[phrase]
                kind, concept = look_up(first, first + rows[phrase] + 1)
                if sound[phrase] or kind in _SURE_NAMES:
                    leading.append((logit_of[phrase] + bonuses[kind], phrase))
                    if kind:
                        concepts[phrase] = concept
            leading.sort(key=_logit, reverse=True)
            rest = ((logit_of[phrase], phrase) for phrase in ranked[cut:end] if sound[phrase])
            results.append(selector.select(text, _offers(chain(leading, rest)), concepts, top))
        return results


def _offers(ranked: Iterator[tuple[int, int]]) -> Iterator[Offer]:
    least = 0.0
    for logit, phrase in ranked:
        score = 0.5 + 0.5 * tanh(logit * (0.5 / UNIT))
        if score <= least:
            return
        least = least or LEAST_SHARE * score
        yield score, phrase


def _weighed(table: Table, weights: Mapping[str, float]) -> Array:
    by_shape: defaultdict[tuple[int, ...], float | Array] = defaultdict(float)  # small arrays are added up first
    for feature, values in table.items():
        by_shape[values.shape] += weights.get(feature, 0.0) * values
    return np.asarray(np.rint(UNIT * sum(by_shape.values())), np.int64)
