"""A view for few examples: each class's centre in a base's latent space, where related terms lie together."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from fahras.classes.linear.background import Background, ones_at
from fahras.knowledge.arrays import Array, Ragged

SHRINKAGE = 5.0
"""How many times the mean variance is added to each direction's."""


@dataclass(frozen=True, slots=True)
class Centres:
    vectors: Array
    """The texts', less their mean."""
    mean: Array
    members: csr_array

    @classmethod
    def of(cls, bags: csr_array, terms: Array, latent: Background, labels: Array, class_count: int) -> Self:
        """`terms` are those of the columns of `bags`."""
        vectors = np.asarray(bags @ latent.rows_of(terms) @ latent.values)
        mean = vectors.mean(axis=0)
        return cls(vectors - mean, mean, ones_at(Ragged(np.arange(len(labels) + 1), labels), class_count))

    def weights(self, used: Array) -> Array:
        """A column for each class, by ridge regression on the texts that `used` marks."""
        vectors, members = self.vectors[used], self.members[np.flatnonzero(used)]
        scatter = vectors.T @ vectors
        ridge = SHRINKAGE * np.trace(scatter) / max(len(scatter), 1) + 1e-6
        offsets = (members.T @ vectors).T / np.maximum(members.sum(axis=0), 1) - vectors.mean(axis=0)[:, None]
        weights: Array = np.linalg.solve(scatter + ridge * np.eye(len(scatter)), offsets)
        return weights
