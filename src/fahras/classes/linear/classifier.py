"""A trained linear model. Scoring needs NumPy alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from fahras import parallel
from fahras.classes.classification import MOST_TERMS, Pull
from fahras.classes.linear import features
from fahras.classes.linear.bags import Bags, bags_of, link_scales
from fahras.classes.linear.calibration import softmax
from fahras.classes.linear.words import Pieces, Texts
from fahras.knowledge import arrays
from fahras.knowledge.arrays import Array, locate, run_starts

_ARRAYS = ("words", "terms", "stops", "codes", "weights", "biases")
_CELLS_AT_ONCE = 20_000_000
"""Characters times classes, which the memory of a batch grows with."""


class _Weighed(NamedTuple):
    margins: Array
    bags: Bags
    word_weights: Array
    stops: Array
    known: Array
    """Whether each distinct word has any feature that the model has."""
    links: features.Linked
    link_rows: Array
    link_scales: Array


@dataclass(frozen=True, slots=True)
class LinearClassifier:
    """`words` are the sorted codes of the training words, whose `terms` and `stops` no later analyser can change."""

    words: Array
    terms: Array
    stops: Array
    codes: Array
    weights: Array
    """A row for each of the sorted `codes`, and a column for each class, in log odds."""
    biases: Array
    accuracy: float | None

    def scores(self, texts: Sequence[str]) -> Array:
        margins = [self._weigh(Pieces(batch).texts()).margins for batch in self._batches(texts)]
        return softmax(np.concatenate([np.zeros((0, len(self.biases))), *margins]))

    def decide(self, texts: Sequence[str]) -> tuple[Array, list[list[Pull] | None]]:
        margins, pulls = [np.zeros((0, len(self.biases)))], []
        for batch in self._batches(texts):
            pieces = Pieces(batch)
            weighed = self._weigh(pieces.texts())
            margins.append(weighed.margins)
            pulls += self._pulls(weighed, pieces)
        return softmax(np.concatenate(margins)), pulls

    def save(self, folder: Path) -> dict[str, object]:
        for name in _ARRAYS:
            arrays.save(folder, name, getattr(self, name))
        return {"features": len(self.codes), "accuracy": self.accuracy}

    @classmethod
    def load(cls, folder: Path, facts: Mapping[str, Any]) -> Self:
        return cls(**{name: arrays.load(folder, name) for name in _ARRAYS}, accuracy=facts["accuracy"])

    def _batches(self, texts: Sequence[str]) -> list[list[str]]:
        return list(parallel.batches(texts, len, _CELLS_AT_ONCE // max(len(self.biases), 10)))

    def _weigh(self, texts: Texts) -> _Weighed:
        spellings, bags = texts.words.strings, bags_of(texts)
        terms, stops = self._analysed(spellings)
        grams = features.grams(spellings)
        rows, had = self._rows(np.append(grams.codes, terms))
        owners = np.append(grams.owners, np.arange(len(terms)))[had]
        word_weights = _sums(owners, self.weights.take(rows, axis=0), len(terms))
        margins = self.biases + _sums(bags.texts, word_weights[bags.words] * bags.values[:, None], len(texts))

        links, style = features.links(texts, terms, stops), features.style(texts)
        rows, had = self._rows(links.codes)
        links = features.Linked(*(column[had] for column in links))
        style_rows, had = self._rows(style.codes)
        linked_texts, scales = bags.texts[bags.entries[links.firsts]], link_scales(texts)
        both = self.weights.take(np.append(rows, style_rows), axis=0)
        margins += _sums(np.append(linked_texts, style.owners[had]), both, len(texts)) * scales[:, None]
        known = np.bincount(owners, minlength=len(terms)) > 0
        return _Weighed(margins, bags, word_weights, stops, known, links, rows, scales)

    def _analysed(self, spellings: Sequence[str]) -> tuple[Array, Array]:
        places, had = locate(self.words, features.coded(spellings))
        terms, stops, new = self.terms[places], self.stops[places], np.flatnonzero(~had)
        terms[new], stops[new] = features.analysed([spellings[word] for word in new.tolist()])
        return terms, stops

    def _rows(self, codes: Array) -> tuple[Array, Array]:
        """The rows of the codes that the model has, and which those are."""
        order = codes.argsort()  # a search for ascending values stays in the processor's cache
        places = np.empty(len(codes), np.intp)
        places[order] = np.minimum(self.codes.searchsorted(codes[order]), len(self.codes) - 1)
        had = self.codes[places] == codes
        return places[had], had

    def _pulls(self, weighed: _Weighed, pieces: Pieces) -> list[list[Pull] | None]:
        """A word's own weight for the best class over the second, with half of that of each pair that it is in."""
        margins, bags, word_weights, stops, known, links, rows, scales = weighed
        best, second = (-margins).argsort(axis=1, kind="stable")[:, :2].T
        pulls = bags.values * (
            word_weights[bags.words, best[bags.texts]] - word_weights[bags.words, second[bags.texts]]
        )
        texts = bags.texts[bags.entries[links.firsts]]
        halves = (self.weights[rows, best[texts]] - self.weights[rows, second[texts]]) * scales[texts] / 2
        for ends in (links.firsts, links.seconds):
            pulls = pulls + np.bincount(bags.entries[ends], halves, len(pulls))

        telling = (known & ~stops)[bags.words]
        ranked = np.flatnonzero(telling & (pulls > 0))
        ranked = ranked[np.lexsort((-pulls[ranked], bags.texts[ranked]))]
        starts = run_starts(bags.texts[ranked])
        ranked = ranked[np.arange(len(ranked)) - starts.repeat(np.diff(starts, append=len(ranked))) < MOST_TERMS]
        found: list[list[Pull]] = [[] for _ in margins]
        chosen = zip(
            bags.texts[ranked].tolist(), pieces.spans(bags.firsts[ranked]), pulls[ranked].tolist(), strict=True
        )
        for text, (start, end), pull in chosen:
            found[text].append((start, end, pull))
        grounds = np.bincount(bags.texts[telling], minlength=len(margins)).tolist()
        return [own if count else None for own, count in zip(found, grounds, strict=True)]


def _sums(owners: Array, rows: Array, count: int) -> Array:
    """Add up the rows that each owner has."""
    width = rows.shape[1]
    cells = (owners.astype(np.intp)[:, None] * width + np.arange(width)).ravel()
    return np.bincount(cells, rows.ravel(), count * width).reshape(count, width)
