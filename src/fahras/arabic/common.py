"""The analyser's answers for the commonest words, worked out on first use and mapped from the cache."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from sys import intern
from typing import Any

from fahras.arabic.description import describe
from fahras.arabic.lexicon.compiled import ANALYZER_VERSION, lexicon
from fahras.arabic.lexicon.entries import Reading
from fahras.arabic.lexicon.ranking import candidates, is_arabic
from fahras.arabic.lexicon.store import TextMap
from fahras.arabic.normalize import is_plain
from fahras.arabic.word import Word
from fahras.collector import collector_paused
from fahras.storage import cached

_WORDS = 100_000
"""How far down wordfreq's list the table goes. It takes about two seconds of the first run."""


class CommonWords:
    """Its keys are plain spellings. A string to look up must hold no lone surrogate."""

    def __init__(self, folder: Path) -> None:
        self._words = TextMap(folder / "words").get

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


@cache
def common_words() -> CommonWords:
    return CommonWords(cached(f"words-{ANALYZER_VERSION}", _work_out))


def listed_spellings(count: int | None = None) -> Iterator[str]:
    """The plain Arabic words among so many of wordfreq's, the commonest first."""
    import wordfreq

    return filter(is_arabic, filter(is_plain, islice(wordfreq.iter_wordlist("ar", "large"), count)))


def listed_readings(count: int | None = None) -> Iterator[tuple[str, list[Reading]]]:
    stems = lexicon()
    return ((spelled, candidates(spelled, stems)) for spelled in listed_spellings(count))


@collector_paused()
def _work_out(folder: Path) -> None:
    words = {spelled: _line(describe(spelled, found[0])) for spelled, found in listed_readings(_WORDS)}
    TextMap.write(folder / "words", words)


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
