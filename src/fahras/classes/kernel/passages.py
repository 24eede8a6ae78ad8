"""A batch of texts as arrays: their words and compounds in order of occurrence."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

import numpy as np

from fahras.arabic import tokens
from fahras.classes.kernel.dictionary import Dictionary
from fahras.classes.kernel.forms import Form, analysed, compound_of
from fahras.entities.matcher import joins
from fahras.knowledge.arrays import Array, offsets_of
from fahras.knowledge.reading import check_text

TOKEN = np.dtype([("form", "<i4"), ("start", "<i4"), ("end", "<i4"), ("sentence", "<i4")])


@dataclass(frozen=True, slots=True)
class Passages:
    texts: Sequence[str]
    words: list[str]
    """The distinct words, as typed."""
    forms: list[Form]
    """Of each of those words, and then of the compounds."""
    tokens: list[Array]
    """For each text, a row of TOKEN for each of its words."""

    @classmethod
    def read(cls, texts: Sequence[str], analyse: Callable[[Sequence[str]], list[Form]] = analysed) -> Self:
        """Every word, stop words too, since a compound may hold one."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        found = [_tokens(text, numbers) for text in texts]
        words = list(numbers)
        return cls(texts, words, analyse(words), found)

    def filtered(self, dictionaries: Sequence[Dictionary]) -> Self:
        """With each compound as one token, the longest first, and without stop words and numbers."""
        compounds = _Compounds(self.forms, dictionaries)
        joined = list(map(compounds.joined, self.texts, self.tokens))
        telling = np.array([bool(form.root) for form in compounds.forms], bool)
        return replace(self, forms=compounds.forms, tokens=[rows[telling[rows["form"]]] for rows in joined])

    def lemmas(self) -> tuple[dict[str, int], Array]:
        """A number for each distinct lemma, and that number for each form."""
        numbers: dict[str, int] = {}
        return numbers, np.array([numbers.setdefault(form.lemma, len(numbers)) for form in self.forms], np.int64)

    def batches(self, size: int = 100_000) -> Iterator["Batch"]:
        """Whole texts, with about so many tokens together."""
        offsets = offsets_of(np.array(list(map(len, self.tokens)), np.int64))
        first = 0
        while first < len(self.tokens):
            stop = min(int(offsets.searchsorted(offsets[first] + size)), len(self.tokens))
            owners = np.arange(stop - first).repeat(np.diff(offsets[first : stop + 1]))
            yield Batch(stop - first, owners, np.concatenate(self.tokens[first:stop]))
            first = stop


@dataclass(frozen=True, slots=True)
class Batch:
    size: int
    owners: Array
    """The text of each token, counted within the batch."""
    tokens: Array


def _tokens(text: str, numbers: defaultdict[str, int]) -> Array:
    check_text(text)
    pieces = tokens.split(text)
    offsets = np.fromiter(map(len, pieces), np.int32, len(pieces)).cumsum()
    rows = np.empty(len(pieces) // 2, TOKEN)
    rows["form"] = np.fromiter(map(numbers.__getitem__, pieces[1::2]), np.int32, len(rows))
    rows["start"], rows["end"] = offsets[:-1:2], offsets[1::2]
    rows["sentence"] = np.searchsorted([end for _, end in tokens.sentences(text)], rows["end"])
    return rows


class _Compounds:
    def __init__(self, forms: list[Form], dictionaries: Sequence[Dictionary]) -> None:
        self.forms = list(forms)
        self._numbers: dict[tuple[int, ...], int] = {}
        lemmas = {form.lemma for form in forms}
        self._whole = {
            compound for known in dictionaries for lemma in lemmas for compound in known.compounds.get(lemma, ())
        }
        self._beginnings = {compound[:length] for compound in self._whole for length in range(1, len(compound))}
        seconds = {compound[1] for compound in self._whole}
        self._opens = np.array([(form.lemma,) in self._beginnings for form in forms], bool)
        self._follows = np.array([form.lemma in seconds for form in forms], bool)

    def joined(self, text: str, rows: Array) -> Array:
        firsts = (self._opens[rows["form"][:-1]] & self._follows[rows["form"][1:]]).nonzero()[0]
        if not len(firsts):
            return rows
        forms, rows, kept, free = rows["form"].tolist(), rows.copy(), np.ones(len(rows), bool), 0
        for first in firsts.tolist():
            if first >= free and (stop := self._longest(text, rows, forms, first)):
                rows["form"][first], rows["end"][first] = self._number(tuple(forms[first:stop])), rows["end"][stop - 1]
                kept[first + 1 : stop], free = False, stop
        return rows[kept]

    def _longest(self, text: str, rows: Array, forms: list[int], first: int) -> int:
        """Where the longest compound that starts here stops; 0 if there is none."""
        lemmas: tuple[str, ...] = (self.forms[forms[first]].lemma,)
        stop = 0
        for at in range(first + 1, len(forms)):
            lemmas += (self.forms[forms[at]].lemma,)
            is_whole = lemmas in self._whole
            if not (is_whole or lemmas in self._beginnings):
                break
            if not joins(lemmas[-2], text[rows["end"][at - 1] : rows["start"][at]]):
                break
            if is_whole:
                stop = at + 1
        return stop

    def _number(self, parts: tuple[int, ...]) -> int:
        if parts not in self._numbers:
            self._numbers[parts] = len(self.forms)
            self.forms.append(compound_of([self.forms[part] for part in parts]))
        return self._numbers[parts]
