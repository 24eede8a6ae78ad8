"""What the kernel needs to know of a word, and a model's own table of that, which outlives the analyser."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import marisa_trie

from fahras.arabic import analyze_word
from fahras.arabic.clitics import ARTICLE
from fahras.arabic.normalize import fold
from fahras.errors import FahrasError
from fahras.knowledge.lexicon import term_label
from fahras.parallel import processes
from fahras.tries import save_trie

_FILE = "kernel-words.marisa"
_WORDS_IN_A_TASK = 10_000
_LONGEST_WORD = 60


class Form(NamedTuple):
    """The keys of a word or of a compound. A stop word or a number has only a lemma."""

    lemma: str
    root: str = ""
    """The lemma again, for a name or a loanword."""
    letters: str = ""
    """As written, without an attached conjunction, preposition or article."""


def form_of(typed: str) -> Form:
    word = analyze_word(typed)
    lemma = fold(word.lemma).replace(" ", "_") or typed  # a space parts the words of a compound
    if not term_label(word) or word.pos == "number" or len(lemma) > _LONGEST_WORD:
        return Form(lemma)
    letters = word.base.removeprefix(ARTICLE) if ARTICLE in word.proclitics else word.base
    return Form(lemma, word.root if word.derived and word.root else lemma, fold(letters))


def compound_of(forms: Sequence[Form]) -> Form:
    """Each key is its words' keys, with a space between."""
    return Form(*(" ".join(filter(None, keys)) for keys in zip(*forms, strict=True)))


def analysed(words: Sequence[str], workers: int = 1) -> list[Form]:
    tasks = [words[first : first + _WORDS_IN_A_TASK] for first in range(0, len(words), _WORDS_IN_A_TASK)]
    with processes(workers if len(tasks) > 2 else 1) as mapper:
        return [form for forms in mapper(_forms_of, tasks) for form in forms]


def _forms_of(words: Sequence[str]) -> list[Form]:
    return list(map(form_of, words))


class FormTable:
    """The words of the training texts, as they were read then. Other words go to today's analyser."""

    def __init__(self, trie: marisa_trie.BytesTrie) -> None:
        self._trie = trie

    @classmethod
    def of(cls, words: Iterable[str], forms: Iterable[Form]) -> Self:
        return cls(marisa_trie.BytesTrie(zip(words, ("\t".join(form).encode() for form in forms), strict=True)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            return cls(marisa_trie.BytesTrie().frombytes((folder / _FILE).read_bytes()))
        except RuntimeError:
            raise FahrasError(f"{folder}: {_FILE} is damaged. Train this model again.") from None

    def save(self, folder: Path) -> None:
        save_trie(self._trie, folder / _FILE)

    def forms(self, words: Sequence[str]) -> list[Form]:
        stored = zip(words, map(self._trie.get, words), strict=True)
        return [Form(*found[0].decode().split("\t")) if found else form_of(word) for word, found in stored]
