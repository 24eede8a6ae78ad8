"""A text's ranked descriptors and the graph that joins them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, Self

EdgeKind = Literal["order", "synonym", "broader", "related"]


@dataclass(frozen=True, slots=True)
class Descriptor:
    term: str
    """The key of a lemma, or of each word of a compound."""
    label: str
    weight: float
    """`plain_weight`, and what the term gains from its neighbours."""
    plain_weight: float
    spans: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Edge:
    """`source` and `target` are places among the descriptors. The target of a broader edge is the broader term."""

    source: int
    target: int
    weight: float
    """The proximity of its ends, from 0 to 1."""
    kind: EdgeKind


@dataclass(frozen=True, slots=True)
class Description:
    descriptors: list[Descriptor]
    """Best first."""
    edges: list[Edge]
    _score: Callable[[str], float] = field(repr=False, compare=False)

    def score(self, query: str) -> float:
        """From 0 to 1: how strong the query's terms are in the text's graph, and how near to each other."""
        return self._score(query)

    def best(self, top: int) -> Self:
        """The first descriptors and the edges among them. Queries are still scored against the whole graph."""
        if top < 0:
            raise ValueError(f"top must not be negative, but is {top}.")
        edges = [edge for edge in self.edges if edge.source < top and edge.target < top]
        return replace(self, descriptors=self.descriptors[:top], edges=edges)
