"""Finding every run of words that may name a concept, through clitics, spelling and inflection."""

import re
from functools import lru_cache
from itertools import chain, compress, filterfalse
from operator import add, attrgetter
from typing import NamedTuple

import numpy as np

from fahras.arabic import Word, analyze_word
from fahras.arabic.clitics import ARTICLE, proclitic_splits
from fahras.entities import demonyms
from fahras.entities.likeness import differences
from fahras.entities.matches import Group, Matches, Sense, group_of
from fahras.entities.senses import ADJECTIVE_OF_PLACE, ADJECTIVE_OF_TOPIC, Candidate, Priors
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.name_keys import name_key, word_keys
from fahras.knowledge.names import Name, Origin
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import CACHED_WORDS, Numbered

MOST_SENSES = 8

_WELL_KNOWN = 4.5
"""The analyser misses no particle on a word as frequent as this."""
_PART = int(Origin.PART)
_OWN_NAME = int(Origin.TITLE | Origin.ALIAS)
_SLIGHT = {"respelled", "article_added", "inflected"}
_UNFINISHED = frozenset(("عبد", "أبو", "ابو", "أبي", "بن", "ابن", "بنت", "آل"))
"""A name that stops at one of these is cut short: محمد عبد."""
_WITHIN_NAME = re.compile(r"[^\S\n\r]*+[-_–'’&/\"«»“”]?[^\S\n\r]*+")
_DOUBTS = ("particle_denied", "particle_assumed")
_spelling, _logit = attrgetter("spelling"), attrgetter("logit")
_NEVER, _AFTER_INITIAL, _ALWAYS = range(3)
_JOINING: Facts[str] = Facts(lambda gap: (joins("", gap) + joins("د", gap),), np.uint8)


class _Opening(NamedTuple):
    """A way to read a word as the first of a name."""

    letters: int
    spelled: str
    key: str
    doubt: str
    """Set if the analyser finds other particles on the word than this does."""


