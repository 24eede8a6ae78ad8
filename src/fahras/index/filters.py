"""Which documents a search may return, and how many of them have each tag or value."""

import datetime
import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from fahras.index.dates import Day, day_number, first_day, last_day
from fahras.index.fields import counted_facet, matched_facet
from fahras.index.rows import storable
from fahras.index.view import View
from fahras.knowledge.arrays import Array

MOST_COUNTS = 100


@dataclass(frozen=True, slots=True)
class Filter:
    """A document must have all the `tags` and, for each key of `metadata`, its value or one of a list of values.

    `since` and `until` are years, months or days, and both are included.
    """

    tags: Sequence[str] = ()
    metadata: Mapping[str, object] = field(default_factory=dict)
    since: Day | None = None
    until: Day | None = None

    def __post_init__(self) -> None:
        if isinstance(self.tags, str):
            raise TypeError("tags takes a list of labels, not one string.")


def conditions(view: View, where: Filter) -> Iterator[Array]:
    """Whether each slot meets each."""
    wanted = [[matched_facet(None, tag)] for tag in where.tags]
    for key, values in where.metadata.items():
        listed = values if isinstance(values, list | tuple | set) else [values]
        wanted.append([matched_facet(key, value) for value in listed])
    for facets in wanted:
        yield any_of(view, (view.postings(storable(facet)).slots for facet in facets))
    if where.since or where.until:
        first = first_day(where.since) if where.since else datetime.date.min
        last = last_day(where.until) if where.until else datetime.date.max
        yield (day_number(first.isoformat()) <= view.days) & (view.days <= day_number(last.isoformat()))


def any_of(view: View, slots: Iterable[Array]) -> Array:
    found = np.zeros(view.slots, bool)
    for some in slots:
        found[some] = True
    return found


def counts(view: View, chosen: Array, name: str) -> dict[str, int]:
    """The commonest values first."""
    counted = view.counts(storable(counted_facet(name)), chosen)
    return dict(heapq.nsmallest(MOST_COUNTS, counted.items(), key=lambda each: (-each[1], each[0])))
