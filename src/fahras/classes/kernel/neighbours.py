"""The nearest training texts by the weighted Dice coefficient (equation 12), with or without principal components."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from fahras.errors import FahrasError
from fahras.knowledge import arrays
from fahras.knowledge.arrays import Array

_TEXTS_AT_ONCE = 64
_SPARSE_PARTS = ("data", "indices", "indptr")


@dataclass(frozen=True)
class Examples:
    vectors: csr_array | Array
    """A row for each training text: its terms' weights, or its principal components."""
    axes: Array | None = None
    """A row for each term and a column for each component."""
    centre: Array | None = None
    """The mean training text, in components."""

    @classmethod
    def fit(cls, vectors: csr_array, components: int | None) -> Self:
        if components is None:
            return cls(vectors)
        from sklearn.decomposition import PCA

        vectors = _unit_rows(vectors)
        if (components := min(components, min(vectors.shape) - 1)) < 1 or not (
            vectors[1:] - vectors[:-1]
        ).count_nonzero():
            raise FahrasError("The training texts are too few or too alike for principal components. Leave PCA out.")
        pca = PCA(components, svd_solver="arpack", random_state=0).fit(vectors)
        axes = np.ascontiguousarray(pca.components_.T, np.float32)
        centre = (pca.mean_ @ axes).astype(np.float32)
        return cls(vectors @ axes - centre, axes, centre)

    @classmethod
    def load(cls, folder: Path, terms: int, is_reduced: bool) -> Self:
        if is_reduced:
            return cls(*(arrays.load(folder, f"kernel-{name}") for name in ("components", "axes", "centre")))
        data, indices, indptr = (arrays.load(folder, f"kernel-vectors-{part}") for part in _SPARSE_PARTS)
        return cls(csr_array((data, indices, indptr), shape=(len(indptr) - 1, terms)))

    def save(self, folder: Path) -> None:
        if isinstance(self.vectors, csr_array):
            stored = {f"vectors-{part}": getattr(self.vectors, part) for part in _SPARSE_PARTS}
        else:
            stored = {"components": self.vectors, "axes": self.axes, "centre": self.centre}
        for name, values in stored.items():
            arrays.save(folder, f"kernel-{name}", values)

    def nearest(self, vectors: csr_array, count: int) -> tuple[Array, Array]:
        """For each row, the nearest examples and their Dice coefficients, which are 0 if it has no known term."""
        count = min(count, len(self._squares))
        places, likenesses = [], []
        for first in range(0, vectors.shape[0], _TEXTS_AT_ONCE):
            block = vectors[first : first + _TEXTS_AT_ONCE]
            dense = self._projected(block)
            # Most pairs of texts share some term, so a dense operand is far faster than a sparse one.
            products = np.ascontiguousarray((self.vectors @ np.ascontiguousarray(dense.T)).T)
            dice = products * self._scales(dense, self._squares) * (np.diff(block.indptr) > 0)[:, None]
            best = np.argpartition(-dice, count - 1, axis=1)[:, :count]
            places.append(best)
            likenesses.append(np.take_along_axis(dice, best, axis=1).clip(min=0))
        return np.concatenate(places), np.concatenate(likenesses)

    def shares(self, vector: csr_array, examples: Array, factors: Array) -> Array:
        """What each term of one row adds to the sum of its Dice coefficients with these examples, times `factors`."""
        scales = self._scales(self._projected(vector), self._squares[examples])[0]
        pull = (factors * scales) @ self.vectors[examples]
        if self.axes is None:
            return np.asarray(vector.data * pull[vector.indices])
        return np.asarray(_unit_rows(vector).data * (self.axes[vector.indices] @ pull))

    def _projected(self, vectors: csr_array) -> Array:
        return np.asarray(vectors.toarray() if self.axes is None else _unit_rows(vectors) @ self.axes - self.centre)

    @staticmethod
    def _scales(dense: Array, squares: Array) -> Array:
        """What turns a dot product into a Dice coefficient."""
        scales: Array = 2 / np.add.outer(np.einsum("ij,ij->i", dense, dense), squares).clip(min=1e-12)
        return scales

    @cached_property
    def _squares(self) -> Array:
        return np.asarray((self.vectors**2).sum(axis=1))


def _unit_rows(vectors: csr_array) -> csr_array:
    """Otherwise the first principal components tell only how long a text is and how much it gained."""
    lengths = np.sqrt((vectors**2).sum(axis=1)).repeat(np.diff(vectors.indptr))
    return csr_array((vectors.data / lengths, vectors.indices, vectors.indptr), shape=vectors.shape)
