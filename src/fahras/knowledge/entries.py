"""What every kind of source is turned into."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal, get_args
from urllib.parse import quote

ConceptType = Literal["concept", "person", "place", "organization", "work", "event"]
CONCEPT_TYPES: tuple[ConceptType, ...] = get_args(ConceptType)
Kind = Literal["concept", "category"]

TITLE_SLOT = "{}"
"""Ends a stored address that the title completes, which saves most of a wiki's table of addresses."""


@dataclass(slots=True)
class ConceptEntry:
    title: str
    text: str = ""
    aliases: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    uri: str = ""
    type: ConceptType | None = None
    curated: bool = False
    """Someone chose this concept for tagging, so it is notable however little is written about it."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """Anchor and target."""
    bold_names: list[str] = field(default_factory=list)
    infobox: str = ""
    page_id: int = 0
    notation: str = ""
    """A vocabulary's code for it, such as a class number. Tag models keep it; bases do not."""


@dataclass(slots=True)
class CategoryEntry:
    title: str
    parents: list[str] = field(default_factory=list)
    uri: str = ""
    hidden: bool = False
    page_id: int = 0


@dataclass(slots=True)
class RedirectEntry:
    title: str
    target: str


@dataclass(slots=True)
class SensesEntry:
    """A disambiguation page."""

    title: str
    senses: list[str]


Entry = ConceptEntry | CategoryEntry | RedirectEntry | SensesEntry


def full_uri(stored: str, kind: Kind, title: str) -> str:
    """What has no address of its own gets a URN that depends on its title alone."""
    if stored.endswith(TITLE_SLOT):
        return stored.removesuffix(TITLE_SLOT) + quote(title.replace(" ", "_"), safe="/:(),")
    return stored or f"urn:fahras:{kind}:{blake2b(title.encode(), digest_size=8).hexdigest()}"
