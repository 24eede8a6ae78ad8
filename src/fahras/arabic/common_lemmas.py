"""The lemmas of all the words in wordfreq's list, worked out when `lemmas` is first used and mapped from the cache."""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, islice
from pathlib import Path

from fahras.arabic.common import listed_readings
from fahras.arabic.lexicon.compiled import ANALYZER_VERSION
from fahras.arabic.lexicon.ranking import has_one_lemma
from fahras.collector import collector_paused
from fahras.storage import cached
from fahras.tries import mapped, open_trie, quick_trie, save_trie

_READ_AT_ONCE = 30_000

Lemmas = tuple[str, ...]


class CommonLemmas:
    """Its keys are plain spellings. A string to look up must hold no lone surrogate.

    A word's code is twice its lemma's number, and one more if diacritics might choose another lemma.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._number = open_trie(folder / "words.marisa").get
        self._codes, self._offsets = (memoryview(mapped(folder / name)).cast("I") for name in ("codes", "offsets"))
        self._texts = mapped(folder / "lemmas.txt")
        self._read: list[Lemmas | None] = [None] * len(self._offsets)

    def lemma(self, spelled: str, has_marks: bool = False) -> Lemmas | None:
        """In a tuple that all the lemma's forms share. None if it is not here, or if the marks might matter."""
        if (word := self._number(spelled)) is None or (code := self._codes[word]) & has_marks:
            return None
        number: int = code >> 1
        if (found := self._read[number]) is None:
            text = self._texts[self._offsets[number] : self._offsets[number + 1] - 1]
            found = self._read[number] = (text.decode(),)
        return found

    def commonest(self) -> Iterator[tuple[str, Lemmas]]:
        """Words with their lemmas. Reading them all at once is far cheaper than looking each up."""
        words = (self._folder / "commonest.txt").read_text(encoding="utf-8").split(" ")
        numbers = array("I", (self._folder / "commonest.numbers").read_bytes())
        count = max(numbers) + 1
        first: list[Lemmas] = list(zip(self._texts[: self._offsets[count] - 1].decode().split(" ")))
        self._read[:count] = first
        return zip(words, map(first.__getitem__, numbers), strict=True)


@cache
def common_lemmas() -> CommonLemmas:
    return CommonLemmas(cached(f"lemmas-{ANALYZER_VERSION}", _work_out))


@collector_paused()
def _work_out(folder: Path) -> None:
    numbers: dict[str, int] = {}
    codes = {
        spelled: 2 * numbers.setdefault(found[0][2].lemma, len(numbers)) + (not has_one_lemma(found))
        for spelled, found in listed_readings()
    }
    words = quick_trie(codes)
    save_trie(words, folder / "words.marisa")
    texts, commonest = [f"{lemma} ".encode() for lemma in numbers], list(islice(codes, _READ_AT_ONCE))
    files = {
        "codes": array("I", map(codes.__getitem__, sorted(codes, key=words.key_id))).tobytes(),
        "offsets": array("I", accumulate(map(len, texts), initial=0)).tobytes(),
        "lemmas.txt": b"".join(texts),
        "commonest.txt": " ".join(commonest).encode(),
        "commonest.numbers": array("I", [codes[word] >> 1 for word in commonest]).tobytes(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
