"""What the index answers with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from fahras.arabic.tokens import Span


class Snippet(NamedTuple):
    snippet_start: int
    snippet: str
    highlights: list[Span]


class _SnippetOnDemand:
    """Ten snippets take as long as the search, so a hit makes its own when one of those fields is first read."""

    __slots__ = ("_make_snippet",)

    @classmethod
    def deferring(cls, make_snippet: Callable[[], Snippet], **fields: object) -> Self:
        hit = object.__new__(cls)
        object.__setattr__(hit, "_make_snippet", make_snippet)
        for name, value in fields.items():
            object.__setattr__(hit, name, value)
        return hit

    if not TYPE_CHECKING:  # which would take any name for an attribute

        def __getattr__(self, name):
            if name in Snippet._fields:
                for field, value in zip(Snippet._fields, self._make_snippet(), strict=True):
                    object.__setattr__(self, field, value)
            return object.__getattribute__(self, name)


@dataclass(frozen=True, slots=True)
class Hit(_SnippetOnDemand):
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
