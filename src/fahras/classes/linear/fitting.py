"""Training the linear model: each class against the rest, on features scaled by how well they tell that class."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fahras import parallel
from fahras.classes.examples import deal
from fahras.classes.linear import background, features
from fahras.classes.linear.background import Background
from fahras.classes.linear.calibration import calibrate
from fahras.classes.linear.classifier import LinearClassifier
from fahras.classes.linear.design import Design, Part, design_of
from fahras.classes.linear.solver import solve
from fahras.classes.linear.words import Texts, read_texts
from fahras.classes.methods import LinearOptions
from fahras.errors import FahrasError
from fahras.knowledge.arrays import Array, distinct
from fahras.knowledge.base import KnowledgeBase

COST = 1.0
STEPS = 25
HELD_OUT_STEPS = 15
SHARPNESS = 0.7
"""The power of a feature's naive Bayes log ratio that scales it."""
SMOOTHING = 0.5
EVENNESS = 0.0
INTERCEPT = 0.02
TOPIC_SHARE = 0.3
SYNONYM_SHARE = 0.0
LATENT_SHARE = 0.0
FOLDS = 5
ENOUGH_HELD_OUT = 2_000
_FEWEST_FOR_ACCURACY = 50
_CLASSES_AT_ONCE = 16
_WORTH_WORKERS = 20_000_000
_BATCH_CHARACTERS = 2_000_000
_BATCH_WORDS = 20_000


class _Latent(NamedTuple):
    background: Background
    vectors: Array
    """Of the texts."""
    scale: float


class _Fit(NamedTuple):
    weights: Array
    latent_weights: Array
    biases: Array


def fit_linear(
    texts: Sequence[str], labels: Array, class_count: int, kb: KnowledgeBase, options: LinearOptions
) -> LinearClassifier:
    read, terms, stops = _read(texts, options.workers)
    return fit_read(read, terms, stops, labels, deal(texts, labels, FOLDS), class_count, kb, options)


