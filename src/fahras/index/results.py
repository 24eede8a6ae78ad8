"""What the index answers with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from fahras.arabic.tokens import Span


class Snippet(NamedTuple):
    snippet_start: int
    snippet: str
    highlights: list[Span]


_DEFERRED = ("tags", *Snippet._fields)


class _OnDemand:
    """Ten snippets take as long as the search, so a hit works out its own, and its tags, when they are first read."""

    __slots__ = ("_work_out",)

    @classmethod
    def deferring(
        cls,
        id: str,
        score: float,
        title: str,
        date: str | None,
        metadata: Mapping[str, object],
        work_out: Callable[[str], Mapping[str, object]],
    ) -> Self:
        """`work_out` gives the field that it is asked for, and any that come with it."""
        hit, keep = object.__new__(cls), object.__setattr__
        keep(hit, "id", id)
        keep(hit, "score", score)
        keep(hit, "title", title)
        keep(hit, "date", date)
        keep(hit, "metadata", metadata)
        keep(hit, "_work_out", work_out)
        return hit

    if not TYPE_CHECKING:  # which would take any name for an attribute

        def __getattr__(self, name):
            if name in _DEFERRED:
                for field, value in self._work_out(name).items():
                    object.__setattr__(self, field, value)
            return object.__getattribute__(self, name)


@dataclass(frozen=True, slots=True)
class Hit(_OnDemand):
    """`snippet` is the slice of the document's text from `snippet_start`; `highlights` are offsets into the snippet."""

    id: str
    score: float
    title: str
    snippet: str
    highlights: list[Span]
    snippet_start: int
    date: str | None
    tags: list[str]
    metadata: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Results:
    """One page of hits. `total` and `counts` are over all the matching documents, if they were asked for."""

    hits: list[Hit]
    total: int | None
    counts: dict[str, dict[str, int]]


@dataclass(frozen=True, slots=True)
class WeightedTerm:
    term: str
    weight: float
    count: int
    raised_by: Literal["keyphrase", "accepted"] | None = None


@dataclass(frozen=True, slots=True)
class DocumentIndex:
    """A document's terms, heaviest first: before and after its keyphrases raise them."""

    initial: list[WeightedTerm]
    final: list[WeightedTerm]


@dataclass(frozen=True, slots=True)
class Added:
    new: int
    replaced: int
