"""Whether a phrase is a name that the knowledge base knows."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from enum import IntEnum

from fahras.arabic import Word
from fahras.arabic.normalize import fold
from fahras.keyphrases.syntax import Syntax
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


LookUp = Callable[[int, int], tuple[int, int]]
_UNKNOWN = 0, NO_CONCEPT


class KnownNames:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._known: dict[bytes, tuple[int, int]] = {}
        """By the hashes of the words."""

    def finder(self, syntax: Syntax) -> LookUp:
        """For a batch: from a run's first place and the place after its last, its `Kind` of name and its concept."""
        wordings, known, starts = syntax.wordings.tobytes(), self._known, syntax.starts

        def look_up(first: int, stop: int) -> tuple[int, int]:
            if (found := known.get(key := wordings[8 * first : 8 * stop])) is None:
                text = bisect_right(starts, first) - 1
                if len(known) >= CACHED_WORDS:
                    known.clear()
                known[key] = found = self._named(
                    syntax.readings[text].words[first - starts[text] : stop - starts[text]]
                )
            return found

        return look_up

    def _named(self, words: tuple[Word, ...]) -> tuple[int, int]:
        kb, first, single = self._kb, words[0], len(words) == 1
        key, typed = word_keys(first.base)[0], [first.base]
        if not single:
            if not kb.names.opens(key):
                return _UNKNOWN
            typed += [word.spelling for word in words[1:]]
            key = name_key(typed)
        senses, spelled = [], " ".join(typed)
        for name in kb.names.filed_under(key, _TRUE_NAME) or ():
            proper = kb.types.item(name.concept) != _TOPIC
            # In an encyclopedia, most ordinary words are also the title of some song or village.
            if single and proper and first.pos not in ("name", "foreign") and not self._is_familiar(name):
                continue
            if name.spelling == spelled or _plain(typed, proper) == _plain(name.spelling.split(" "), proper):
                senses.append((name.spelling != spelled, name.origin & -name.origin, name.concept, proper))
        if not senses:
            return _UNKNOWN
        *_, concept, proper = min(senses)
        return (Kind.WORD if single else Kind.PHRASE) + proper, concept

    def _is_familiar(self, name: Name) -> bool:
        return bool(name.origin & Origin.FAMILIAR or self._kb.curated.item(name.concept))


def _plain(spellings: Sequence[str], proper: bool) -> list[str]:
    """A topic may gain or lose its article, but مغرب is not المغرب."""
    folded = [fold(part) for spelled in spellings for part in parts(spelled)]
    return folded if proper else list(map(without_article, folded))
