"""Two linear views of the same features: support-vector machines and naive Bayes, each class against the rest."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fahras.classes.linear.design import Design
from fahras.classes.linear.solver import solve
from fahras.knowledge.arrays import Array

COST = 1.0
STEPS = 15
TRIAL_STEPS = 10
"""Margins that serve only to mix the views may be rougher."""
SHORT_TEXT = 8
EVENNESS = 0.5
"""A text's cost falls with this power of its class's size."""
SHARPNESS = 0.7
"""The power of a feature's naive Bayes log ratio that scales it, in short texts."""
SMOOTHING = 0.5
BAYES_SMOOTHING = 0.6
"""In occurrences of a word."""
INTERCEPT = 0.02


def boldness_for(mean_words: float) -> float:
    """1 for headlines and about 4 for articles, which have less noise, and so get a higher cost and more steps."""
    return float(np.clip(mean_words / SHORT_TEXT, 1, 40) ** 0.4)


class Views(NamedTuple):
    """A column for each class. The first two have a row for each feature."""

    machine: Array
    bayes: Array
    biases: Array
    margins: Array
    """Texts × classes × the two views."""


@dataclass(frozen=True, slots=True)
class Problem:
    design: Design
    labels: Array
    boldness: float

    def learn(self, classes: Array, used: Array, shown: Array) -> Views:
        """From the texts that `used` marks. The margins are those of the texts that `shown` marks."""
        members = self.labels[:, None] == classes
        marked = np.column_stack([members & used[:, None], used]).astype(np.float32)
        counts = self.design.counts(marked)
        # A feature that was kept only thanks to held-out texts would flatter their margins.
        seen = (counts[:, -1] >= self.design.floors).astype(np.float32)
        energies, bayes = self._energies(counts, seen), self._bayes(marked, seen)

        def weights_of(coefficients: Array) -> Array:
            weights = self.design.transposed(coefficients)
            weights *= energies
            return weights

        sizes = np.bincount(self.labels)[self.labels] ** -EVENNESS
        coefficients, margins = solve(
            lambda columns: self.design.times(weights_of(columns)) + INTERCEPT * columns.sum(axis=0),
            np.where(members, 1, -1).astype(np.float32),
            (COST * self.boldness * used * sizes / sizes.mean()).astype(np.float32)[:, None],
            round((STEPS if used.all() else TRIAL_STEPS) * self.boldness**0.4),
        )
        both = np.dstack([margins, self.design.times(bayes)])[shown]
        return Views(weights_of(coefficients), bayes, INTERCEPT * coefficients.sum(axis=0), both)

    def _energies(self, counts: Array, seen: Array) -> Array:
        """Wang and Manning's scaling by naive Bayes ratios, softened. An average text keeps unit length."""
        inside = counts[:, :-1] + SMOOTHING
        outside = counts[:, -1:] + 2 * SMOOTHING - inside
        ratios = np.log(inside / outside * ((seen @ outside + 1) / (seen @ inside + 1)))
        sharpness = SHARPNESS / self.boldness**0.3
        energies: Array = (np.abs(ratios) + 1e-3) ** (2 * sharpness) * (self.design.energies * seen)[:, None]
        energies /= self.design.squares @ energies + 1e-20
        return energies

    def _bayes(self, marked: Array, seen: Array) -> Array:
        """How much commoner each feature is in the class than in all the texts. It is smoothed alike for any size."""
        sums, scales = self.design.transposed(marked), np.sqrt(self.design.energies) * seen
        totals = scales @ sums + 1e-9
        smoothing = BAYES_SMOOTHING * float(self.design.bags.data.mean())
        ratios = (sums[:, :-1] * (totals[-1] / totals[:-1]) + smoothing) / (sums[:, -1:] + smoothing)
        weights: Array = np.log(ratios) * scales[:, None]
        return weights
