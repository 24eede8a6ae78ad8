"""The parts of training that run on every core."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fahras.arabic.normalize import key
from fahras.entities.finder import EntityFinder
from fahras.knowledge.arrays import ranges
from fahras.knowledge.default import open_base
from fahras.tags.learned.archive import Archive, Weighted
from fahras.tags.learned.candidates import candidates
from fahras.tags.learned.comparison import Comparison, HeldOut
from fahras.tags.learned.describing import Description, describe
from fahras.tags.learned.fitting import Examples
from fahras.tags.learned.indexing import Survey, survey
from fahras.tags.learned.labels import Label
from fahras.tags.learned.names import LabelNames
from fahras.tags.learned.phrases import new_phrases
from fahras.tags.learned.spool import spooled_texts
from fahras.tags.learned.words import Read

RANKER_DOCUMENTS = 2500
"""About so many documents are held out, which bounds the time and memory of fitting."""
_OPENING_EVERY = 4
_OPENING_WORDS = 15
_BABBLE_EVERY = 3
_BABBLE_ARCHIVE = 30


@dataclass(frozen=True)
class Tasks:
    """It holds paths and no tables, so that it is cheap to send to a worker."""

    read: Read
    base: Path
    model: Path
    work: Path

    def describe(self, labels: Sequence[Label]) -> list[Description]:
        return describe(labels, self.read, open_base(self.base))

    def survey(self, batch: range) -> Survey:
        kb = open_base(self.base)
        return survey(spooled_texts(self.work, batch), self.read, LabelNames(self.model, kb))

    def hold_out(self, batch: range, new_labels: bool) -> tuple[Examples, Examples]:
        """Examples of labels and of new phrases, from an even sample of documents, each taken out of the archive."""
        kb, archive, named = open_base(self.base), Archive(self.model), Weighted.open(self.work, "named")
        names, labels, phrases = LabelNames(self.model, kb), Examples(), Examples()
        finder, random = EntityFinder(kb), np.random.default_rng(batch.start)
        draws = random.random(len(batch)) * len(archive)
        sampled, ordinary = 0, []
        for document, whole, draw in zip(batch, spooled_texts(self.work, batch), draws, strict=True):
            if draw >= RANKER_DOCUMENTS:
                continue
            held_out = HeldOut(document, *named.cells(np.array([document]))[1:])
            for passage in _passages(whole, document):
                text = Comparison(archive, names, *self.read(passage), held_out)
                found, columns = candidates(text)
                labels.add(columns, text.is_own_tag(found))
                if new_labels:
                    coined = {key(archive.labels[label]) for label in text.hidden.tolist()}
                    new, columns = new_phrases(text, finder)
                    phrases.add(columns, np.array([key(phrase.label(text.reading)) in coined for phrase in new]))
                ordinary += _ordinary_words(text)
            sampled += 1
        for _ in range(sampled // _BABBLE_EVERY if ordinary and len(archive) >= _BABBLE_ARCHIVE else 0):
            picks = random.integers(0, len(ordinary), int(np.exp(random.uniform(1, 3.5))))
            found, columns = candidates(Comparison(archive, names, *self.read("، ".join(ordinary[n] for n in picks))))
            labels.add(columns, np.zeros(len(found), bool))
        return labels, phrases


def _ordinary_words(text: Comparison) -> list[str]:
    """Words that name nothing. Those of many documents, jumbled, are an example of a text that deserves no tag."""
    named = set(ranges(text.mentions["first"], text.mentions["stop"] - text.mentions["first"]).tolist())
    return [word.spelling for at, word in enumerate(text.reading.words) if at not in named and word.pos != "name"]


def _passages(text: str, document: int) -> list[str]:
    """Some documents are also tried by their opening alone, so that scores hold for headlines and posts."""
    words = text.split(maxsplit=3 * _OPENING_WORDS)
    if document % _OPENING_EVERY or len(words) <= 3 * _OPENING_WORDS:
        return [text]
    return [text, " ".join(words[:_OPENING_WORDS])]
