"""Semantic graphs and the paper's equations 4 to 11. The graphs of a batch are the blocks of one sparse matrix."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csgraph, csr_array

from fahras.knowledge.arrays import Array, distinct, offsets_of


class SemanticGraph:
    """Undirected, and every edge costs 1."""

    def __init__(self, sizes: Array, sources: Array, targets: Array) -> None:
        """`sizes` counts each text's vertices, which are numbered through the batch. Loops and repeats are dropped."""
        self._sizes = sizes
        self._owners = np.arange(len(sizes)).repeat(sizes)
        low, high = np.minimum(sources, targets), np.maximum(sources, targets)
        pairs = distinct((low.astype(np.int64) << 32 | high)[low != high])
        self.sources, self.targets = pairs >> 32, pairs & 0xFFFFFFFF
        order = len(self._owners)
        leaving = np.bincount(self.sources, minlength=order)
        parts = np.ones(len(pairs)), self.targets.astype(np.int32), offsets_of(leaving).astype(np.int32)
        self._costs = csr_array(parts, shape=(order, order))
        self._degrees = leaving + np.bincount(self.targets, minlength=order)

    @cached_property
    def relational_weights(self) -> Array:
        """Equation 4."""
        weights: Array = self._degrees / self._sizes[self._owners]
        return weights

    @cached_property
    def tree_costs(self) -> Array:
        """Of each text's minimum spanning tree, or forest if its graph is in pieces."""
        tree = csgraph.minimum_spanning_tree(self._costs).tocoo()
        return np.bincount(self._owners[tree.row], tree.data, len(self._sizes))

    def path_costs(self, origins: Array) -> Array:
        """MinCost from each origin (a row) to every vertex; infinite where no path leads."""
        return np.asarray(csgraph.dijkstra(self._costs, directed=False, indices=origins))

    def densities(self, origins: Array, costs: Array | float) -> Array:
        """Equation 5, for paths that start at these vertices."""
        densities: Array = costs / self.tree_costs[self._owners[origins]]
        return densities

    def distances(self, origins: Array, ends: Array, costs: Array | float) -> Array:
        """Equation 6."""
        weights = self.relational_weights
        distances: Array = weights[origins] * weights[ends] * self.densities(origins, costs)
        return distances

    def proximities(self, origins: Array, distances: Array) -> Array:
        """Equation 7, with the text's median edge as the unit of distance: unscaled, every proximity is almost 1."""
        proximities: Array = 1 / (1 + distances / self._medians[self._owners[origins]])
        return proximities

    @cached_property
    def edge_distances(self) -> Array:
        """No path between neighbours is cheaper than their edge, so none is searched for."""
        return self.distances(self.sources, self.targets, 1.0)

    @cached_property
    def edge_proximities(self) -> Array:
        return self.proximities(self.sources, self.edge_distances)

    def enriched(self, weights: Array, percentile: float) -> Array:
        """Equations 8 to 11: each vertex gains the weight, times the proximity, of each neighbour that is near."""
        is_near = self.edge_distances <= self._percentiles(percentile)[self._owners[self.sources]]
        kernel = csr_array(
            (self.edge_proximities * is_near, self._costs.indices, self._costs.indptr), shape=self._costs.shape
        )
        enriched: Array = weights + kernel @ weights + kernel.T @ weights
        return enriched

    @cached_property
    def _medians(self) -> Array:
        return self._percentiles(50)

    @cached_property
    def _ranked_distances(self) -> tuple[Array, Array]:
        bounds, ranked = self._costs.indptr[offsets_of(self._sizes)], self.edge_distances.copy()
        for first, stop in pairwise(bounds.tolist()):
            ranked[first:stop].sort()
        return bounds, ranked

    def _percentiles(self, percentile: float) -> Array:
        """Of each text's edge distances, as `np.percentile` has it; meaningless for a text without edges."""
        bounds, ranked = self._ranked_distances
        if not len(ranked):
            return np.ones(len(self._sizes))
        places = (np.diff(bounds) - 1) * percentile / 100
        below, above = (ranked.take(bounds[:-1] + f(places).astype(int), mode="clip") for f in (np.floor, np.ceil))
        between: Array = below + (above - below) * (places % 1)
        return between
