"""Tagging with a trained model."""

from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

import numpy as np

from fahras import storage
from fahras.entities.finder import EntityFinder
from fahras.entities.linker import Link
from fahras.knowledge.arrays import Array, top
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.entries import full_uri
from fahras.knowledge.reading import Reading
from fahras.tags.learned.archive import Archive
from fahras.tags.learned.candidates import Columns, candidates
from fahras.tags.learned.comparison import Comparison
from fahras.tags.learned.names import LabelNames
from fahras.tags.learned.phrases import Phrase, new_phrases
from fahras.tags.learned.ranker import Ranker
from fahras.tags.tag import Evidence, Tag

KIND = "tag model"
FORMAT = 1

FLOOR = 0.05
NEW_LABEL_FLOOR = 0.1
NEW_LABEL_URI = "urn:fahras:new:"
MOST_MENTIONS = 10
MOST_TERMS = 3
_TELLING_EXAMPLES = 5
_WORDING = {
    "words_present": "spelled",
    **dict.fromkeys(("words_early", "all_words_early"), "spelled_early"),
    **dict.fromkeys(("words_repeated", "all_words_repeated"), "spellings"),
}


class TagModel:
    """A tag's score estimates the chance that the archive's editors would give it."""

    def __init__(self, folder: Path, kb: KnowledgeBase) -> None:
        self.facts = storage.read_manifest(folder, KIND, FORMAT)
        self._archive, self._names = Archive(folder), LabelNames(folder, kb)
        self._finder = EntityFinder(kb)
        self._ranker, self._prior = Ranker.open(folder, "ranker"), Ranker.open(folder, "prior")
        self._phrase_ranker = Ranker.open(folder, "phrases") if self.facts["new_labels"] else None

    def tags(self, reading: Reading, links: list[Link], evidence: bool = True) -> Iterator[Tag]:
        """Best first, down to `FLOOR`."""
        text = Comparison(self._archive, self._names, reading, links)
        labels, columns = candidates(text)
        chances = self._label_chances(columns)
        phrases: list[Phrase] = []
        # A text in which the archive finds nothing is none of its business.
        if self._phrase_ranker and chances.max(initial=0) >= NEW_LABEL_FLOOR:
            phrases, columns = new_phrases(text, self._finder)
            if phrases:
                new = self._phrase_ranker.chances(columns)
                chances = np.concatenate([chances, new * (new >= NEW_LABEL_FLOOR)])
        coined: set[int] = set()
        for place in top(chances, int((chances >= FLOOR).sum())).tolist():
            score = round(chances.item(place), 3)
            if place < len(labels):
                yield self._label_tag(text, labels.item(place), score, evidence)
                continue
            # Of phrases that overlap, one is enough.
            phrase = phrases[place - len(labels)]
            words = {start + step for start in phrase.starts for step in range(phrase.length)}
            if coined.isdisjoint(words):
                coined |= words
                yield _new_tag(reading, phrase, score, evidence)

    def _label_chances(self, columns: Columns) -> Array:
        """The archive says little about a vocabulary's label that it never used, so the shipped weights judge it."""
        chances, unused = self._ranker.chances(columns), columns["never_used"] > 0
        if unused.any():
            named = (columns["spelled_exactly"] > 0) | (columns["links"] > np.log1p(0.5))
            chances[unused] = np.maximum(self._prior.chances(_with_aliases(columns)), FLOOR * named)[unused]
        return chances

    def _label_tag(self, text: Comparison, label: int, score: float, explained: bool) -> Tag:
        name = self._archive.labels[label]
        evidence = (_mentions(text, label) or _telling_terms(text, label)) if explained else ()
        return Tag(name, self._archive.uris[label] or full_uri("", "concept", name), "concept", score, evidence)


def _with_aliases(columns: Columns) -> Columns:
    """A text that spells one of a label's aliases counts as holding the label's own words."""
    exact = columns["spelled_exactly"]
    return columns | {name: np.maximum(columns[name], exact * columns[like]) for name, like in _WORDING.items()}


def _mentions(text: Comparison, label: int) -> tuple[Evidence, ...]:
    found: list[Evidence] = []
    mentions, end = text.mentions[text.mentions["label"] == label], 0
    for _, first, stop, letters, *_, adjective in mentions[np.lexsort((-mentions["stop"], mentions["first"]))].tolist():
        if first >= end and len(found) < MOST_MENTIONS:
            found.append(_slice(text.reading, first, stop, letters, adjective))
            end = stop
    return tuple(found)


def _telling_terms(text: Comparison, label: int) -> tuple[Evidence, ...]:
    """The label's own words, and those that the text shares with the nearest documents that have the label."""
    examples = text.archive.examples[label]
    shares = text.shared_with(np.sort(examples[top(text.similarities[examples], _TELLING_EXAMPLES)]))
    shares = shares + (text.terms[:, None] == text.archive.label_terms[label]).any(axis=1)
    places = dict.fromkeys(text.firsts[top(shares, int(np.count_nonzero(shares)))].tolist())
    spans = [text.reading.span(place, place + 1) for place in list(places)[:MOST_TERMS]]
    return tuple(Evidence("term", text.reading.text[start:end], start, end) for start, end in spans)


def _new_tag(reading: Reading, phrase: Phrase, score: float, explained: bool) -> Tag:
    evidence = []
    for first in phrase.starts[:MOST_MENTIONS] if explained else ():
        attached = sum(len(clitic) for clitic in reading.words[first].proclitics if clitic != "ال")
        evidence.append(_slice(reading, first, first + phrase.length, attached))
    label = phrase.label(reading)
    uri = NEW_LABEL_URI + blake2b(label.encode(), digest_size=8).hexdigest()
    return Tag(label, uri, "concept", score, tuple(evidence))


def _slice(reading: Reading, first: int, stop: int, letters: int, adjective: bool = False) -> Evidence:
    start, end = reading.span(first, stop, letters)
    return Evidence("adjective" if adjective else "mention", reading.text[start:end], start, end)
