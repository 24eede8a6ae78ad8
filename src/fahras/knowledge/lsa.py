"""The latent space: with articles as rows, the TF-IDF matrix is close to U S Vᵀ."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fahras.knowledge.arrays import Array, load, top
from fahras.knowledge.stack import joined, stack

SHORTLIST = 10_000
_SAMPLE_STEP = 16
_BYTE_RANGE = 127


def quantize(vectors: Array) -> tuple[Array, Array]:
    """Bytes, and the scale of each row that turns them back."""
    scales = np.abs(vectors).max(axis=1, initial=1e-30) / np.float32(_BYTE_RANGE)
    return np.rint(vectors / scales[:, None]).astype(np.int8), scales


def inverse_norms(vectors: Array) -> Array:
    norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    inverses: Array = np.divide(1, norms, out=np.zeros_like(norms), where=norms > 0)
    return inverses


def signatures(vectors: Array, directions: Array) -> Array:
    """The share of bits on which two of these differ is about the angle between their vectors, over π."""
    return np.packbits(vectors.astype(np.float32) @ directions > 0, axis=1)


def term_frequency(counts: Array) -> Array:
    damped: Array = 1 + np.log(counts, dtype=np.float32)
    return damped


class TermSpace:
    """V and S. Only the most frequent terms, which have the lowest numbers, have a row."""

    def __init__(self, folder: Path) -> None:
        self.bytes = load(folder, "term-vectors")
        self.scales = load(folder, "term-scales")
        self.singular_values = load(folder, "singular-values")

    def __len__(self) -> int:
        return len(self.bytes)

    def project(self, terms: Array, weights: Array) -> Array:
        """The vector qV of weighted terms."""
        known = terms < len(self)
        terms = terms[known]
        shares, rows = (weights[known] * self.scales[terms]).astype(np.float32), self.bytes[terms].astype(np.float32)
        vector: Array = np.einsum("i,ij", shares, rows)  # for a long text, BLAS would leave its threads spinning
        return vector


class ConceptSpace:
    """The rows of US, as bytes, with what scales each to unit length."""

    def __init__(self, parts: Sequence[Path]) -> None:
        self._parts = [load(part, "concept-vectors") for part in parts]
        self.bytes = stack(self._parts)
        self.scales = joined([load(part, "concept-scales") for part in parts])
        self.whitened_scales = joined([load(part, "concept-whitened-scales") for part in parts])
        """The same for the rows of U."""
        self._signatures = None
        if (parts[0] / "signatures.npy").exists():
            self._signatures, self._directions = load(parts[0], "signatures"), load(parts[0], "directions")

    def column(self, dimension: int) -> Array:
        """Of the base itself, without its layers."""
        return self._parts[0][:, dimension]

    def nearest(self, vector: Array, singular_values: Array, count: int) -> Array:
        """The rows of U at the least angle to vector / S. In a large base, their signatures make a shortlist first."""
        twice_whitened = vector / singular_values**2  # once for the vector, and once for the rows, which are of US
        if self._signatures is None or 100 * count > SHORTLIST:
            return top(self._all_products(twice_whitened) * self.whitened_scales, count)
        import simsimd

        wanted = signatures(vector[None], self._directions)
        distances = np.asarray(simsimd.cdist(wanted, self._signatures, "hamming", dtype="bin8", out_dtype="float32"))[0]
        sample = distances[::_SAMPLE_STEP]
        place = min(SHORTLIST // _SAMPLE_STEP, len(sample) - 1)
        rows = (distances <= np.partition(sample, place)[place]).nonzero()[0]
        rows = np.append(rows, np.arange(len(distances), len(self.scales)))  # the layers have no signatures
        shortlisted: Array = rows[top(products(self.bytes[rows], twice_whitened) * self.whitened_scales[rows], count)]
        return shortlisted

    def nearest_scaled(self, vector: Array, count: int) -> Array:
        """The rows of US at the least angle to the vector."""
        return top(self._all_products(vector) * self.scales, count)

    def nearest_in_layers(self, vector: Array, count: int) -> Array:
        """Counted from the first layer's first row."""
        found = np.concatenate([products(part, vector) for part in self._parts[1:]])
        return top(found * self.scales[len(self._parts[0]) :], count)

    def _all_products(self, vector: Array) -> Array:
        return np.concatenate([products(part, vector) for part in self._parts])


def products(rows: Array, vector: Array) -> Array:
    """Of rows of bytes with a vector, up to a common factor."""
    import simsimd

    if not rows.size:
        return np.zeros(len(rows), np.float32)
    found: Array = np.asarray(simsimd.cdist(quantize(vector[None])[0], rows, "dot", out_dtype="float32"))[0]
    return found
