"""A base's own table from words to index terms, which keeps it valid when the analyser changes."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from fahras.arabic import Word, analyze_word
from fahras.arabic.normalize import fold
from fahras.knowledge.arrays import Strings, load
from fahras.tries import open_trie

NO_TERM = -1


def term_label(word: Word) -> str:
    """The term that today's analyser gives a word, or "" for one that says nothing."""
    return "" if word.stop or len(word.spelling) < 2 else fold(word.lemma)


def term_entry(label: str) -> str:
    """Where words that the base never saw find a term whose label is not itself a word of that term."""
    return f"={label}"


class Lexicon:
    """A base's terms are numbered from the most to the least frequent. Each layer adds those that it alone has."""

    def __init__(self, parts: Sequence[Path]) -> None:
        bottom, *layers = parts
        self._words = open_trie(bottom / "words.marisa")
        self._terms = load(bottom, "word-terms")
        self._commonest_words = Strings(bottom, "terms")
        tries = [open_trie(layer / "terms.marisa") for layer in layers]
        *firsts, self._count = accumulate(map(len, tries), initial=len(self._commonest_words))
        self._layers = list(zip(firsts, tries, strict=True))

    def __len__(self) -> int:
        return self._count

    def label(self, term: int) -> str:
        for first, labels in self._layers:
            if first <= term < first + len(labels):
                return str(labels.restore_key(term - first))
        return analyze_word(self._commonest_words[term]).lemma

    def stored_term(self, spelled: str) -> int | None:
        row = self._words.get(spelled)
        return None if row is None else self._terms.item(row)

    def term(self, word: Word) -> int:
        term = self.stored_term(word.spelling)
        if term is None and (label := term_label(word)):
            term = self._labelled(label)
        return NO_TERM if term is None else term

    def _labelled(self, label: str) -> int | None:
        for entry in (term_entry(label), label):
            if (term := self.stored_term(entry)) not in (None, NO_TERM):
                return term
        return next((first + labels[label] for first, labels in self._layers if label in labels), None)
