"""The lemmas of all the words in wordfreq's list, worked out when `lemmas` is first used and mapped from the cache."""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from fahras.arabic.common import listed_readings
from fahras.arabic.lexicon.compiled import ANALYZER_VERSION
from fahras.arabic.lexicon.ranking import has_one_lemma
from fahras.arabic.lexicon.store import TextMap
from fahras.collector import collector_paused
from fahras.storage import cached

_READ_AT_ONCE = 30_000
_HAS_RIVALS = "?"


class CommonLemmas:
    """Its keys are plain spellings. A string to look up must hold no lone surrogate."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lemmas = TextMap(folder / "lemmas").get

    def lemma(self, spelled: str) -> str:
        """Empty for a word that is not here."""
        return self._lemmas(spelled).removesuffix(_HAS_RIVALS)

    def only_lemma(self, spelled: str) -> str:
        """Empty too if diacritics might choose another."""
        lemma = self._lemmas(spelled)
        return "" if _HAS_RIVALS in lemma else lemma

    def commonest(self) -> Iterator[tuple[str, tuple[str]]]:
        """Words, each with its lemma in a tuple. Reading them all at once is far cheaper than looking each up."""
        words, lemmas = (self._folder / "commonest.txt").read_text(encoding="utf-8").split("\n")
        numbers = array("I", (self._folder / "commonest.numbers").read_bytes())
        return zip(words.split(" "), map(list(zip(lemmas.split(" "))).__getitem__, numbers), strict=True)


@cache
def common_lemmas() -> CommonLemmas:
    return CommonLemmas(cached(f"lemmas-{ANALYZER_VERSION}", _work_out))


@collector_paused()
def _work_out(folder: Path) -> None:
    lemmas = {
        spelled: found[0][2].lemma + ("" if has_one_lemma(found) else _HAS_RIVALS)
        for spelled, found in listed_readings()
    }
    TextMap.write(folder / "lemmas", lemmas)
    commonest = {spelled: lemma.removesuffix(_HAS_RIVALS) for spelled, lemma in islice(lemmas.items(), _READ_AT_ONCE)}
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(commonest.values()))}
    (folder / "commonest.txt").write_bytes(f"{' '.join(commonest)}\n{' '.join(numbers)}".encode())
    (folder / "commonest.numbers").write_bytes(array("I", map(numbers.__getitem__, commonest.values())).tobytes())
