"""Whether a phrase is a name that the knowledge base knows."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from fahras.arabic import Word
from fahras.arabic.normalize import fold
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.entries import CONCEPT_TYPES
from fahras.knowledge.name_keys import name_key, parts, without_article, word_keys
from fahras.knowledge.names import Name, Origin
from fahras.knowledge.reading import CACHED_WORDS

NO_CONCEPT = -1
_TRUE_NAME = int(Origin.TITLE | Origin.ALIAS | Origin.FAMILIAR)
_TOPIC = CONCEPT_TYPES.index("concept")


class Kind(IntEnum):
    """A proper name is of one person, place, body, work or event."""

    UNKNOWN = 0
    WORD = 1
    PROPER_WORD = 2
    PHRASE = 3
    PROPER_PHRASE = 4


_UNKNOWN = 0, NO_CONCEPT


class KnownNames:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self.look_up = lru_cache(CACHED_WORDS // 2)(self._look_up)
        """The `Kind` of name that some words are, and its concept."""

    def _look_up(self, words: tuple[Word, ...]) -> tuple[int, int]:
        kb, first = self._kb, words[0]
        if not kb.names.opens(word_keys(first.base)[0]):
            return _UNKNOWN
        typed = [first.base, *[word.spelling for word in words[1:]]]
        if not (names := kb.names.filed_under(name_key(typed), _TRUE_NAME)):
            return _UNKNOWN
        ours, single, best = _folded(typed), len(words) == 1, []
        for name in names:
            theirs, proper = _folded(name.spelling.split(" ")), kb.types.item(name.concept) != _TOPIC
            # A topic may gain or lose its article, but مغرب is not المغرب.
            if ours != theirs and (proper or list(map(without_article, ours)) != list(map(without_article, theirs))):
                continue
            # In an encyclopedia, most ordinary words are also the title of some song or village.
            if single and proper and first.pos not in ("name", "foreign") and not self._is_familiar(name):
                continue
            best.append((name.spelling != " ".join(typed), name.origin & -name.origin, name.concept, proper))
        if not best:
            return _UNKNOWN
        *_, concept, proper = min(best)
        return (Kind.WORD if single else Kind.PHRASE) + proper, concept

    def _is_familiar(self, name: Name) -> bool:
        return bool(name.origin & Origin.FAMILIAR or self._kb.curated.item(name.concept))


def _folded(spellings: Sequence[str]) -> list[str]:
    return [fold(part) for spelled in spellings for part in parts(spelled)]
