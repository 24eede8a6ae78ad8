"""A model's table of the names and concepts that stand for each label, and their mentions in a text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import marisa_trie
import numpy as np

from fahras.arabic import Word
from fahras.arabic.clitics import proclitic_splits
from fahras.arabic.normalize import fold
from fahras.entities.linker import Link
from fahras.entities.matcher import joins
from fahras.knowledge.arrays import Ragged, Strings, load, save
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import CACHED_WORDS, Reading
from fahras.tags.learned.words import UNLIKELY_LINK, concept_entry, match_key
from fahras.tries import open_trie, save_trie

MENTION = np.dtype(
    [(name, "<i4") for name in ("label", "first", "stop", "letters")]
    + [("chance", "<f4"), ("linked", "?"), ("exact", "?"), ("adjective", "?")]
)
"""Words that spell a label, or that are `linked` to its concept. `letters` are the first word's attached particles."""


class LabelName(NamedTuple):
    label: int
    spellings: Sequence[str]
    """Its words, or one `concept_entry`."""


def save_names(folder: Path, names: Sequence[LabelName]) -> None:
    """Every beginning of a name is a key too, so that a search knows when to stop."""
    filed: defaultdict[str, list[int]] = defaultdict(list)
    for number, (_, spellings) in enumerate(names):
        keys = spellings[0:1] if spellings[0].startswith("@") else " ".join(map(match_key, spellings)).split(" ")
        for length in range(1, len(keys)):
            filed.setdefault(" ".join(keys[:length]), [])
        filed[" ".join(keys)].append(number)
    trie = marisa_trie.Trie(filed)
    save_trie(trie, folder / "names.marisa")
    Ragged.from_rows(filed[trie.restore_key(row)] for row in range(len(trie))).save(folder, "names")
    save(folder, "name-labels", np.array([name.label for name in names], np.int32))
    Strings.save(folder, "name-spellings", (fold("".join(name.spellings)) for name in names))


@lru_cache(CACHED_WORDS)
def _openings(spelled: str) -> list[tuple[int, str, str]]:
    return [(letters, bare, match_key(bare)) for letters, bare in proclitic_splits(spelled)]


class LabelNames:
    def __init__(self, folder: Path, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._keys = open_trie(folder / "names.marisa")
        self._rows = Ragged.open(folder, "names")
        self._labels = load(folder, "name-labels")
        self._spellings = Strings(folder, "name-spellings")
        self._spelled_by = lru_cache(2 * CACHED_WORDS)(self._find_spelled_by)
        self._opening: Facts[Word] = Facts(lambda word: (self._spelled_by(word.spelling) is not None,), bool)
        self.title_of = lru_cache(CACHED_WORDS // 4)(kb.titles.__getitem__)
        self._of_concept = lru_cache(CACHED_WORDS)(self._find_of_concept)

    def mentions(self, reading: Reading, links: list[Link]) -> np.ndarray:
        linked = [
            (label, link.first, link.stop, link.sense.letters, link.chance, True, False, link.sense.is_adjective)
            for link in links
            if link.chance > UNLIKELY_LINK
            for label in self._of_concept(link.sense.concept)
        ]
        return np.array([*self._spelled(reading), *linked], MENTION)

    def _spelled(self, reading: Reading) -> Iterator[tuple[int, int, int, int, float, bool, bool, bool]]:
        words, gaps = reading.words, reading.gaps
        for first in reading.numbered.of_words(self._opening)[:-1].nonzero()[0].tolist():
            word = words[first]
            stop, run = first + 1, word.spelling
            while (found := self._spelled_by(run)) is not None:
                if found and not all(inner.stop for inner in words[first:stop]):
                    for label, (letters, exact) in found.items():
                        # Taking a letter off a word that the analyser reads whole turns كتاب into تاب.
                        if stop > first + 1 or not letters or word.proclitics:
                            yield label, first, stop, letters, 1.0, False, exact, False
                if stop == len(words) or not (gaps[stop] == " " or joins(words[stop - 1].spelling, gaps[stop])):
                    break
                run += " " + words[stop].spelling
                stop += 1

    def _find_spelled_by(self, run: str) -> dict[int, tuple[int, bool]] | None:
        """Each label's attached letters and whether it is spelt exactly. None if no name begins with these words."""
        first, *rest = run.split(" ")
        found: dict[int, tuple[int, bool]] | None = None
        tail = "".join([" " + match_key(spelled) for spelled in rest])
        for letters, bare, key in _openings(first):
            row = self._keys.get(key + tail)
            if row is None:
                continue
            found, typed = found or {}, fold("".join((bare, *rest)))
            for name in self._rows[row].tolist():
                label, exact = self._labels.item(name), self._spellings[name] == typed
                if label not in found or exact > found[label][1]:
                    found[label] = letters, exact
        return found

    def _find_of_concept(self, concept: int) -> set[int]:
        """By URI and by title, so that any base will do."""
        title = self._kb.titles[concept]
        rows = (self._keys.get(concept_entry(name)) for name in (self._kb.uri(concept), title))
        return {label for row in rows if row is not None for label in self._labels[self._rows[row]].tolist()}