class Matcher:
    def __init__(self, kb: KnowledgeBase, priors: Priors, facts_name: str) -> None:
        self._kb, self._priors = kb, priors
        self.entries: Facts[Word] = Facts(
            self._entry, object, bool, object, np.intp, object, bool, bool, name=facts_name
        )
        self._phrase_senses = lru_cache(CACHED_WORDS)(self._find_phrase_senses)
        self._bare_senses = lru_cache(CACHED_WORDS)(self._find_bare_senses)
        self._filed_under = lru_cache(CACHED_WORDS // 8)(self._find_filed_under)
        self._place = lru_cache(CACHED_WORDS // 8)(kb.find)
        self._topic = lru_cache(CACHED_WORDS // 8)(self._find_topic)

    def match(self, texts: Numbered) -> Matches:
        words, columns = texts.words, texts.seen.words.columns(self.entries, texts.words)
        groups, has_senses, keys, key_counts, later_keys, is_foreign, is_initial = columns
        gaps = texts.of_gaps(_JOINING)
        # Whether a name can go on from the word before to each. The blank after a text ends any.
        joined = gaps == _ALWAYS
        joined[1:] |= (gaps[1:] == _AFTER_INITIAL) & is_initial[words[:-1]]
        joined[texts.starts[:-1]] = joined[texts.starts[1:] - 1] = False

        firsts = joined[1:].nonzero()[0]
        foreign = firsts[is_foreign[words[firsts]] & is_foreign[words[firsts + 1]]].tolist()
        runs = {(first, first + 2): True for first in foreign}
        grown = list(chain.from_iterable(keys[words[firsts]].tolist()))
        firsts = firsts.repeat(key_counts[words[firsts]])
        lasts = firsts + 1
        while grown:
            grown = list(map(add, grown, later_keys[words[lasts]].tolist()))
            opening, filed = self._kb.names.probe(grown)
            for run in zip(firsts[filed].tolist(), (lasts[filed] + 1).tolist(), strict=True):
                runs.setdefault(run, False)
            opening &= joined[lasts + 1]
            grown, firsts, lasts = list(compress(grown, opening.tolist())), firsts[opening], lasts[opening] + 1

        singles, read, numbers = has_senses[words].nonzero()[0], texts.seen.words.items_read, words.data
        phrases = [
            (first, stop, group)
            for (first, stop), as_one in runs.items()
            if (group := self._phrase_senses(as_one, *[read[number].spelling for number in numbers[first:stop]]))
        ]
        return Matches.of(singles, groups[words[singles]].tolist(), phrases)

    def _entry(self, word: Word) -> tuple[Group, bool, tuple[str, ...], int, str, bool, bool]:
        """Its senses alone; its keys at the start of a name, and later in one; whether it is foreign, or one letter."""
        openings, senses = self._openings(word), []
        if not word.stop:
            senses = self._adjective_senses(word)
            for opening in openings:
                senses += self._named_senses(opening, ())
        keys = tuple(filter(self._kb.names.goes_on, {opening.key for opening in openings}))
        later_key, is_foreign = " " + word_keys(word.spelling)[1], word.pos == "name" and not word.derived
        return _best(senses), bool(senses), keys, len(keys), later_key, is_foreign, len(word.spelling) == 1

    def _openings(self, word: Word) -> list[_Opening]:
        opens = self._kb.names.opens
        attached = sum(map(len, word.proclitics)) - len(ARTICLE) * (ARTICLE in word.proclitics)
        openings = [
            _Opening(letters, rest, key, "" if letters == attached else _DOUBTS[letters > 0])
            for letters, rest in proclitic_splits(word.spelling)
            if (letters in (0, attached) or word.frequency < _WELL_KNOWN) and opens(key := word_keys(rest)[0])
        ]
        lemma_key = word.pos in ("noun", "adjective") and word_keys(word.lemma)[0]
        if lemma_key and lemma_key != word_keys(word.base)[0] and opens(lemma_key):
            openings.append(_Opening(attached, word.base, lemma_key, ""))  # a broken plural
        return openings

    def _find_phrase_senses(self, as_one: bool, first: str, *rest: str) -> Group:
        openings = self._openings(analyze_word(first))
        senses = [sense for opening in openings for sense in self._named_senses(opening, rest)]
        if as_one and not senses:  # نيو مكسيكو may be filed as one word
            for letters, spelled in proclitic_splits(first + rest[0]):
                if letters < len(first) - 1 and self._kb.names.opens(key := name_key([spelled])):
                    senses += self._named_senses(_Opening(letters, spelled, key, _DOUBTS[1] if letters else ""), ())
        return _best(senses)

    def _named_senses(self, opening: _Opening, rest: tuple[str, ...]) -> list[Sense]:
        letters, first, key, doubt = opening
        senses = self._bare_senses(key, doubt, first, *rest)
        return [sense.after(letters) for sense in senses] if letters else senses

    def _find_bare_senses(self, key: str, doubt: str, *typed: str) -> list[Sense]:
        """Of words without an attached particle. `key` is the first one's."""
        for spelled in typed[1:]:
            key += " " + word_keys(spelled)[1]
        if not (names := self._filed_under(key)):
            return []
        unlike = {spelled: differences(typed, spelled) for spelled in set(map(_spelling, names))}
        alike = [(name, found) for name in names if (found := unlike[name.spelling]) is not None]
        if len(typed) > 1 and typed[-1] in _UNFINISHED:
            alike = [(name, found) for name, found in alike if name.origin & _OWN_NAME and not found]
        if not alike:
            return []
        words = list(map(analyze_word, typed))
        if all(word.stop or len(word.spelling) < 2 for word in words):
            return []
        return self._priors.senses(words, _with_rivalry(alike, doubt))

    def _find_filed_under(self, key: str) -> list[Name]:
        return list(filterfalse(self._priors.is_outvoted, self._kb.names.filed_under(key) or ()))

    def _adjective_senses(self, word: Word) -> list[Sense]:
        if word.pos == "verb" or "ي" not in word.key[-4:]:
            return []
        for letters, rest in proclitic_splits(word.spelling):
            if rest in (word.spelling, word.base):
                place, bare = demonyms.place_of(rest), analyze_word(rest)
                concept = self._place(place) if place else self._topic(bare.lemma) if bare.pos == "adjective" else None
                if concept is not None:
                    origin = ADJECTIVE_OF_PLACE if place else ADJECTIVE_OF_TOPIC
                    return [self._priors.adjective(bare, concept, origin).after(letters)]
        return []

    def _find_topic(self, nisba: str) -> int | None:
        """The concept of the noun behind an adjective: الزراعي speaks of الزراعة."""
        if len(nisba) < 4 or not nisba.endswith("ي"):
            return None
        nouns = [nisba[:-1] + ending for ending in ("", "ة", "ا", "يا", "اء")]
        titles = (
            article + noun for noun in nouns if self._kb.names.opens(word_keys(noun)[0]) for article in ("", ARTICLE)
        )
        found = [concept for concept in map(self._kb.find, titles) if concept is not None]
        return min(found, key=lambda concept: self._kb.type(concept) != "concept", default=None)  # رياضة before الرياض


def _with_rivalry(alike: list[Candidate], doubt: str) -> list[Candidate]:
    """Adds to each name's differences whether the words are nearer to some other name, or are some title."""
    titled = [found for name, found in alike if name.origin & _OWN_NAME and found <= _SLIGHT]
    exact = {name.origin for name, found in alike if not found}
    is_title = not all(titled)
    marked = []
    for name, found in alike:
        if titled and name.origin == _PART:
            continue  # مدينة is a city, and not short for any of the titles that open with it
        if titled and not name.origin & _OWN_NAME:
            found |= {"overshadowed", "another_title"} if is_title else {"overshadowed"}
        elif found and (is_title or name.origin in exact):
            found |= {"outdone"}
        marked.append((name, found | {doubt} if doubt else found))
    return marked


def _best(senses: list[Sense]) -> Group:
    """The likeliest sense of each concept."""
    if len(senses) < 2:
        return group_of(senses)
    best: dict[int, Sense] = {}
    for sense in sorted(senses, key=_logit, reverse=True):
        best.setdefault(sense.concept, sense)
    return group_of(list(best.values())[:MOST_SENSES])


def joins(word_before: str, gap: str) -> bool:
    """Whether one name can span this gap."""
    return bool(_WITHIN_NAME.fullmatch(gap)) or (len(word_before) == 1 and gap in (".", ". "))
