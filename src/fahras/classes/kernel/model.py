"""A trained kernel classifier (section 6). It keeps all that it took from the analyser, the base and the user."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson

from fahras.classes.classification import Pull
from fahras.classes.kernel.dictionary import Dictionary
from fahras.classes.kernel.forms import FormTable, analysed
from fahras.classes.kernel.growth import UNLABELLED, class_dictionaries
from fahras.classes.kernel.neighbours import Examples
from fahras.classes.kernel.options import KernelOptions
from fahras.classes.kernel.passages import Passages
from fahras.classes.kernel.poll import Poll
from fahras.classes.kernel.sources import BaseNames, shipped_dictionary, users_dictionary
from fahras.classes.kernel.space import Space, is_enriched
from fahras.errors import FahrasError
from fahras.knowledge import arrays
from fahras.knowledge.arrays import Array, Strings
from fahras.knowledge.base import KnowledgeBase

SAMPLED_CHARACTERS = 3_000_000
"""Evenly spaced training texts, about so long together, are searched for the base's names."""
_WORDS_FOR_A_CUT = 10_000
_MOST_NEIGHBOURS = 10
_DICTIONARIES = "kernel-dictionaries.json"


@dataclass(frozen=True, slots=True)
class KernelClassifier:
    words: FormTable
    space: Space
    dictionaries: list[Dictionary]
    """The user's, the shipped one, the base's, then one for each class. Every text is read with them all."""
    examples: Examples
    labels: Array
    class_count: int
    neighbours: int

    @classmethod
    def fit(
        cls,
        texts: Sequence[str],
        labels: Array,
        class_count: int,
        method: str,
        kb: KnowledgeBase,
        options: KernelOptions,
    ) -> "KernelClassifier":
        labels = np.asarray(labels, np.int32)
        _check(method, options)
        given = _given_dictionaries(texts, kb, options) if is_enriched(method) else []
        read = Passages.read([*texts, *options.unlabelled], partial(analysed, workers=options.workers))
        words, everything = FormTable.of(read.words, read.forms), read.filtered(given)
        del read
        training = replace(everything, texts=texts, tokens=everything.tokens[: len(texts)])
        cut = options.min_documents or (1 if sum(map(len, training.tokens)) < _WORDS_FOR_A_CUT else 2)
        space = Space.fit(training, method, cut, options.percentile)
        neighbours = options.neighbours or _neighbours_for(labels)

        def trained(guesses: Array) -> "KernelClassifier":
            grows = options.grow and is_enriched(method)
            grown = class_dictionaries(everything, np.concatenate([labels, guesses]), class_count) if grows else []
            examples = Examples.fit(space.vectors(training, given + grown), options.components)
            return cls(words, space, given + grown, examples, labels, class_count, neighbours)

        model = trained(np.zeros(0, np.int32))
        if not len(options.unlabelled):
            return model
        scores = model.scores(options.unlabelled)
        return trained(np.where(scores.max(axis=1) >= options.confidence, scores.argmax(axis=1), UNLABELLED))

    def scores(self, texts: Sequence[str]) -> Array:
        """Each class's share of the neighbours' Dice coefficients; of the training texts, if no term is known."""
        return self._stacked([poll.scores for poll in self._polls(texts)])

    def decide(self, texts: Sequence[str]) -> tuple[Array, list[list[Pull] | None]]:
        """The scores, and each occurrence that put a text's best class ahead: None if no example is like the text."""
        scores, pulls = [], []
        for poll in self._polls(texts):
            scores.append(poll.scores)
            pulls += poll.pulls()
        return self._stacked(scores), pulls

    def save(self, folder: Path) -> dict[str, object]:
        """Write files whose names begin with kernel-, and give the facts that `load` needs."""
        self.words.save(folder)
        self.examples.save(folder)
        Strings.save(folder, "kernel-terms", self.space.terms)
        arrays.save(folder, "kernel-idf", self.space.idf)
        arrays.save(folder, "kernel-labels", self.labels)
        (folder / _DICTIONARIES).write_bytes(orjson.dumps([known.contents() for known in self.dictionaries]))
        return {
            "method": self.space.method,
            "terms": len(self.space.terms),
            "mean_length": self.space.mean_length,
            "percentile": float(self.space.percentile),
            "components": None if self.examples.axes is None else self.examples.axes.shape[1],
            "class_count": int(self.class_count),
            "neighbours": int(self.neighbours),
        }

    @classmethod
    def load(cls, folder: Path, facts: Mapping[str, Any]) -> Self:
        terms = {term: number for number, term in enumerate(Strings(folder, "kernel-terms"))}
        idf, labels = arrays.load(folder, "kernel-idf"), arrays.load(folder, "kernel-labels")
        space = Space(facts["method"], terms, idf, facts["mean_length"], facts["percentile"])
        try:
            dictionaries = [Dictionary.of(*known) for known in orjson.loads((folder / _DICTIONARIES).read_bytes())]
        except (ValueError, TypeError):
            raise FahrasError(f"{folder}: {_DICTIONARIES} is damaged. Train this model again.") from None
        examples = Examples.load(folder, len(terms), facts["components"] is not None)
        return cls(
            FormTable.load(folder), space, dictionaries, examples, labels, facts["class_count"], facts["neighbours"]
        )

    def _polls(self, texts: Sequence[str]) -> Iterator[Poll]:
        passages = Passages.read(texts, self.words.forms).filtered(self.dictionaries)
        for found, weights in self.space.weighed(passages, self.dictionaries):
            vectors = self.space.matrix(found, weights)
            yield Poll(self.examples, self.labels, self.class_count, self.neighbours, found, vectors)

    def _stacked(self, scores: list[Array]) -> Array:
        return np.concatenate([np.zeros((0, self.class_count)), *scores])


def _check(method: str, options: KernelOptions) -> None:
    if (options.dictionaries or len(options.unlabelled)) and not is_enriched(method):
        raise FahrasError(
            f"{method} uses no dictionary. Choose {method}-rbf, or give no dictionary or unlabelled text."
        )
    if len(options.unlabelled) and not options.grow:
        raise FahrasError(
            "Unlabelled texts serve only to grow the classes' dictionaries. Let those grow, or give none."
        )


def _given_dictionaries(texts: Sequence[str], kb: KnowledgeBase, options: KernelOptions) -> list[Dictionary]:
    own, names = users_dictionary(options.dictionaries), BaseNames(kb)
    named = names.named_in(texts[:: max(ceil(sum(map(len, texts)) / SAMPLED_CHARACTERS), 1)])
    return [own, shipped_dictionary(), names.dictionary(named)]


def _neighbours_for(labels: Array) -> int:
    """Few enough that the smallest class can win a vote."""
    sizes = np.bincount(labels)
    return int(np.clip(sizes[sizes > 0].min() // 2, 1, _MOST_NEIGHBOURS))
