"""Reading what a person types. Whatever is not a closed quotation or an exclusion is words, so nothing is an error."""

import re
from typing import NamedTuple

from fahras.arabic.normalize import INVISIBLE
from fahras.errors import FahrasError
from fahras.index.rows import storable

LONGEST_QUERY = 20_000

_QUOTED = '["“„”][^"“„”]*+["“”]|«[^«»]*+»|»[^«»]*+«'
# A minus sign excludes only at the start of a word, and not before a number: كوفيد-19 and -5 are words.
_OPERATOR = re.compile(rf"(?<![^\s{INVISIBLE}])[-−][{INVISIBLE}]*+({_QUOTED}|[^\W\d]\S*+)|({_QUOTED})")


class Parsed(NamedTuple):
    text: str
    """All but the exclusions."""
    phrases: list[str]
    excluded: list[str]


def parse(query: str, plain: bool = False) -> Parsed:
    if not isinstance(query, str):
        raise TypeError(f"A query must be a str, not {type(query).__name__}.")
    if len(query) > LONGEST_QUERY:
        raise FahrasError(f"The query is longer than {LONGEST_QUERY:,} characters. Shorten it.")
    query = storable(query)
    if plain or not (found := _OPERATOR.findall(query)):
        return Parsed(query, [], [])
    text = _OPERATOR.sub(lambda operator: operator[2] or " ", query)
    return Parsed(text, [phrase for _, phrase in found if phrase], [excluded for excluded, _ in found if excluded])
