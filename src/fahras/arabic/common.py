"""The analyser's answers for the commonest words, worked out on first use and mapped from the cache."""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from sys import intern
from typing import Any

from fahras.arabic.description import describe
from fahras.arabic.lexicon.compiled import ANALYZER_VERSION, lexicon
from fahras.arabic.lexicon.ranking import candidates, has_one_lemma, is_arabic
from fahras.arabic.lexicon.store import TextMap
from fahras.arabic.normalize import is_plain
from fahras.arabic.word import Word
from fahras.collector import collector_paused
from fahras.storage import cached

# How far down wordfreq's list each table goes. Every 100,000 lemmas add over a second to the first run.
_LEMMAS, _WORDS, _LEMMAS_READ_AT_ONCE = 320_000, 100_000, 30_000
_HAS_RIVALS = "?"


class CommonWords:
    """Its keys are plain spellings. A string to look up must hold no lone surrogate."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._words = TextMap(folder / "words").get
        self._lemmas = TextMap(folder / "lemmas").get

    def word(self, spelled: str) -> Word | None:
        if not (line := self._words(spelled)):
            return None
        fields: list[Any] = line.split("\t")
        key, lemma, stem, root, pattern, pos, proclitics, enclitics, base, derived, stop, frequency = fields
        return Word(
            spelled,
            key or spelled,
            intern(lemma),
            stem or spelled,
            intern(root) or None,
            intern(pattern) or None,
            intern(pos),  # type: ignore[arg-type]
            _clitics(proclitics),
            _clitics(enclitics),
            base or spelled,
            derived == "1",
            stop == "1",
            float(frequency),
        )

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
def common_words() -> CommonWords:
    return CommonWords(cached(f"words-{ANALYZER_VERSION}", _work_out))


@collector_paused()
def _work_out(folder: Path) -> None:
    import wordfreq

    stems = lexicon()
    words: dict[str, str] = {}
    lemmas: dict[str, str] = {}
    commonest: dict[str, str] = {}
    for rank, spelled in enumerate(islice(wordfreq.iter_wordlist("ar", "large"), _LEMMAS)):
        if is_plain(spelled) and is_arabic(spelled):
            found = candidates(spelled, stems)
            lemma = found[0][2].lemma
            lemmas[spelled] = lemma if has_one_lemma(found) else lemma + _HAS_RIVALS
            if rank < _WORDS:
                words[spelled] = _line(describe(spelled, found[0]))
            if rank < _LEMMAS_READ_AT_ONCE:
                commonest[spelled] = lemma
    TextMap.write(folder / "words", words)
    TextMap.write(folder / "lemmas", lemmas)
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(commonest.values()))}
    (folder / "commonest.txt").write_bytes(f"{' '.join(commonest)}\n{' '.join(numbers)}".encode())
    (folder / "commonest.numbers").write_bytes(array("I", map(numbers.__getitem__, commonest.values())).tobytes())


def _line(word: Word) -> str:
    """A field that equals the spelling is left empty, so that the two are one string again when read."""
    key, stem, base = ("" if each == word.spelling else each for each in (word.key, word.stem, word.base))
    return (
        f"{key}\t{word.lemma}\t{stem}\t{word.root or ''}\t{word.pattern or ''}\t{word.pos}\t{' '.join(word.proclitics)}"
        f"\t{' '.join(word.enclitics)}\t{base}\t{word.derived:d}\t{word.stop:d}\t{word.frequency}"
    )


@cache
def _clitics(field: str) -> tuple[str, ...]:
    return tuple(field.split())
