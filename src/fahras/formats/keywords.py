"""Lists of keywords as people type them into one box."""

import re
from collections.abc import Iterable

from fahras.formats.html_entities import ENTITY

SEPARATORS = "،,؛;|"
# Neither the semicolon of an entity nor the comma of 1,000 ends a keyword.
_KEYWORD = re.compile(rf"(?:{ENTITY}|(?<=\d),(?=\d{{3}}(?!\d))|[^{SEPARATORS}])++")


def split_keywords(listing: str) -> list[str]:
    """Journalists mix separators in one list. A line break is one only in a list that has no other."""
    parts = _KEYWORD.findall(listing)
    return distinct(parts if len(parts) > 1 else "".join(parts).splitlines())


def distinct(phrases: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(spaced for phrase in phrases if (spaced := " ".join(phrase.split()))))
