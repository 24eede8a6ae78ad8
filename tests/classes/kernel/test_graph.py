import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from fahras.classes.kernel.graph import SemanticGraph
from fahras.classes.kernel.terms import okapi

A, B, C, D, E = range(5)


def graph_of(sizes, edges):
    return SemanticGraph(np.array(sizes), *np.array(edges, np.int64).reshape(-1, 2).T)


@pytest.fixture
def worked():
    """A - B - D - E, and C joined to both B and D. The loop and the repeat count for nothing."""
    return graph_of([5], [(A, B), (B, C), (C, D), (D, B), (B, A), (D, D), (D, E)])


def test_equation_1():
    # Three times in a text of twice the mean length: 3 x 2 / (0.25 + 0.75 x 2 + 3).
    assert okapi(np.array([3]), np.array([2.0]), 2.0) == approx([6 / 4.75])


def test_equation_4_is_the_degree_over_the_number_of_terms(worked):
    assert worked.relational_weights == approx([1 / 5, 3 / 5, 2 / 5, 3 / 5, 1 / 5])


def test_equation_5_is_the_shortest_path_over_the_spanning_tree(worked):
    (costs,) = worked.path_costs(np.array([A]))
    assert costs.tolist() == [0, 1, 2, 2, 3]
    assert worked.tree_costs.tolist() == [4]
    assert worked.densities(np.full(5, A), costs) == approx([0, 1 / 4, 2 / 4, 2 / 4, 3 / 4])


def test_equations_6_and_7(worked):
    assert list(zip(worked.sources, worked.targets, strict=True)) == [(A, B), (B, C), (B, D), (C, D), (D, E)]
    # A - B is 1/5 x 3/5 x 1/4. The median edge is 0.06, so its proximity is 1 / (1 + 0.03 / 0.06).
    assert worked.edge_distances == approx([0.03, 0.06, 0.09, 0.06, 0.03])
    assert worked.edge_proximities == approx([2 / 3, 1 / 2, 2 / 5, 1 / 2, 2 / 3])
    # A to C takes two steps: 1/5 x 2/5 x 2/4.
    far = worked.distances(np.array([A]), np.array([C]), 2.0)
    assert far == approx([0.04])
    assert worked.proximities(np.array([A]), far) == approx([3 / 5])


def test_equations_8_to_11_add_each_neighbours_weight_times_its_proximity(worked):
    weights = np.array([3.0, 6, 2, 5, 9])
    # B is 6 + 3 x 2/3 + 2 x 1/2 + 5 x 2/5.
    assert worked.enriched(weights, 100) == approx([7, 11, 7.5, 14.4, 9 + 10 / 3])
    # A threshold at the median leaves out B - D, and one at the nearest edge also B - C and C - D.
    assert worked.enriched(weights, 50) == approx([7, 9, 7.5, 12, 9 + 10 / 3])
    assert worked.enriched(weights, 0) == approx([7, 8, 2, 11, 9 + 10 / 3])


def test_a_well_connected_term_overtakes_heavier_ones():
    ring = [(vertex, vertex % 8 + 1) for vertex in range(1, 9)]
    graph = graph_of([10], [*ring, *((0, vertex) for vertex in range(2, 8)), (1, 9)])
    weights = np.array([0.5, *[1.0] * 8, 1.5])
    enriched = graph.enriched(weights, 100)
    assert enriched[0] > enriched[2:].max()


def slowly(size, edges, weights, percentile):
    """The equations as printed, with a search for every path."""
    costs = np.full((size, size), np.inf)
    np.fill_diagonal(costs, 0)
    pairs = {(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]}
    for a, b in pairs:
        costs[a, b] = costs[b, a] = 1
    relational = (costs == 1).sum(axis=1) / size
    for via in range(size):
        costs = np.minimum(costs, costs[:, [via]] + costs[[via]])
    tree = size - len({tuple(row) for row in np.isfinite(costs)})
    distances = {(a, b): relational[a] * relational[b] * (costs[a, b] / tree) for a, b in pairs}
    enriched = weights.copy()
    for (a, b), distance in distances.items():
        if distance <= np.percentile([*distances.values()], percentile):
            proximity = 1 / (1 + distance / np.median([*distances.values()]))
            enriched[[a, b]] += weights[[b, a]] * proximity
    return enriched


graphs = st.just((0, [])) | st.integers(1, 7).flatmap(
    lambda size: st.tuples(st.just(size), st.lists(st.tuples(*[st.integers(0, size - 1)] * 2), max_size=12))
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(graphs, min_size=1, max_size=4), st.sampled_from([0, 25, 50, 75, 100]))
def test_a_batch_gives_what_each_graph_gives_alone(batch, percentile):
    firsts = np.cumsum([0, *(size for size, _ in batch)])
    weights = np.arange(firsts[-1]) + 1.0
    edges = [(first + a, first + b) for first, (_, own) in zip(firsts, batch, strict=False) for a, b in own]
    together = graph_of([size for size, _ in batch], edges).enriched(weights, percentile)
    for first, (size, own) in zip(firsts, batch, strict=False):
        block = slice(first, first + size)
        assert together[block] == approx(slowly(size, own, weights[block], percentile))
