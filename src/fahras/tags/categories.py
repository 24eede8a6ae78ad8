"""Broad tags: the categories that the likely concepts share."""

from collections.abc import Callable
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from fahras.knowledge.arrays import Array, run_starts, top
from fahras.knowledge.base import KnowledgeBase

# How much one member alone says for its category, and for that category's parent.
MEMBER_SUPPORT = 0.55
ANCESTOR_SUPPORT = 0.25
BELOW_MEMBERS = 0.95
PLAIN = 0.5
"""A category stays below its best member, and below every member that scores this much."""
CROWDED = 12
"""An article with more categories than this says less about each."""
DOUBTFUL = 0.1
"""Concepts that score less count for still less, or a crowd of them would make a category."""
PLACE_DISCOUNT = 0.4
"""A text that names a place is seldom about the kind of place that it is."""
REPEAT_DISCOUNT = 0.75
"""Each further category that rests on the same concepts adds less."""


class Category(NamedTuple):
    number: int
    score: float
    members: list[int]


def rank_categories(
    kb: KnowledgeBase, concepts: list[tuple[int, float]], count: int, wanted: Callable[[int], bool] | None = None
) -> list[Category]:
    """`concepts` come with their scores, best first."""
    categories, members, supports = _supports(kb, concepts)
    if not len(categories):
        return []
    starts = run_starts(categories)
    scores = np.array([score for _, score in concepts])[members]
    shared = 1 - np.multiply.reduceat(1 - supports, starts)
    established = 1 - 0.3 / (1 + kb.category_sizes[categories[starts]])
    ceilings = np.minimum(scores[starts], np.minimum.reduceat(np.where(scores >= PLAIN, scores, 1), starts))
    totals = np.minimum(shared * established, BELOW_MEMBERS * ceilings)

    numbers, bounds, supporters = categories.tolist(), [*starts.tolist(), len(members)], members.tolist()
    order = (row for row in top(totals, len(totals)).tolist() if wanted is None or wanted(numbers[bounds[row]]))
    uses, spread = [0] * len(concepts), []
    for row in islice(order, 3 * count):
        leader = supporters[bounds[row]]
        spread.append((totals.item(row) * REPEAT_DISCOUNT ** uses[leader], row))
        uses[leader] += 1
    return [
        Category(numbers[bounds[row]], score, [concepts[each][0] for each in supporters[bounds[row] : bounds[row + 1]]])
        for score, row in sorted(spread, key=itemgetter(0), reverse=True)[:count]
    ]


def _supports(kb: KnowledgeBase, concepts: list[tuple[int, float]]) -> tuple[Array, Array, Array]:
    """Each category, ascending, with each concept in or under it (a place in the list) and what that says for it."""
    rows = [kb.categories[concept] for concept, _ in concepts]
    categories = np.concatenate(rows, dtype=np.int64)
    if not len(categories):
        return categories, categories, categories
    telling = ~kb.category_trivia[categories]
    categories, members = categories[telling], np.arange(len(rows)).repeat(list(map(len, rows)))[telling]
    shares = [
        score
        * min(1, CROWDED / max(size, 1)) ** 0.25
        * min(1, score / DOUBTFUL)
        * (PLACE_DISCOUNT if kb.type(concept) == "place" else 1)
        for (concept, score), size in zip(concepts, np.bincount(members, minlength=len(rows)).tolist(), strict=True)
    ]
    parents = kb.category_parents.take(categories)
    # The lowest bit marks an ancestor, so that a concept's own category sorts first and is the one kept.
    direct = categories << 32 | members << 1
    above = parents.values.astype(np.int64) << 32 | members.repeat(parents.lengths) << 1 | 1
    pairs = np.sort(np.concatenate([direct, above[~kb.category_trivia[parents.values]]]))
    pairs = pairs[run_starts(pairs >> 1)]
    members = (pairs & 0xFFFFFFFF) >> 1
    return pairs >> 32, members, np.where(pairs & 1, ANCESTOR_SUPPORT, MEMBER_SUPPORT) * np.array(shares)[members]
