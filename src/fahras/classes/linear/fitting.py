"""Training the linear model: several views are learnt, mixed as held-out texts advise, and folded into one table."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from math import ceil

import numpy as np

from fahras import parallel
from fahras.classes.examples import deal
from fahras.classes.linear import background, features
from fahras.classes.linear.background import Background
from fahras.classes.linear.calibration import calibrate
from fahras.classes.linear.centres import Centres
from fahras.classes.linear.classifier import LinearClassifier
from fahras.classes.linear.design import Design, Part, design_of, used_words
from fahras.classes.linear.views import Problem, Views, boldness_for
from fahras.classes.linear.words import Texts, read_texts
from fahras.classes.methods import LinearOptions
from fahras.collector import collector_paused
from fahras.errors import FahrasError
from fahras.knowledge.arrays import Array, distinct
from fahras.knowledge.base import KnowledgeBase

CATEGORY_SHARE = 0.3
SUBJECT_SHARE = 0.4
FEW_EXAMPLES = 500
"""The latent space adds nothing once the middle class has more."""
# Of the machines, naive Bayes, the latent centres, and the log of each class's size.
USUAL_MIX = np.array([3.0, 1.5, 1.0, 0.5])
FIRMNESS = np.array([0.5, 1.0, 2.0, 10.0])
LEAST_MIX = np.array([0.01, 0, 0, -np.inf])
"""Labels that the texts say nothing about must not turn the model upside down."""
USUAL_SPREAD = 0.6
"""Of the machines' margins. The two views that have no unit of their own are brought to it."""
FOLDS = 5
HELD_OUT = 2_000
"""So many texts are enough to calibrate on. A fold holds at most twice as many."""
WORTH_WORKERS = 20_000_000
BATCH_CHARACTERS = 2_000_000
_BATCH_WORDS = 20_000
_FEWEST_FOR_ACCURACY = 50
_CLASSES_AT_ONCE = 16


@collector_paused()
def fit_linear(
    texts: Sequence[str], labels: Array, class_count: int, kb: KnowledgeBase, options: LinearOptions
) -> LinearClassifier:
    read, known, terms, stops = _read(texts, options.workers)
    sizes = np.maximum(np.bincount(labels, minlength=class_count), 0.5)
    priors = np.log(sizes) - np.log(sizes).mean()
    few, boldness = np.median(sizes) <= FEW_EXAMPLES, boldness_for(len(read.words.rows.values) / len(read))
    trust = 1 if few else 1 / boldness  # many long texts say more than any background
    parts = [Part(background.categories(), trust * CATEGORY_SHARE), Part(background.subjects(), trust * SUBJECT_SHARE)]
    design = design_of(read, terms, stops, parts, class_count)
    latent = background.latent(kb) if few else background.nothing()
    centres = Centres.of(design.bags, terms[design.words], latent, labels, class_count)

    everything, sample = np.ones(len(labels), bool), np.arange(len(labels)) % ceil(len(labels) / HELD_OUT) == 0
    held = _held_out(texts, labels)
    final, trials = _learn(Problem(design, labels, boldness), class_count, sample, held, options.workers)

    def all_views(margins: Array, rows: Array, used: Array) -> Array:
        near = centres.vectors[rows] @ centres.weights(used)
        return np.dstack([margins, near, np.broadcast_to(priors, near.shape)])

    fitted = all_views(final.margins, sample, everything)
    tried = np.concatenate([fitted[:0], *map(all_views, trials, held, [~rows for rows in held])])
    truth = np.concatenate([labels[:0], *(labels[rows] for rows in held)])
    mix = _mix(fitted, tried, truth) - [0, 0, 0, options.balanced]
    accuracy = float(np.mean((tried @ mix).argmax(axis=1) == truth)) if len(truth) >= _FEWEST_FOR_ACCURACY else None

    machine, bayes, near, prior = mix.tolist()
    directions = near * centres.weights(everything)
    codes, weights = _folded(design, machine * final.machine + bayes * final.bayes, parts, (latent, directions))
    biases = machine * final.biases + prior * priors - centres.mean @ directions
    words, firsts = np.unique(features.coded(read.words.strings)[known], return_index=True)
    return LinearClassifier(words, terms[known[firsts]], stops[known[firsts]], codes, weights, biases, accuracy)


