"""Looking concepts up in the base, and adding to it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field

from fahras.errors import FahrasError
from fahras.knowledge.base import Concept
from fahras.knowledge.entries import ConceptType
from fahras.server import limits
from fahras.server.problems import ProblemError
from fahras.server.routing import Body, Label, Labels, Parameters, Top, batch_size, new_router, respond, service_of
from fahras.server.service import Tools
from fahras.tags.related import Related

router = new_router("/api", "Concepts")

Name = Annotated[Label, Field(examples=["ريال مدريد"])]


@dataclass
class Concepts:
    concepts: list[Concept]


@dataclass
class RelatedBatch:
    results: list[Related | None]


class Completion(Parameters):
    prefix: Annotated[Label, Field(examples=["ريال"])]
    top: Top = 10


class Naming(Parameters):
    name: Name


class NewConcept(Body):
    title: Label
    aliases: Labels = Field([])
    type: ConceptType | None = None
    description: str = Field("", max_length=10 * limits.LABEL_CHARACTERS)
    categories: Labels = Field([])
    uri: Label = ""


class RelatedRequest(Body):
    name: Name
    top: Top = 10


class RelatedBatchRequest(Body):
    names: Annotated[list[Name], Field(max_length=limits.BATCH_DOCUMENTS)]
    top: Top = 10


@router.get("/concepts", response_model=Concepts, summary="Complete a concept's name.")
async def complete(request: Request, given: Annotated[Completion, Query()]) -> Response:
    lane = service_of(request).lanes.reading
    return await respond(request, lane, lambda tools: Concepts(tools.engine.complete(given.prefix, given.top)))


@router.post("/concepts", response_model=Concept, summary="Add a concept to the base, or aliases to one that it has.")
async def add_concept(request: Request, body: NewConcept) -> Response:
    service = service_of(request)
    return await respond(request, service.lanes.writing, lambda _: service.add_concept(**body.model_dump()))


@router.get("/senses", response_model=Concepts, summary="List the concepts that a name can mean.")
async def senses(request: Request, given: Annotated[Naming, Query()]) -> Response:
    lane = service_of(request).lanes.reading
    return await respond(request, lane, lambda tools: Concepts(tools.engine.senses(given.name)))


@router.post("/related", response_model=Related, summary="Give the concepts and terms that go with a concept.")
async def related(request: Request, body: RelatedRequest) -> Response:
    def find(tools: Tools) -> Related:
        if found := _related(tools, body.name, body.top):
            return found
        raise ProblemError(404, "The base has no concept of that name. /api/concepts completes names.")

    return await respond(request, service_of(request).lanes.short, find)


@router.post("/related/batch", response_model=RelatedBatch, summary="The same for a batch. An unknown name gives null.")
async def related_batch(request: Request, body: RelatedBatchRequest) -> Response:
    lane = service_of(request).lanes.for_text(batch_size(body.names) * max(body.top // 10, 1), may_block=True)
    return await respond(request, lane, lambda tools: RelatedBatch([_related(tools, n, body.top) for n in body.names]))


def _related(tools: Tools, name: str, top: int) -> Related | None:
    try:
        return tools.engine.related(name, top)
    except FahrasError:
        return None
