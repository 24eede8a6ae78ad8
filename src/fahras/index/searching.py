"""From weighted terms and conditions to a page of hits."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypedDict, cast

from tantivy import Occur, Query

from fahras.index import filters, ranking
from fahras.index.document import Document
from fahras.index.record import Record
from fahras.index.results import Hit, Results, Snippet
from fahras.index.rows import Row, document_of, metadata_of, suggested
from fahras.index.senses import Mentions
from fahras.index.snippets import Highlighter
from fahras.index.view import View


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
    required: Sequence[Query] = ()
    excluded: Sequence[Query] = ()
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
    query = _query(view, request, list(filters.conditions(view, where)) if where else [], bool(count_by))
    order = "day" if sort == "date" else "number" if request.browse else None
    # tantivy sets memory aside for as many hits as are asked for.
    top = min(top, max(view.documents - offset, 0))
    with view.reading:
        page = view.searcher.search(query, top, False, order, offset).hits if top else []
        numbers = cast("list[int]", view.searcher.fast_field_values("number", [address for _, address in page]))
        matches, counts = view.matches(query) if total else None, filters.counts(view, query, count_by)
    rows = record.numbered(numbers)
    highlighter = Highlighter(request.weights, request.concepts) if snippets else None
    # A document that is being removed leaves the record first.
    scored = [(0.0 if order else score, rows[n]) for (score, _), n in zip(page, numbers, strict=True) if n in rows]
    return Results([_hit(row, score, highlighter) for score, row in scored], matches, counts)


def _query(view: View, request: Request, conditions: list[Query], counting: bool) -> Query:
    if request.browse and not (conditions or request.excluded or counting):
        return Query.empty_query()
    words = Query.all_query() if request.browse else ranking.any_of(view, request.weights)
    if not (conditions or request.required or request.excluded):
        return words
    return Query.boolean_query(
        [
            (Occur.Should if request.required else Occur.Must, words),
            *((Occur.Must, phrase) for phrase in request.required),
            *((Occur.Must, Query.const_score_query(condition, 0)) for condition in conditions),
            *((Occur.MustNot, phrase) for phrase in request.excluded),
        ]
    )


def _hit(row: Row, score: float, highlighter: Highlighter | None) -> Hit:
    document = document_of(row) if row.choices else None
    metadata = metadata_of(row)
    return Hit.deferring(
        row.id, round(score, 4), row.title, row.date, metadata, partial(_deferred, row, document, highlighter)
    )


def _deferred(row: Row, document: Document | None, highlighter: Highlighter | None, name: str) -> Mapping[str, object]:
    if name == "tags":
        return {name: document.tags if document else suggested(row)["tags"] if row.suggestions else []}
    if not highlighter:
        return Snippet(0, "", [])._asdict()
    mentions: Mentions = {}
    if highlighter.concepts:
        mentions = document.mentions if document else suggested(row)["concepts"] if row.suggestions else {}
    return highlighter.snippet(row.text, mentions)._asdict()
