"""A text as a string with one symbol for each word and gap, so that a regex finds names and a slice keys a cache."""

import re
from enum import IntEnum
from functools import cache
from sys import intern
from threading import Lock
from typing import NamedTuple

from fahras.arabic import Word
from fahras.arabic.clitics import CONJUNCTIONS
from fahras.entities.unknown.kinds import classify
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import Reading

MARGIN = 2
"""Blank words before and after the text, so that every word has neighbours."""
FIRST_WORD = 2 * MARGIN + 1


class Role(IntEnum):
    """What a symbol can be in a name. Each role has its own block of code points."""

    OUTSIDE = 1
    JOINING_GAP = 2
    OPENING_GAP = 3  # may stand between a trigger and its name
    PLAIN = 4  # only after another word
    ADDED = 5  # a plain word with a particle, only in the name of a body: للطاقة، والتعليم
    TRIGGER = 6  # a plain word that makes the next a candidate
    HEAD = 7  # opens a name of plain words
    NAME = 8


class Profile(NamedTuple):
    kind: str
    particle: str = ""
    link: str = ""


def _kinds(role: Role, kinds: str) -> dict[str, Role]:
    return dict.fromkeys(kinds.split(), role)


_ROLES = {
    **_kinds(Role.JOINING_GAP, "space hyphen"),
    **_kinds(Role.OPENING_GAP, "quote"),
    **_kinds(Role.OUTSIDE, "edge comma colon bracket dash stop_mark number stop in towards that who possessed time"),
    **_kinds(Role.OUTSIDE, "verb initial"),
    **_kinds(Role.TRIGGER, "title the_title the_role relation speech place_before organization_before"),
    **_kinds(Role.HEAD, "organization_head organization_either organization_part place_head place_part"),
    **_kinds(Role.HEAD, "the_organization_head the_organization_either the_organization_part"),
    **_kinds(Role.HEAD, "the_place_head the_place_part the_direction national_team place_either the_place_either"),
    **_kinds(Role.NAME, "given family place other given_or_word family_or_word place_or_word other_or_word"),
    **_kinds(
        Role.NAME,
        "given_and_word word_or_given word_or_family name_ending kin servant name_particle letter common_name",
    ),
    **_kinds(Role.NAME, "organization organization_ending organization_or_word club_or_place person_or_place"),
    **_kinds(Role.NAME, "strange_name rare_name strange the_strange the_rare_nisba"),
    **_kinds(Role.NAME, "strange_surname strange_place strange_term"),
}
_GAPS = {
    "space": r"[^\S\n\r]*",
    "hyphen": r"[-_'’]",
    "stop_mark": r".*[.!?؟\n\r].*",
    "colon": r".*:.*",
    "comma": r".*[،,؛;].*",
    "bracket": r".*[()\[\]].*",
    "quote": r".*[\"«»“”'‘’].*",
}
_PARTICLES = ("", "and", "for", "by")
_BLOCK = 0x1800  # room for every profile, and the last block ends below the surrogates
_LONGEST_KEPT = 64

PROFILES: dict[str, Profile] = {}
"""What each symbol stands for."""
_symbols: dict[Profile, str] = {}
_numbering = Lock()


def block(*roles: Role) -> str:
    """A regex for one symbol of any of these roles."""
    return "[" + "".join(f"{chr(role * _BLOCK)}-{chr((role + 1) * _BLOCK - 1)}" for role in roles) + "]"


def mentions_kind(*kinds: str) -> re.Pattern[str]:
    """A regex for any unlinked word of these kinds."""
    return re.compile("|".join(_symbol(Profile(kind, particle)) for kind in kinds for particle in _PARTICLES))


def role_of(symbol: str) -> int:
    return ord(symbol) // _BLOCK


def symbols_of(reading: Reading) -> list[str]:
    """Gaps and words in turn: word `n` is at `FIRST_WORD + 2 * n`."""
    symbols = [""] * (2 * len(reading.words) + 1)
    symbols[::2] = reading.numbered.of_gaps(_OF_GAPS).tolist()
    symbols[1::2] = map(_named_symbol, reading.numbered.of_words(PROFILE_NAMES)[:-1].tolist())
    symbols[0] = symbols[-1] = _EDGE
    return _BLANKS + symbols + _BLANKS


@cache
def linked(symbol: str, link: str) -> str:
    """The symbol of a word that the linker has a sense for."""
    return _symbol(PROFILES[symbol]._replace(link=link))


def _symbol(profile: Profile) -> str:
    role = Role.NAME if profile.link else _ROLES.get(profile.kind, Role.PLAIN)
    if role == Role.PLAIN and profile.particle:
        role = Role.ADDED
    with _numbering:
        if profile not in _symbols:
            _symbols[profile] = chr(role * _BLOCK + len(_symbols))
            PROFILES[_symbols[profile]] = profile
        return _symbols[profile]


@cache
def _named_symbol(name: str) -> str:
    """Symbols differ from one process to the next, and their names do not."""
    return _symbol(Profile(*name.split()))


def _profile_name(word: Word) -> tuple[str]:
    kind, letters = classify(word.spelling)
    if not letters:
        return (kind,)
    last = word.spelling[letters - 1]
    return (intern(f"{kind} {'and' if last in CONJUNCTIONS else 'for' if last == 'ل' else 'by'}"),)


def _gap_symbol(gap: str) -> str:
    ends = gap if len(gap) <= _LONGEST_KEPT else gap[:_LONGEST_KEPT] + "\n"
    return _symbol(Profile(next((kind for kind, shape in _GAPS.items() if re.fullmatch(shape, ends, re.S)), "dash")))


PROFILE_NAMES: Facts[Word] = Facts(_profile_name, object, name="profile")
_OF_GAPS: Facts[str] = Facts(lambda gap: (_gap_symbol(gap),), object)
_EDGE = _symbol(Profile("edge"))
_BLANKS = [_EDGE] * (2 * MARGIN)
