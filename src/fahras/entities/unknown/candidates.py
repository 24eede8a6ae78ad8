"""The stretches of a text that may hold names, the spans within each, and their named features."""

import re
from collections.abc import Iterator
from itertools import pairwise

from fahras.entities.unknown.symbols import MARGIN, PROFILES, Profile, Role, block, mentions_kind, role_of

LONGEST_NAME = 7
BEFORE, AFTER = 4, 2
"""How many symbols on each side of a span its features read."""
WITHIN_LINK = "within"

_JOIN, _NAME, _HEAD = block(Role.JOINING_GAP), block(Role.NAME), block(Role.HEAD)
_HEAD_ROLE = int(Role.HEAD)
_PLAIN = block(Role.PLAIN, Role.TRIGGER)
_IN_BODY = block(Role.PLAIN, Role.TRIGGER, Role.ADDED)
_AFTER_TRIGGER = f"(?<={block(Role.TRIGGER)}{block(Role.JOINING_GAP, Role.OPENING_GAP)})"
_AFTER_QUOTED_HEAD = f"(?<={_HEAD}{block(Role.OPENING_GAP)})"
_PART = (
    f"(?:{_NAME}(?:{_JOIN}{_PLAIN})?"
    f"|{_HEAD}(?:{_JOIN}{_IN_BODY}){{0,4}}"
    f"|(?:{_AFTER_TRIGGER}|{_AFTER_QUOTED_HEAD}){block(Role.PLAIN)}(?:{_JOIN}{_PLAIN})?)"
)
_STRETCH = re.compile(f"{_PART}(?:{_JOIN}{_PART}){{0,11}}")
_OPENER = re.compile(f"{_NAME}|{_HEAD}|(?:{_AFTER_TRIGGER}|{_AFTER_QUOTED_HEAD}){block(Role.PLAIN)}")

_SPORT = mentions_kind("sport", "the_sport", "national_team", "the_national_team")
_SPORT_REACH = 60
_CUES = frozenset(("title", "the_title", "the_role", "speech", "place_before", "organization_before", "in"))
_LOOKED_PAST = frozenset(("the_demonym", "scope", "former", "field", "the_adjective", "the_noun", "place"))
_FAMILIES = {
    "given": "given given_or_word given_and_word",
    "surname": "family family_or_word word_or_family the_rare_nisba",
    "strange": "strange_name rare_name strange the_strange name_particle letter other common_name"
    " strange_surname strange_place",
    "place": "place place_or_word club_or_place person_or_place",
    "kin": "kin servant",
    "name_ending": "name_ending",
    "place_head": "place_head",
    "place_part": "place_part",
    "place_either": "place_either",
    "the_place_head": "the_place_head the_place_either the_place_part the_direction",
    "direction": "direction",
    "national_team": "national_team",
    "head": "organization_head organization_either organization_part",
    "the_head": "the_organization_head the_organization_either the_organization_part",
    "field": "field",
    "scope": "scope place_ending",
    "demonym": "the_demonym",
    "organization": "organization organization_or_word organization_ending",
    "the_adjective": "the_adjective",
    "the_word": "the_noun the_lesser_noun the_rare",
}
_FAMILY = {kind: family for family, kinds in _FAMILIES.items() for kind in kinds.split()}


def spans(window: str) -> Iterator[tuple[int, int, str, str, str]]:
    """The candidates in a stretch with its context, in order. None cuts a link in two.

    Each is a first word and a stop, and what its opening, body and closing features read.
    """
    limit = len(window) - AFTER
    for first, start in enumerate(range(BEFORE, limit, 2)):
        if _OPENER.match(window, start) and PROFILES[window[start]].link != WITHIN_LINK:
            opening, shortest = window[start - BEFORE : start + 1], 3 if role_of(window[start]) == _HEAD_ROLE else 1
            for end in range(start + shortest, min(limit + 1, start + 2 * LONGEST_NAME), 2):
                if PROFILES[window[end + 1]].link != WITHIN_LINK:
                    yield first, (end + 1 - BEFORE) // 2, opening, window[start:end], window[end - 1 : end + AFTER]


def stretches(symbols: str) -> Iterator[tuple[int, str, bool]]:
    """Each stretch's first word, its symbols with their context, and whether sport is spoken of near it."""
    any_sport = _SPORT.search(symbols) is not None
    for stretch in _STRETCH.finditer(symbols):
        start, end = stretch.span()
        in_sport = any_sport and _SPORT.search(symbols, start - _SPORT_REACH, end + _SPORT_REACH) is not None
        yield start // 2 - MARGIN, symbols[start - BEFORE : end + AFTER], in_sport


def opening_features(symbols: str) -> list[str]:
    """Of a span's first word with the two before it."""
    earlier, earlier_gap, before, gap, first = map(PROFILES.__getitem__, symbols)
    features = [f"gap_before={gap.kind}"]
    if first.particle:
        return [*features, f"particle={first.particle}", f"particle_after={_family(before)}"]
    if gap.kind in ("space", "hyphen", "quote"):
        features.append(f"before={before.kind}")
        if before.kind in _CUES:
            features.append(f"cue={before.kind}+{_family(first)}{'_quoted' * (gap.kind == 'quote')}")
        if before.link:
            features.append("after_link")
        if before.kind in _LOOKED_PAST and earlier_gap.kind == "space":
            features.append(f"earlier={earlier.kind}")
    return features


def closing_features(symbols: str) -> list[str]:
    """Of a span's last word with the one after it."""
    last, gap, after = map(PROFILES.__getitem__, symbols)
    if gap.kind not in ("space", "hyphen"):
        return [f"gap_after={gap.kind}"]
    if after.particle:
        return [f"{after.particle}_after={_family(after)}"]
    return [f"after={after.kind}", f"cut={_family(last)}+{_family(after)}"]


def sport_features(symbol: str) -> list[str]:
    """Of a span's first word, where sport is spoken of: a place's name is then often a team's."""
    first = PROFILES[symbol]
    return [f"in_sport={_family(first)}", *([f"link_in_sport={first.link}"] if first.link else [])]


def body_features(symbols: str) -> list[str]:
    words = [PROFILES[symbol] for symbol in symbols[::2]]
    first, *rest = words
    features = [f"words={min(len(words), 5)}"]
    if first.link and all(word.link == WITHIN_LINK for word in rest):
        features.append(f"{'phrase' if rest else 'word'}_link={first.link}")
        if rest:
            return [*features, f"link_from={_family(first)}", f"{first.link}_ends={_family(rest[-1])}"]
    else:
        links = [word.link for word in words if word.link and word.link != WITHIN_LINK]
        features += [f"{'opens_with' if first.link else 'holds'}={link}" for link in links[:1]]
        if links and not first.link:
            features.append(f"{_family(first)}_over={links[0].removeprefix('doubted_')}")
        features += [f"also_holds={link}" for link in links[1:]]
    if not rest:
        return [*features, f"only={first.kind}"]
    features += [f"first={first.kind}", f"last={rest[-1].kind}"]
    features += [f"inner={word.kind}" for word in rest[:-1]]
    features += [f"pair={_family(left)}+{_family(right)}" for left, right in pairwise(words)]
    features += [f"inner_{word.particle}={_family(word)}" for word in rest if word.particle]
    return features


def _family(word: Profile) -> str:
    return _FAMILY.get(word.kind, "word")
