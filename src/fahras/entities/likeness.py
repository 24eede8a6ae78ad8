"""How words in a text differ from a name that has the same loose key."""

from collections.abc import Sequence
from functools import lru_cache

from fahras.arabic import analyze_word
from fahras.arabic.common import common_words
from fahras.arabic.normalize import fold
from fahras.knowledge.name_keys import parts, without_article

_CARELESS = {"ا": "أإآ", "ه": "ة", "ى": "ي"}
"""What people type when they mean one of these."""
_SAME: frozenset[str] = frozenset()
_SOUND_ALIKES = str.maketrans("غ", "ج", "اويءه")


def differences(typed: Sequence[str], name: str) -> frozenset[str] | None:
    """The kinds of difference, or None if these are other words."""
    if " ".join(typed) == name:
        return _SAME
    ours, theirs = typed, name.split(" ")
    if len(ours) > 1 or len(theirs) > 1:
        ours, theirs = ([part for word in words for part in parts(word)] for words in (ours, theirs))
    if len(ours) != len(theirs):
        return None
    found: set[str] = set()
    for place, (word, named) in enumerate(zip(ours, theirs, strict=True)):
        kinds = _word_differences(word, named)
        if kinds is None:
            return None
        found.update(kinds)
        # الجامعة العربية is a noun and its adjective, and جامعة العرب is not.
        if place and ("article_added" in kinds) != _gains_article(ours[0], theirs[0]):
            found.add("article_moved" if "article_added" in kinds or not named.startswith("ال") else "article_extra")
    return frozenset(found)


def _gains_article(word: str, named: str) -> bool:
    return word.startswith("ال") and not named.startswith("ال")


@lru_cache(1 << 16)
def _word_differences(word: str, named: str) -> tuple[str, ...] | None:
    if fold(word) == fold(named):
        return _respelling(word, named)
    bare, named_bare = without_article(word), without_article(named)
    article: tuple[str, ...] = ()
    if (bare != word) != (named_bare != named):
        article = ("article_added",) if bare != word else ("article_dropped",)
    folded, named_folded = fold(bare), fold(named_bare)
    if folded == named_folded:
        return article + _respelling(bare, named_bare)

    ours = analyze_word(word)
    if ours.pos != "name" and _is_form_of(named, ours.lemma):
        return (*article, "regendered" if folded.rstrip("ه") == named_folded.rstrip("ه") else "inflected")
    if folded[:-1] == named_folded[:-1] and {folded[-2:], named_folded[-2:]} == {"يا", "يه"}:
        return (*article, "ending_swapped")  # سورية، سوريا
    if abs(len(bare) - len(named_bare)) <= 1 and _sounds(folded) == _sounds(named_folded):
        return (*article, "reworded" if ours.pos not in ("name", "foreign") and ours.frequency else "transliterated")
    return None


def _is_form_of(named: str, lemma: str) -> bool:
    """A large base files many strange names under each key. Those that only sound like the lemma are not analysed."""
    word = common_words().word(named)
    if not word and fold(without_article(named)).startswith(fold(lemma)[:-1]):
        word = analyze_word(named)
    return word is not None and fold(word.lemma) == fold(lemma) and word.pos != "name"


def _respelling(word: str, named: str) -> tuple[str, ...]:
    if word == named:
        return ()
    careless = all(a == b or b in _CARELESS.get(a, "") or b == "ا" for a, b in zip(word, named, strict=True))
    return ("respelled",) if careless else ("other_letter",)


def _sounds(folded: str) -> str:
    return folded.replace("نك", "نج").translate(_SOUND_ALIKES)