def _read(texts: Sequence[str], workers: int) -> tuple[Texts, Array, Array, Array]:
    """The texts, the distinct words that training uses, and each one's term and whether it is a stop word."""
    with parallel.processes(workers if sum(map(len, texts)) > WORTH_WORKERS else 1) as mapper:
        read = Texts.join(list(mapper(read_texts, parallel.batches(texts, len, BATCH_CHARACTERS))))
        if not read.words.strings:
            raise FahrasError("The examples have no words. Name the column of their texts with --text-column.")
        used, spellings = used_words(read), read.words.strings
        batches = parallel.batches((spellings[word] for word in used.tolist()), lambda _: 0, _BATCH_WORDS)
        terms, stops = np.zeros(len(spellings), np.uint64), np.zeros(len(spellings), bool)
        terms[used], stops[used] = map(np.concatenate, zip(*mapper(features.analysed, batches), strict=True))
    return read, used, terms, stops


def _held_out(texts: Sequence[str], labels: Array) -> list[Array]:
    """As few folds as calibration needs. A class's only texts are never held out."""
    count = max(FOLDS, ceil(len(texts) / (2 * HELD_OUT)))
    folds = deal(texts, labels, count)
    held: list[Array] = []
    for fold in range(count):
        rows = folds == fold
        rows &= np.bincount(labels, ~rows)[labels] > 0
        if rows.any():
            held.append(rows)
        if sum(map(np.count_nonzero, held)) >= HELD_OUT:
            break
    return held


def _learn(
    problem: Problem, class_count: int, sample: Array, held: list[Array], workers: int
) -> tuple[Views, list[Array]]:
    """The views from all the texts, and the margins of each held-out part by the views from the others."""
    blocks = np.array_split(np.arange(class_count), ceil(class_count / _CLASSES_AT_ONCE))

    def margins(classes: Array, rows: Array) -> Array:
        return problem.learn(classes, ~rows, rows).margins

    threads = ThreadPoolExecutor(workers)  # sparse products release the interpreter's lock
    try:
        finals = threads.map(problem.learn, blocks, repeat(np.ones_like(sample)), repeat(sample))
        trials = [threads.map(margins, blocks, repeat(rows)) for rows in held]
        return Views(*map(np.hstack, zip(*finals, strict=True))), [np.hstack(list(trial)) for trial in trials]
    finally:
        threads.shutdown(cancel_futures=True)


def _mix(fitted: Array, tried: Array, truth: Array) -> Array:
    """Each view's weight, given the views of some training texts and of the held-out ones."""
    units, spreads = np.ones(len(USUAL_MIX)), fitted[:, :, 1:3].std(axis=1).mean(axis=0)
    units[1:3] = np.where(spreads > 1e-6, USUAL_SPREAD / np.maximum(spreads, 1e-6), 0)
    mix: Array = np.maximum(calibrate(tried * units, truth, USUAL_MIX, FIRMNESS), LEAST_MIX) * units
    return mix


def _folded(
    design: Design, weights: Array, parts: Sequence[Part], latent: tuple[Background, Array]
) -> tuple[Array, Array]:
    """One table of codes and weights, in which the terms have taken in what their backgrounds weigh."""
    ends = np.cumsum([len(design.word_codes), *(part.background.values.shape[1] for part in parts)])
    of_words, *of_parts, of_texts = np.split(weights, ends)
    added = [*zip((part.background for part in parts), of_parts, strict=True), latent]
    codes = distinct(np.concatenate([design.word_codes, design.text_codes, *(known.terms for known, _ in added)]))
    table = np.zeros((len(codes), weights.shape[1]), np.float32)
    table[codes.searchsorted(design.word_codes)] = of_words
    table[codes.searchsorted(design.text_codes)] = of_texts
    for known, own in added:
        table[codes.searchsorted(known.terms)] += known.values @ own
    return codes, table
