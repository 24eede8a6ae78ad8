"""The published method: index terms grow into phrases, which Naive Bayes ranks by TF-IDF and first position."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from fahras.arabic import Word
from fahras.keyphrases.candidates import Candidates, gather, run_keys
from fahras.keyphrases.grammar import Joint
from fahras.keyphrases.keyphrase import Keyphrase
from fahras.keyphrases.names import KnownNames
from fahras.keyphrases.ranker import UNIT
from fahras.keyphrases.rarity import Statistics, corpus_shares, language_share
from fahras.keyphrases.selection import Place, Selector
from fahras.keyphrases.syntax import LONGEST, Syntax
from fahras.knowledge.arrays import Array
from fahras.knowledge.lexicon import term_label

FILE = "bayes.json"
INDEX_TERMS = 30
NEIGHBOURS = 2
BINS = 8


class Measures(NamedTuple):
    """An entry for each phrase."""

    tf_idf: Array
    distance: Array
    """The share of the text before its first occurrence."""


@dataclass(frozen=True, slots=True)
class Histogram:
    """How many keyphrases, and how many other candidates, fell in each bin of a measure."""

    edges: list[float]
    keyphrases: list[int]
    others: list[int]

    @classmethod
    def of(cls, values: Array, chosen: Array) -> Self:
        """The bins share the keyphrases equally, which puts the detail where they are."""
        edges = sorted({float(f"{edge:.4g}") for edge in np.quantile(values[chosen], np.arange(1, BINS) / BINS)})
        bins = np.searchsorted(edges, values, "right")
        keyphrases, others = (np.bincount(bins[side], minlength=len(edges) + 1).tolist() for side in (chosen, ~chosen))
        return cls(edges, keyphrases, others)

    def likelihoods(self, values: Array) -> Array:
        """Of each value (columns) for a keyphrase and for another candidate (rows), with add-one smoothing."""
        counts = np.array([self.keyphrases, self.others]) + 1
        table: Array = counts / counts.sum(axis=1, keepdims=True)
        return table[:, np.searchsorted(self.edges, values, "right")]


@dataclass(frozen=True, slots=True)
class NaiveBayes:
    tf_idf: Histogram
    distance: Histogram

    @classmethod
    def fit(cls, samples: Iterable[tuple[Measures, Array]]) -> Self:
        """Each sample is a document's candidates, and which of them people chose."""
        measures, chosen = zip(*samples, strict=True)
        columns = map(np.concatenate, zip(*measures, strict=True))
        return cls(*(Histogram.of(values, np.concatenate(chosen)) for values in columns))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**{name: Histogram(**own) for name, own in json.loads((folder / FILE).read_bytes()).items()})

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")

    def scores(self, measures: Measures) -> Array:
        """The paper's equations 3 to 5."""
        totals = np.array([[sum(self.tf_idf.keyphrases)], [sum(self.tf_idf.others)]])
        joint = totals * self.tf_idf.likelihoods(measures.tf_idf) * self.distance.likelihoods(measures.distance)
        scores: Array = joint[0] / joint.sum(axis=0)
        return scores

    def keyphrases(
        self, syntax: Syntax, found: Candidates, measures: Measures, names: KnownNames, top: int
    ) -> list[Keyphrase]:
        scores = self.scores(measures)
        order = np.lexsort((found.rows[found.heads], measures.distance, -measures.tf_idf, -scores))
        selector = Selector(syntax, found, (UNIT * np.log(scores)).astype(int).data, names.finder(syntax))
        return selector.select(0, zip(scores[order].tolist(), order.tolist(), strict=True), {}, top)


def measure(syntax: Syntax, statistics: Statistics | None = None) -> tuple[Candidates, Measures]:
    """Of a batch of one text."""
    words = syntax.readings[0].words
    shares = np.array([language_share(word.frequency) for word in words])
    if statistics is None:
        idf = -np.log2(shares)
    else:  # the first document is weighted by TF alone
        idf = -np.log2(corpus_shares(words, shares, statistics)) if statistics.documents else np.ones(len(words))
    content = np.array([*(bool(term_label(word)) for word in words), False])
    # Whether each word can follow the one before it in a phrase.
    linked = np.roll(content, 1) & content & (syntax.joints[:-LONGEST] < Joint.QUOTE)
    grown = [_grow(seed, linked) for seed in _seeds(words, content, idf)]

    keys = run_keys(syntax)
    allowed = np.isin(keys, [keys[stop - first - 1, first] for first, stop in grown]) & content
    for step in range(1, LONGEST):
        allowed[step:] &= np.append(linked[step:], np.zeros(step, bool))[: len(linked)]
    found = gather(syntax, allowed, np.zeros_like(allowed))

    firsts, rows = found.firsts[found.heads], found.rows[found.heads]
    # No more documents hold a phrase than hold its rarest word.
    rarest = np.max([idf[firsts + rows.clip(max=step)] for step in range(LONGEST)], axis=0)
    return found, Measures(found.counts / len(words) * rarest, firsts / len(words))


def priority(word: Word) -> int:
    """From 0, for the words most like a noun, to 3."""
    return 2 * (not word.base.startswith("ال")) + (not word.base.endswith(("ة", "ي", "ء")))


def _seeds(words: tuple[Word, ...], content: Array, idf: Array) -> list[int]:
    """For each of the heaviest roots, the places of its most noun-like words."""
    roots = defaultdict(list)
    for place in np.flatnonzero(content).tolist():
        roots[words[place].root or term_label(words[place])].append(place)
    rarity = idf.tolist()
    weights = Counter({root: len(own) * min(map(rarity.__getitem__, own)) for root, own in roots.items()})
    seeds = []
    for root, _ in weights.most_common(INDEX_TERMS):
        best = min(priority(words[place]) for place in roots[root])
        seeds += [place for place in roots[root] if priority(words[place]) == best]
    return seeds


def _grow(seed: int, linked: Array) -> Place:
    first, stop = seed, seed + 1
    while seed - first < NEIGHBOURS and linked[first]:
        first -= 1
    while stop - seed <= NEIGHBOURS and linked[stop]:
        stop += 1
    return first, stop
