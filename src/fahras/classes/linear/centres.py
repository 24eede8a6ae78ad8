"""A view for few examples: each class's centre in a base's latent space, where related terms lie together."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from fahras.classes.linear.background import Background, latent
from fahras.classes.linear.bags import bags_of
from fahras.classes.linear.words import Texts
from fahras.knowledge.arrays import Array
from fahras.knowledge.base import KnowledgeBase

SHRINKAGE = 5.0
"""How many times the mean variance is added to each direction's."""


@dataclass(frozen=True, slots=True)
class Centres:
    background: Background
    vectors: Array
    """The texts', less their mean."""
    mean: Array
    members: Array

    @classmethod
    def of(cls, texts: Texts, terms: Array, labels: Array, class_count: int, kb: KnowledgeBase) -> Self:
        known, bags = latent(kb), bags_of(texts)
        words = csr_array((bags.values, (bags.texts, bags.words)), (len(texts), len(terms)))
        vectors = words @ known.rows_of(terms) @ known.values
        mean = vectors.mean(axis=0)
        return cls(known, vectors - mean, mean, labels[:, None] == np.arange(class_count))

    def weights(self, used: Array) -> Array:
        """A column for each class, by ridge regression on the texts that `used` marks."""
        vectors, members = self.vectors[used], self.members[used]
        scatter = vectors.T @ vectors
        ridge = SHRINKAGE * np.trace(scatter) / max(len(scatter), 1) + 1e-6
        targets = members / np.maximum(members.sum(axis=0), 1) - 1 / len(members)
        weights: Array = np.linalg.solve(scatter + ridge * np.eye(len(scatter)), vectors.T @ targets)
        return weights
