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
from fahras.classes.linear.views import Problem, Views
from fahras.classes.linear.centres import Centres
from itertools import repeat
from fahras.classes.linear.words import Texts, read_texts
from fahras.classes.methods import LinearOptions
from fahras.errors import FahrasError
from fahras.knowledge.arrays import Array, distinct
from fahras.knowledge.base import KnowledgeBase

TOPIC_SHARE = 0.3
FIELD_SHARE = 0.0
SYNONYM_SHARE = 0.0
LATENT = False
USUAL_MIX = (1.5, 1.0, 1.0, 0.5)
"""The weights of the machines, of naive Bayes, of the latent centres and of the classes' log frequencies."""
FIRMNESS = (1.0, 2.0, 2.0, 10.0)
FOLDS = 5
ENOUGH_HELD_OUT = 2_000
_FEWEST_FOR_ACCURACY = 50
_CLASSES_AT_ONCE = 16
_WORTH_WORKERS = 20_000_000
_BATCH_CHARACTERS = 2_000_000
_BATCH_WORDS = 20_000


def fit_linear(
    texts: Sequence[str], labels: Array, class_count: int, kb: KnowledgeBase, options: LinearOptions
) -> LinearClassifier:
    read, terms, stops = _read(texts, options.workers)
    return fit_read(read, terms, stops, labels, deal(texts, labels, FOLDS), class_count, kb, options)


def fit_read(
    read: Texts, terms: Array, stops: Array, labels: Array, folds: Array, class_count: int, kb: KnowledgeBase, options: LinearOptions
) -> LinearClassifier:
    parts = [Part(background.topics(), TOPIC_SHARE)]
    if SYNONYM_SHARE:
        parts.append(Part(background.synonyms(), SYNONYM_SHARE))
    if FIELD_SHARE:
        parts.append(Part(background.fields(), FIELD_SHARE))
    design = design_of(read, terms, stops, parts, class_count)
    held = _held_out(labels, folds)
    final, trials = _learn(Problem(design, labels), class_count, held, options.workers)
    centres = Centres.of(read, terms, labels, class_count, kb) if LATENT else None
    priors = np.log(np.maximum(np.bincount(labels, minlength=class_count), 0.5))
    priors -= priors.mean()

    def views(margins: Array, rows: Array, used: Array) -> Array:
        latent = centres.vectors[rows] @ centres.weights(used) if centres else np.zeros(margins.shape[:2])
        return np.dstack([margins, latent, np.broadcast_to(priors, latent.shape)])

    everything = np.ones(len(labels), bool)
    tried = np.concatenate([views(final.margins[:0], ~everything, everything), *(views(margins, rows, ~rows) for margins, rows in zip(trials, held, strict=True))])
    truth = np.concatenate([labels[:0], *(labels[rows] for rows in held)])
    # Naive Bayes and the centres have no unit of their own.
    units = np.ones(len(USUAL_MIX))
    units[1:3] = 0.6 / (views(final.margins, everything, everything)[:, :, 1:3].std(axis=1).mean(axis=0) + 1e-9)
    mix = np.maximum(calibrate(tried * units, truth, np.array(USUAL_MIX), np.array(FIRMNESS)), (0.01, 0, 0, -9)) 
    global LAST; LAST = mix
    mix = mix * units
    mix[3] -= options.balanced
    accuracy = float(np.mean((tried @ mix).argmax(axis=1) == truth)) if len(truth) >= _FEWEST_FOR_ACCURACY else None

    machine, bayes, latent, prior = mix.tolist()
    added = [(centres.background, latent * centres.weights(everything))] if centres else []
    codes, weights = _folded(design, machine * final.machine + bayes * final.bayes, parts, added)
    words, firsts = np.unique(features.coded(read.words.strings), return_index=True)
    biases = machine * final.biases + prior * priors
    if centres:
        biases = biases - latent * centres.mean @ centres.weights(everything)
    return LinearClassifier(words, terms[firsts], stops[firsts], codes, weights, biases, accuracy)


def _learn(problem: Problem, class_count: int, held: list[Array], workers: int) -> tuple[Views, list[Array]]:
    """The views from all the texts, and the margins of each held-out part by the views from the others."""
    blocks = np.array_split(np.arange(class_count), -(-class_count // _CLASSES_AT_ONCE))

    def margins(classes: Array, rows: Array) -> Array:
        found: Array = problem.learn(classes, ~rows).margins[rows]
        return found

    with ThreadPoolExecutor(workers) as threads:  # sparse products release the interpreter's lock
        finals = threads.map(problem.learn, blocks, repeat(np.ones(len(problem.labels), bool)))
        trials = [threads.map(margins, blocks, repeat(rows)) for rows in held]
        return Views(*map(np.hstack, zip(*finals, strict=True))), [np.hstack(list(trial)) for trial in trials]


def _read(texts: Sequence[str], workers: int) -> tuple[Texts, Array, Array]:
    with parallel.processes(workers if sum(map(len, texts)) > _WORTH_WORKERS else 1) as mapper:
        read = Texts.join(list(mapper(read_texts, parallel.batches(texts, len, _BATCH_CHARACTERS))))
        if not read.words.strings:
            raise FahrasError("The examples have no words. Name the column of their texts with --text-column.")
        analysed = mapper(features.analysed, parallel.batches(read.words.strings, lambda _: 0, _BATCH_WORDS))
        terms, stops = map(np.concatenate, zip(*analysed, strict=True))
    return read, terms, stops


def _held_out(labels: Array, folds: Array) -> list[Array]:
    """As few folds as calibration needs. A class's only texts are never held out."""
    held: list[Array] = []
    for fold in range(FOLDS):
        rows = folds == fold
        rows &= np.bincount(labels, ~rows)[labels] > 0
        if rows.any() and sum(map(np.count_nonzero, held)) < ENOUGH_HELD_OUT:
            held.append(rows)
    return held


def _folded(
    design: Design, weights: Array, topics: Sequence[Part], others: Sequence[tuple[Background, Array]]
) -> tuple[Array, Array]:
    """One table of codes and weights, in which the terms have taken in what their backgrounds weigh."""
    ends = np.cumsum([len(design.word_codes), *(part.background.values.shape[1] for part in topics)])
    of_words, *of_topics, of_texts = np.split(weights, ends)
    added = [*zip((part.background for part in topics), of_topics, strict=True), *others]
    codes = distinct(np.concatenate([design.word_codes, design.text_codes, *(known.terms for known, _ in added)]))
    table = np.zeros((len(codes), weights.shape[1]), np.float32)
    table[codes.searchsorted(design.word_codes)] = of_words
    table[codes.searchsorted(design.text_codes)] = of_texts
    for known, own in added:
        terms = distinct(known.terms)
        table[codes.searchsorted(terms)] += known.rows_of(terms) @ (known.values @ own)
    return codes, table
