"""Searching the index."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from pydantic import Field

from fahras.index import Filter, Index, NoSuchDocumentError, Results
from fahras.index.query import LONGEST_QUERY
from fahras.index.searching import Options
from fahras.server.routes.documents import Id, looking_for
from fahras.server.routing import Count, Label, Parameters, Top, new_router, respond, service_of
from fahras.server.service import Tools

router = new_router("/api", "Search")

_MOST_CONDITIONS = 100


class Narrowing(Parameters):
    top: Top = 10
    offset: Count = 0
    tag: list[Label] = Field([], max_length=_MOST_CONDITIONS, description="Only documents with all these tags.")
    where: list[Annotated[Label, Field(pattern="^[^=]+=")]] = Field(
        [], max_length=_MOST_CONDITIONS, description="KEY=VALUE: only documents with this metadata."
    )
    since: Label | None = Field(None, description="From this year, month or day on, as 2024-03.")
    until: Label | None = Field(None, description="Up to the end of this year, month or day.")
    count: list[Label] = Field(
        [], max_length=10, description="Count the matches by tags, date.year, date.month or a key of the metadata."
    )
    sort: Literal["relevance", "date"] = "relevance"

    def options(self) -> Options:
        metadata: dict[str, list[str]] = {}
        for key, _, value in (pair.partition("=") for pair in self.where):
            metadata.setdefault(key, []).append(value)
        where = Filter(self.tag, metadata, self.since, self.until)
        return Options(offset=self.offset, where=where, sort=self.sort, total=True, count_by=self.count)


class Search(Narrowing):
    query: str = Field(
        "",
        max_length=LONGEST_QUERY,
        description='"Quoted words" must occur in a row, and a -word must not occur.',
        examples=["ريال مدريد"],
    )
    plain: bool = Field(False, description="Read quotes and minus signs as text.")
    keyphrases: bool = Field(True, description="Give keyphrases more weight.")
    concepts: bool = Field(True, description="Find a concept by its other names.")
    revisions: bool = Field(False, description="Give each hit's revision, so that removing it can spare a later edit.")


@dataclass(frozen=True, slots=True)
class RevisedResults(Results):
    revisions: dict[str, int]


@router.get("/search", response_model=RevisedResults | Results, summary="Search the index.")
async def search(request: Request, given: Annotated[Search, Query()]) -> Response:
    def find(tools: Tools) -> Results:
        found = tools.index.search(
            given.query,
            given.top,
            plain=given.plain,
            keyphrases=given.keyphrases,
            concepts=given.concepts,
            **given.options(),
        )
        return _with_revisions(found, tools.index) if given.revisions else found

    return await respond(request, service_of(request).lanes.reading, find)


@router.post(
    "/search", response_model=RevisedResults | Results, summary="The same, with the query kept out of the URL."
)
async def search_by_body(request: Request, body: Search) -> Response:
    return await search(request, body)


@router.get("/documents/{id}/similar", response_model=Results, summary="Find documents like this one.")
async def similar(request: Request, id: Id, given: Annotated[Narrowing, Query()]) -> Response:
    def find(tools: Tools) -> Results:
        with looking_for(tools.index, id):
            return tools.index.similar(id, given.top, **given.options())

    return await respond(request, service_of(request).lanes.reading, find)


def _with_revisions(found: Results, index: Index) -> RevisedResults:
    revisions = dict.fromkeys((hit.id for hit in found.hits), 0)
    for id in revisions:
        with suppress(NoSuchDocumentError):  # removed since the search
            revisions[id] = index.get(id).revision
    return RevisedResults(found.hits, found.total, found.counts, revisions)
