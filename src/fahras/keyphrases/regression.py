"""Fitting the default ranker's weights."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fahras.keyphrases.candidates import Candidates
from fahras.keyphrases.features import Cells, Description, Table, tables
from fahras.keyphrases.names import KnownNames
from fahras.keyphrases.syntax import Syntax
from fahras.knowledge.arrays import Array
from fahras.weights import Weights, sigmoid

KEPT_WRONG = 150
"""About how many of a document's wrong candidates are kept for training."""


class Sample(NamedTuple):
    """Some of a document's candidates. Each stands for `weights` of its like."""

    names: tuple[str, ...]
    features: Array
    chosen: Array
    weights: Array


def sample(
    syntax: Syntax,
    found: Candidates,
    description: Description,
    names: KnownNames,
    chosen: Array,
    kept: int = KEPT_WRONG,
) -> Sample:
    """Of a batch of one text: every chosen phrase, and a seeded draw of the others that favours the frequent ones."""
    look_up, size, frequent = names.finder(syntax), len(chosen), found.counts**1.5
    chances = np.where(chosen, 1, np.minimum(kept * frequent / frequent.sum() + kept / size, 2) / 2)
    order = np.lexsort((description.rows, description.firsts))  # places do not differ from run to run
    drawn = order[np.random.default_rng(size).random(size) < chances[order]]
    runs = zip(description.firsts[drawn].tolist(), description.rows[drawn].tolist(), strict=True)
    kinds = np.array([look_up(first, first + row + 1)[0] for first, row in runs], int)
    columns = columns_of(found, description, drawn, kinds)
    del columns["fused"]
    return Sample(tuple(columns), np.array(list(columns.values()), np.float32).T, chosen[drawn], 1 / chances[drawn])


def columns_of(found: Candidates, description: Description, phrases: Array, kinds: Array) -> Table:
    """Each feature's value for these phrases, which are these kinds of name."""
    own, counts = tables(), found.counts[phrases]
    columns: Table = {}
    heads = counts.cumsum() - counts
    occurrences = (found.heads[phrases] - heads).repeat(counts) + np.arange(counts.sum())
    for table, cells in zip(own.of_occurrences, description.of_occurrences, strict=True):
        values = _values(table, tuple(axis[occurrences] for axis in cells))
        columns |= dict(zip(table, np.add.reduceat(values, heads, axis=1) / counts, strict=True))
    for table, cells in zip(own.of_phrases, description.of_phrases, strict=True):
        columns |= dict(zip(table, _values(table, tuple(axis[phrases] for axis in cells)), strict=True))
    return columns | dict(zip(own.of_names, _values(own.of_names, (description.sizes[phrases], kinds)), strict=True))


def _values(table: Table, cells: Cells) -> Array:
    """A row for each feature. Clipping takes the only value along an axis on which a feature does not depend."""
    shapes = {values.shape for values in table.values()}
    flat = {shape: np.ravel_multi_index(cells, shape, mode="clip") for shape in shapes}
    return np.array([values.take(flat[values.shape]) for values in table.values()], np.float32)


def fit(samples: Iterable[Sample], start: Weights, penalty: float) -> Weights:
    """The penalty holds each weight near its start, so that a few documents adjust a model without wrecking it."""
    from scipy.optimize import minimize

    names, *parts = zip(*samples, strict=True)
    features, chosen, weights = map(np.concatenate, parts)
    origin = np.array([start.get(name, 0.0) for name in names[0]])
    blocks = [slice(row, row + 20_000) for row in range(0, len(chosen), 20_000)]

    def loss(fitted: Array) -> tuple[float, Array]:
        drift = fitted - origin
        value, gradient = 0.5 * penalty * drift @ drift, penalty * drift
        for rows in blocks:
            block = features[rows].astype(float)
            logits = block @ fitted
            value += weights[rows] @ (np.logaddexp(0, logits) - chosen[rows] * logits)
            gradient += (weights[rows] * (sigmoid(logits) - chosen[rows])) @ block
        return value, gradient

    def curvature(fitted: Array) -> Array:
        total = penalty * np.eye(len(fitted))
        for rows in blocks:
            chances = sigmoid(features[rows] @ fitted)
            scaled = features[rows] * np.sqrt(weights[rows] * chances * (1 - chances))[:, None]
            total += scaled.T @ scaled
        return total

    best = minimize(loss, origin, jac=True, hess=curvature, method="trust-exact", options={"gtol": 1e-2})
    return Weights(zip(names[0], best.x.tolist(), strict=True))