def fit_read(
    read: Texts,
    terms: Array,
    stops: Array,
    labels: Array,
    folds: Array,
    class_count: int,
    kb: KnowledgeBase,
    options: LinearOptions,
) -> LinearClassifier:
    parts = [Part(background.topics(), TOPIC_SHARE)]
    if SYNONYM_SHARE:
        parts.append(Part(background.synonyms(), SYNONYM_SHARE))
    design = design_of(read, terms, stops, parts, class_count)
    latent = _latent(read, terms, kb) if LATENT_SHARE else None
    problem = _Problem(design, latent.vectors if latent else np.zeros((len(read), 0), np.float32), labels, class_count)
    held = _held_out(labels, folds)
    blocks = np.array_split(np.arange(class_count), -(-class_count // _CLASSES_AT_ONCE))
    with ThreadPoolExecutor(options.workers) as threads:  # sparse products release the interpreter's lock
        fits = [threads.submit(problem.fit, block) for block in blocks]
        trials = [[threads.submit(problem.margins, block, rows) for block in blocks] for rows in held]
        fit = _Fit(*(np.concatenate(own, axis=-1) for own in zip(*(job.result() for job in fits), strict=True)))
        margins = [np.hstack([job.result() for job in trial]) for trial in trials]
    scale, biases, accuracy = _calibrated(
        margins, [labels[rows] for rows in held], labels, class_count, options.balanced
    )

    known = [(part.background, None) for part in parts]
    codes, weights = _folded(design, fit, [part.background for part in parts], latent)
    words, firsts = np.unique(features.coded(read.words.strings), return_index=True)
    weights *= scale
    return LinearClassifier(words, terms[firsts], stops[firsts], codes, weights, scale * fit.biases + biases, accuracy)


@dataclass(frozen=True, slots=True)
class _Problem:
    design: Design
    vectors: Array
    labels: Array
    class_count: int

    def fit(self, classes: Array) -> _Fit:
        energies, coefficients, _ = self._solved(classes, np.ones(len(self.labels), bool), STEPS)
        weights = energies * self.design.transposed(coefficients)
        return _Fit(weights, self.vectors.T @ coefficients, INTERCEPT * coefficients.sum(axis=0))

    def margins(self, classes: Array, held: Array) -> Array:
        """Of these texts, by machines that were trained on the others."""
        margins: Array = self._solved(classes, ~held, HELD_OUT_STEPS)[2][held]
        return margins

    def _solved(self, classes: Array, used: Array, steps: int) -> tuple[Array, Array, Array]:
        members = self.labels[:, None] == classes
        energies = self._energies(members & used[:, None], used)

        def kernel(columns: Array) -> Array:
            weights = self.design.transposed(columns)
            weights *= energies
            product: Array = self.design.times(weights) + INTERCEPT * columns.sum(axis=0)
            return product + self.vectors @ (self.vectors.T @ columns) if self.vectors.size else product

        sizes = np.bincount(self.labels)[self.labels] ** -EVENNESS
        costs = (COST * used * sizes / sizes.mean()).astype(np.float32)[:, None]
        return energies, *solve(kernel, np.where(members, 1, -1).astype(np.float32), costs, steps)

    def _energies(self, members: Array, used: Array) -> Array:
        """Wang and Manning's scaling by naive Bayes ratios, softened. An average text keeps unit length."""
        counts = self.design.counts(np.column_stack([members, used]).astype(np.float32))
        inside = counts[:, :-1] + SMOOTHING
        outside = counts[:, -1:] + 2 * SMOOTHING - inside
        seen = (counts[:, -1] > 0).astype(np.float32)
        ratios = np.log(inside / outside * ((seen @ outside + 1) / (seen @ inside + 1)))
        energies: Array = (np.abs(ratios) + 1e-3) ** (2 * SHARPNESS) * (self.design.energies * seen)[:, None]
        energies /= self.design.frequencies @ energies + 1e-20
        return energies


def _read(texts: Sequence[str], workers: int) -> tuple[Texts, Array, Array]:
    with parallel.processes(workers if sum(map(len, texts)) > _WORTH_WORKERS else 1) as mapper:
        read = Texts.join(list(mapper(read_texts, parallel.batches(texts, len, _BATCH_CHARACTERS))))
        if not read.words.strings:
            raise FahrasError("The examples have no words. Name the column of their texts with --text-column.")
        analysed = mapper(features.analysed, parallel.batches(read.words.strings, lambda _: 0, _BATCH_WORDS))
        terms, stops = map(np.concatenate, zip(*analysed, strict=True))
    return read, terms, stops


def _latent(read: Texts, terms: Array, kb: KnowledgeBase) -> _Latent:
    from scipy.sparse import csr_array

    from fahras.classes.linear.bags import bags_of

    known, bags = background.latent(kb), bags_of(read)
    vectors = (
        csr_array((bags.values, (bags.texts, bags.words)), (len(read), len(terms)))
        @ known.rows_of(terms)
        @ known.values
    )
    scale = LATENT_SHARE / np.sqrt(vectors.var(axis=0).sum() + 1e-12)
    return _Latent(known, vectors * scale, scale)


def _held_out(labels: Array, folds: Array) -> list[Array]:
    """As few folds as calibration needs. A class's only texts are never held out."""
    held: list[Array] = []
    for fold in range(FOLDS):
        rows = folds == fold
        rows &= np.bincount(labels, ~rows)[labels] > 0
        if rows.any() and sum(map(np.count_nonzero, held)) < ENOUGH_HELD_OUT:
            held.append(rows)
    return held


def _calibrated(
    margins: list[Array], truths: list[Array], labels: Array, class_count: int, balanced: bool
) -> tuple[float, Array, float | None]:
    held, truth = np.concatenate([np.zeros((0, class_count)), *margins]), np.concatenate([labels[:0], *truths])
    importance = len(labels) / class_count / np.bincount(labels)[truth] if balanced else np.ones(len(truth))
    scale, biases = calibrate(held, truth, importance)
    right = (scale * held + biases).argmax(axis=1) == truth
    return scale, biases, float(right.mean()) if len(right) >= _FEWEST_FOR_ACCURACY else None


def _folded(design: Design, fit: _Fit, topics: Sequence[Background], latent: _Latent | None) -> tuple[Array, Array]:
    """One table of codes and weights, in which the terms have taken in what their backgrounds weigh."""
    ends = np.cumsum([len(design.word_codes), *(known.values.shape[1] for known in topics)])
    of_words, *of_topics, of_texts = np.split(fit.weights, ends)
    added = list(zip(topics, of_topics, strict=True))
    if latent:
        added.append((latent.background, fit.latent_weights * latent.scale))
    codes = distinct(np.concatenate([design.word_codes, design.text_codes, *(known.terms for known, _ in added)]))
    weights = np.zeros((len(codes), fit.weights.shape[1]), np.float32)
    weights[codes.searchsorted(design.word_codes)] = of_words
    weights[codes.searchsorted(design.text_codes)] = of_texts
    for known, own in added:
        terms = distinct(known.terms)
        weights[codes.searchsorted(terms)] += known.rows_of(terms) @ (known.values @ own)
    return codes, weights
