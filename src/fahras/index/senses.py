"""Laying the senses that a person picked over the concepts that were linked."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence

from fahras.arabic.normalize import MARKS
from fahras.arabic.tokens import Span

Mentions = Mapping[str, Sequence[Span]]
"""Where each concept is mentioned, by its title."""


def with_senses(linked: Mentions, senses: Mapping[str, str | None], text: str) -> Mentions:
    """A pick holds wherever its words stand, with or without a clitic, except inside a longer linked name."""
    written = "|".join(map(re.escape, sorted(senses, key=len, reverse=True)))
    occurrences = re.finditer(rf"(?<![^\W_])(?<![{MARKS}])[وف]??[بلك]??({written})[{MARKS}]*+(?![^\W_])", text)
    names = sorted(span for spans in linked.values() for span in spans)
    picked = {
        found.span(): senses[found[1]]
        for found in occurrences
        if not (name := _around(names, found.span(1))) or (found.start() <= name[0] and name[1] <= found.end())
    }
    places = list(picked)
    mentions: dict[str, list[Span]] = {}
    for title, spans in linked.items():
        if (left := [span for span in spans if not _around(places, span)]) or not spans:
            mentions[title] = left
    for span, sense in picked.items():
        if sense:
            mentions[sense] = sorted([*mentions.get(sense, ()), span])
    return mentions


def _around(spans: Sequence[Span], inner: Span) -> Span | None:
    """The one of the ordered, separate spans that holds `inner`."""
    at = bisect_right(spans, inner[0], key=lambda span: span[0])
    return spans[at - 1] if at and inner[1] <= spans[at - 1][1] else None
