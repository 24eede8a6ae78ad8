"""Links and recognised names as one list: a name replaces the links within it, unless it only restates one."""

from collections.abc import Sequence
from functools import lru_cache, partial
from operator import attrgetter

from fahras.arabic import Word, tokens
from fahras.arabic.normalize import fold, key
from fahras.entities.linker import Link
from fahras.entities.unknown.kinds import classify
from fahras.entities.unknown.ranker import TYPES
from fahras.entities.unknown.recognizer import OVERRULING, Mention, Verdict
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Reading
from fahras.knowledge.titles import split_qualifier

CACHED_CONCEPTS = 1 << 15
SURE_LINK = 0.7

_DEFINING_WORDS = 7
_CLASSIFIERS = frozenset(("the_title", "the_role", "place_before", "organization_before"))
# What may follow a name and leave it the same thing's: الجمعية الملكية البريطانية.
_EPITHETS = frozenset(("the_demonym", "scope"))
_WITHOUT_VOWELS = str.maketrans("زغ", "سج", "اوي")
_new_mention = partial(tuple.__new__, Mention)
_first = attrgetter("first")


class Merger:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._curated = kb.curated
        self._type = lru_cache(CACHED_CONCEPTS)(kb.type)
        self._title_keys = lru_cache(CACHED_CONCEPTS)(
            lambda concept: list(map(key, tokens.words(split_qualifier(kb.titles[concept])[0])))
        )
        self._defining_words = lru_cache(CACHED_CONCEPTS)(
            lambda concept: frozenset(map(key, tokens.words(kb.descriptions[concept])[:_DEFINING_WORDS]))
        )

    def mention(self, reading: Reading, link: Link) -> Mention:
        """Like an unknown name, it leaves out a leading الرئيس or مدينة that is no part of the title."""
        first, stop, sense, chance = link
        kind, letters, is_sure = self._type(sense.concept), sense.letters, chance >= SURE_LINK
        if stop - first > 1 and kind in TYPES:
            words, title = reading.words, self._title_keys(sense.concept)
            opening = fold(words[first].base)
            if opening not in title and words[first + 1].key in title and _kind(words[first]) in _CLASSIFIERS:
                first, letters = first + 1, 0
            is_sure = self._curated.item(sense.concept) and chance >= SURE_LINK
            is_sure = is_sure or words[stop - 1].key in title or any(word.pos == "name" for word in words[first:stop])
        return _new_mention((first, stop, letters, sense.concept, kind, chance, is_sure))

    def merge(self, reading: Reading, chosen: list[Mention], verdicts: list[Verdict]) -> list[Mention]:
        by_place = {mention.first: mention for mention in chosen}
        for name in verdicts:
            if name.finding == "name":
                within = [by_place[at] for at in range(name.first, name.stop) if at in by_place]
                known = self._restated(reading, name, within)
                if known or not _yields(reading, name, within):
                    for mention in within:
                        del by_place[mention.first]
                    letters = classify(reading.words[name.first].spelling).letters
                    by_place[name.first] = known or Mention(
                        name.first, name.stop, letters, None, name.type, name.chance
                    )
        for finding, first, stop, kind, _ in verdicts:
            if finding != "name" and (link := by_place.get(first)) and link.stop == stop:
                if finding == "team":
                    by_place[first] = link._replace(type=kind)
                else:
                    del by_place[first]
        return sorted(by_place.values(), key=_first)

    def _restated(self, reading: Reading, name: Verdict, within: list[Mention]) -> Mention | None:
        """The link of which the name is a fuller form: its title, or the same person's name with more of its parts."""
        for link in within:
            if link.type != name.type or link.concept is None:
                continue
            words, title = reading.words[name.first : name.stop], self._title_keys(link.concept)
            keys = [fold(words[0].base), *[word.key for word in words[1:]]]
            length_kept = link.stop - link.first if link.first == name.first else 0
            if name.type == "person":
                same = length_kept > 2 or _is_same_person(words, keys, title)
            elif (link.first, link.stop) == (name.first + 1, name.stop):
                same = keys[0] in self._defining_words(link.concept)  # مضيق البوسفور, but not بحيرة تشاد
            elif length_kept > 1 and all(_kind(word) in _EPITHETS for word in words[length_kept:]):
                return link
            else:
                same = False
            if same or keys == title:
                letters = link.letters if length_kept else classify(words[0].spelling).letters
                return link._replace(first=name.first, stop=name.stop, letters=letters)
        return None


def _yields(reading: Reading, name: Verdict, within: list[Mention]) -> bool:
    """A doubtful name gives way to a good link, but بحيرة تشاد is never Chad."""
    if name.chance >= OVERRULING:
        return False
    if any(link.stop - link.first > 1 for link in within):
        return True
    is_feature = _kind(reading.words[name.first]) == "place_head"
    return not is_feature and any(link.is_sure and link.type in TYPES for link in within)


def _is_same_person(words: Sequence[Word], keys: list[str], title: list[str]) -> bool:
    """Some of the title's names, or its first and last. Foreign ones may be spelled another way: وليم، وليام."""
    if len(keys) < 2 or len(title) < 2:
        return False
    return set(keys) <= set(title) or all(
        keys[at] == title[at]
        or (not words[at].derived and keys[at].translate(_WITHOUT_VOWELS) == title[at].translate(_WITHOUT_VOWELS))
        for at in (0, -1)
    )


def _kind(word: Word) -> str:
    return classify(word.spelling).kind
