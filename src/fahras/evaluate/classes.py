"""Classifiers against people's labels: precision, recall and F1 by class, and which classes are confused."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

import numpy as np

from fahras import parallel
from fahras.classes import methods as classifiers
from fahras.classes.examples import Examples, deal, label_key
from fahras.classes.model import ClassModel
from fahras.errors import FahrasError
from fahras.evaluate.report import TIME, Figure, Report, Result, Section
from fahras.formats.records import listed
from fahras.knowledge.arrays import Array
from fahras.knowledge.base import KnowledgeBase

CONFIDENCE_BINS = 10
_NO_AXES = ("", "")


@dataclass
class _Tally:
    """One method's answers over all the rounds."""

    gold: list[Array] = field(default_factory=list)
    chosen: list[Array] = field(default_factory=list)
    confidence: list[Array] = field(default_factory=list)
    training_seconds: list[float] = field(default_factory=list)
    seconds: float = 0

    def test(self, score: Callable[[Sequence[str]], Array], texts: Sequence[str], gold: Array, columns: Array) -> None:
        """`columns` are the classes that the scores stand for."""
        start = perf_counter()
        for batch in parallel.batches(texts, len, 2_000_000):
            scores = score(batch)
            self.chosen.append(columns[scores.argmax(axis=1)])
            self.confidence.append(scores.max(axis=1))
        self.seconds += perf_counter() - start
        self.gold.append(gold)


def evaluate_classes(
    examples: Examples,
    kb: KnowledgeBase,
    methods: Mapping[str, Mapping[str, Any]] | Collection[str] = (classifiers.DEFAULT,),
    *,
    test: Examples | None = None,
    folds: int = 5,
    per_class: int | None = None,
    repeats: int = 1,
    seed: int = 0,
    meter: parallel.Meter = parallel.unmetered,
) -> Report:
    """Train each method, with its options, and measure it on `test` or else by cross-validation.

    `per_class` trains on a sample. Each of the `repeats` draws new samples and folds. All answers are pooled.
    """
    if folds < 2 or repeats < 1 or (per_class is not None and per_class < 1):
        raise ValueError("folds must be at least 2, and repeats and per_class at least 1.")
    examples.check_learnable()
    given = methods if isinstance(methods, Mapping) else {method: {} for method in methods}
    options = {method: classifiers.options_for(method, own) for method, own in given.items()}
    classes = examples.classes
    if test:
        classes, test = _in_terms_of(classes, test)
    elif len(set(examples.texts)) < folds:
        raise FahrasError(
            f"{examples.source}: there are too few texts for {folds} folds. Give fewer --folds, or --test."
        )
    tallies = {method: _Tally() for method in options}
    advance = meter("Training and testing", len(options) * repeats * (1 if test else folds))
    for draw in range(seed, seed + repeats):
        for part, (training, testing) in enumerate([(examples, test)] if test else _folds(examples, folds, draw)):
            if per_class:
                training = training.sample(per_class, draw * folds + part if not test else draw)
            present, labels = np.unique(training.labels, return_inverse=True)
            if len(present) < 2:
                raise FahrasError(f"{examples.source}: a fold leaves only one class to train on. Add examples.")
            for method, tally in tallies.items():
                start = perf_counter()
                classifier = classifiers.fit(training.texts, labels, len(present), method, kb, options[method])
                tally.training_seconds.append(perf_counter() - start)
                tally.test(classifier.scores, testing.texts, testing.labels, present)
                advance(1)
    title = f"Tested on {test.source}" if test else f"Cross-validated in {folds} folds"
    title += f", trained on up to {per_class:,} texts a class" if per_class else ""
    return _report(tallies, classes, title + (f", {repeats} times" if repeats > 1 else ""))


def evaluate_class_models(test: Examples, models: Mapping[str, ClassModel]) -> Report:
    """Measure stored models on texts that they were not trained on."""
    labels = {label_key(label): label for model in models.values() for label in model.labels}
    classes, test = _in_terms_of(list(labels.values()), test)
    numbers = {key: number for number, key in enumerate(labels)}
    tallies = {name: _Tally() for name in models}
    for name, model in models.items():
        columns = np.array([numbers[label_key(label)] for label in model.labels])
        tallies[name].test(model.classifier.scores, test.texts, test.labels, columns)
    return _report(tallies, classes, f"Tested on {test.source}")


def calibration_error(confidence: Array, right: Array) -> float:
    """How far the best score is from the share of right answers among texts that score about the same."""
    bins = np.minimum((confidence * CONFIDENCE_BINS).astype(int), CONFIDENCE_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def _folds(examples: Examples, folds: int, seed: int) -> Iterator[tuple[Examples, Examples]]:
    dealt = deal(examples.texts, examples.labels, folds, seed)
    for fold in range(folds):
        yield examples.take(np.flatnonzero(dealt != fold)), examples.take(np.flatnonzero(dealt == fold))


def _in_terms_of(classes: Sequence[str], test: Examples) -> tuple[list[str], Examples]:
    """The classes, then those that only the test has; and the test, numbered so."""
    names = {label_key(name): name for name in classes}
    if names.keys().isdisjoint(map(label_key, test.classes)):
        raise FahrasError(
            f"{test.source}: its labels ({listed(test.classes)}) are not those that were learnt ({listed(classes)}). "
            "Check the file and --label-column."
        )
    for name in test.classes:
        names.setdefault(label_key(name), name)
    numbers = {key: number for number, key in enumerate(names)}
    renumbered = np.array([numbers[label_key(name)] for name in test.classes])
    return list(names.values()), replace(test, labels=renumbered[test.labels], classes=list(names.values()))


def _report(tallies: Mapping[str, _Tally], classes: Sequence[str], title: str) -> Report:
    overall, by_class = [], []
    for method, tally in tallies.items():
        gold, chosen, confidence = map(np.concatenate, (tally.gold, tally.chosen, tally.confidence))
        confusion = np.bincount(gold * len(classes) + chosen, minlength=len(classes) ** 2).reshape(len(classes), -1)
        rows = [_class_figures(confusion, number) for number in range(len(classes))]
        by_class.append(
            [
                Result(method, name, figures, {"confusion": counts})
                for name, figures, counts in zip(classes, rows, confusion.tolist(), strict=True)
            ]
        )
        tested = [figures for figures in rows if figures["texts"]]
        figures: dict[str, Figure] = {"texts": len(gold), "accuracy": float(np.mean(gold == chosen))}
        figures |= {name: float(np.mean([own[name] or 0 for own in tested])) for name in ("precision", "recall", "f1")}
        figures["calibration error"] = calibration_error(confidence, gold == chosen)
        figures["s/training"] = float(np.mean(tally.training_seconds)) if tally.training_seconds else None
        overall.append(Result(method, None, figures | {TIME: 1000 * tally.seconds / len(gold)}))
    results = [result for same_class in zip(*by_class, strict=True) for result in same_class]
    return Report(
        [
            Section("overall", f"{title} (precision, recall and F1 are means over the classes)", _NO_AXES, overall),
            Section("classes", "By class", _NO_AXES, results, "class"),
        ]
    )


def _class_figures(confusion: Array, number: int) -> dict[str, Figure]:
    right, texts, chosen = (
        int(cells.sum()) for cells in (confusion[number, number], confusion[number], confusion[:, number])
    )
    return {
        "texts": texts,
        "precision": right / chosen if chosen else None,
        "recall": right / texts if texts else None,
        "f1": 2 * right / (texts + chosen) if texts + chosen else None,
    }
