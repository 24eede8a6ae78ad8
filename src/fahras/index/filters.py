"""Which documents a search may return, and how many of them have each tag or value."""

import datetime
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tantivy import FieldType, Query

from fahras.index.dates import Day, day_number, first_day, last_day
from fahras.index.fields import FACETS, counted_facet, matched_facet
from fahras.index.rows import storable
from fahras.index.view import View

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


def conditions(view: View, where: Filter) -> Iterator[Query]:
    for tag in where.tags:
        yield view.term(storable(matched_facet(None, tag)), "basic")
    for key, wanted in where.metadata.items():
        values = wanted if isinstance(wanted, list | tuple | set) else [wanted]
        yield Query.term_set_query(view.schema, FACETS, [storable(matched_facet(key, value)) for value in values])
    if where.since or where.until:
        first = first_day(where.since) if where.since else datetime.date.min
        last = last_day(where.until) if where.until else datetime.date.max
        low, high = (day_number(day.isoformat()) for day in (first, last))
        yield (
            Query.range_query(view.schema, "day", FieldType.Unsigned, low, high) if low <= high else Query.empty_query()
        )


def counts(view: View, query: Query, names: Collection[str]) -> dict[str, dict[str, int]]:
    """The commonest values first."""
    if isinstance(names, str):
        raise TypeError("count_by takes a list of names, not one string.")
    found = {}
    for name in names:
        prefix = storable(counted_facet(name))
        counted = view.searcher.terms_with_prefix(FACETS, prefix, query, MOST_COUNTS)
        found[name] = {term.removeprefix(prefix): count for term, count in counted if count}
    return found
