"""From weighted terms and conditions to a page of hits."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypedDict

import numpy as np

from fahras.index import filters, ranking
from fahras.index.record import Record
from fahras.index.results import Hit, Results
from fahras.index.rows import Row, document_of, suggested
from fahras.index.senses import Mentions
from fahras.index.snippets import Highlighter
from fahras.index.view import Postings, View
from fahras.knowledge.arrays import Array


class Options(TypedDict, total=False):
    """What `Index.search` and `Index.similar` share. docs/api.md explains them."""

    offset: int
    where: filters.Filter | None
    sort: Literal["relevance", "date"]
    total: bool
    count_by: Collection[str]
    snippets: bool


@dataclass(frozen=True, slots=True)
class Request:
    weights: ranking.Weights
    concepts: Collection[str] = ()
    required: Sequence[str] = ()
    excluded: Sequence[str] = ()
    """These two are phrases."""
    without: int | None = None
    """A document's number."""
    browse: bool = False
    """There are no words, so the conditions alone choose."""


def answer(
    view: View,
    record: Record,
    request: Request,
    top: int,
    *,
    offset: int = 0,
    where: filters.Filter | None = None,
    sort: Literal["relevance", "date"] = "relevance",
    total: bool = False,
    count_by: Collection[str] = (),
    snippets: bool = True,
) -> Results:
    if top < 0 or offset < 0 or sort not in ("relevance", "date"):
        raise ValueError("top and offset cannot be negative, and sort must be 'relevance' or 'date'.")
    if isinstance(count_by, str):
        raise TypeError("count_by takes a list of names, not one string.")
    with view.reading:
        required = ranking.phrases(view, request.required) if request.required else []
        values = ranking.scores(view, request.weights, required)
        allowed = None
        for condition in _conditions(view, request, required, where):
            allowed = condition if allowed is None else allowed & condition
        if request.browse and (allowed is not None or count_by):
            values = view.standing
        if allowed is not None:
            values = values * allowed
        matches = int(np.count_nonzero(values)) if total else None
        counts = {name: filters.counts(view, values > 0, name) for name in count_by}
        if unscored := sort == "date" or request.browse:
            values = np.where(values, view.days + 1 if sort == "date" else view.numbers, 0)
        page = ranking.best(values, offset + top)[offset:]
        numbers, scores = view.numbers[page].tolist(), [0.0] * len(page) if unscored else values[page].tolist()
    rows = record.numbered(numbers)
    highlighter = Highlighter(request.weights, request.concepts) if snippets else None
    # A document that is being removed leaves the record first.
    hits = [_hit(rows[n], score, highlighter) for n, score in zip(numbers, scores, strict=True) if n in rows]
    return Results(hits, matches, counts)


def _conditions(
    view: View, request: Request, required: Sequence[Postings], where: filters.Filter | None
) -> Iterator[Array]:
    for phrase in required:
        yield filters.any_of(view, [phrase.slots])
    if request.excluded and (excluded := ranking.phrases(view, request.excluded)):
        yield ~filters.any_of(view, (phrase.slots for phrase in excluded))
    if request.without is not None:
        yield view.numbers != request.without
    if where:
        yield from filters.conditions(view, where)


def _hit(row: Row, score: float, highlighter: Highlighter | None) -> Hit:
    tags: list[str] = []
    mentions: Mentions = {}
    metadata = document_of(row._replace(choices=None, suggestions=None)).metadata if row.metadata else {}
    if row.choices:
        document = document_of(row)
        tags, mentions = document.tags, document.mentions
    elif row.suggestions:
        found = suggested(row)
        tags, mentions = found["tags"], found["concepts"]
    if not highlighter:
        return Hit(row.id, round(score, 4), row.title, "", [], 0, row.date, tags, metadata)
    snippet = partial(highlighter.snippet, row.text, mentions)
    return Hit.deferring(
        snippet, id=row.id, score=round(score, 4), title=row.title, date=row.date, tags=tags, metadata=metadata
    )
