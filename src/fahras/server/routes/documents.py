"""The documents of the index."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_type_hints
from urllib.parse import quote

import orjson
from fastapi import Path, Query, Request, Response
from pydantic import Field, create_model

from fahras.index import Added, Choices, ConflictError, Document, DocumentIndex, Index, NoSuchDocumentError
from fahras.index.rows import LONGEST_ID, LONGEST_TITLE, content_of
from fahras.server import limits
from fahras.server.problems import ProblemError
from fahras.server.routing import (
    Body,
    Count,
    Label,
    Labels,
    Parameters,
    Text,
    Top,
    batch_size,
    members,
    new_router,
    respond,
    service_of,
)
from fahras.server.service import Tools

router = new_router("/api/documents", "Documents")

Id = Annotated[str, Path(min_length=1, max_length=LONGEST_ID, description="Percent-encoded, slashes too.")]
Revision = Annotated[
    Annotated[int, Field(ge=0, lt=2**53)] | None,
    Field(description="Answer 409 unless the document is still at this revision; 0 means that there is none."),
]
_STANDING = ("tags", "keyphrases", "concepts")
_PREVIEW_CHARACTERS = 240

StoredDocument = create_model("StoredDocument", **get_type_hints(Document), **dict.fromkeys(_STANDING, list[str]))  # type: ignore[call-overload]


@dataclass
class Preview:
    id: str | None
    title: str
    snippet: str
    date: str | None
    revision: int
    updated: str | None
    tags: list[str]


@dataclass
class Listing:
    documents: list[Preview]
    total: int


class GivenChoices(Body):
    accepted_phrases: Labels = Field([])
    rejected_phrases: Labels = Field([])
    accepted_tags: Labels = Field([])
    rejected_tags: Labels = Field([])
    senses: dict[Label, Label | None] = Field(
        {}, max_length=limits.LABELS, description="For a mention as written, its concept's title, or null for none."
    )

    def chosen(self) -> Choices:
        return Choices(**dict(self))


class Content(Body):
    text: Text
    title: str = Field("", max_length=LONGEST_TITLE)
    date: Label | None = Field(None, description="With the year first.", examples=["2024-03-31"])
    metadata: dict[str, Any] = Field({})
    choices: GivenChoices | None = Field(None, description="Without them, a replaced document keeps its own.")

    def arguments(self) -> dict[str, Any]:
        return dict(self) | {"choices": self.choices.chosen() if self.choices else None}


class NewDocument(Content):
    id: Annotated[str, Field(min_length=1, max_length=LONGEST_ID)] | None = Field(
        None, description="Else a random one."
    )


class Replacement(Content):
    revision: Revision = None


class Several(Body):
    documents: list[NewDocument] = Field(max_length=limits.BATCH_DOCUMENTS)


class Choosing(Body):
    choices: GivenChoices
    revision: Revision = None


class Page(Parameters):
    top: Top = 50
    offset: Count = 0


class Removal(Parameters):
    revision: Revision = None


@router.get("", response_model=Listing, summary="List documents, the latest changed first.")
async def list_documents(request: Request, page: Annotated[Page, Query()]) -> Response:
    def listing(tools: Tools) -> Listing:
        return Listing(list(map(_preview, tools.index.latest(page.top, page.offset))), len(tools.index))

    return await respond(request, service_of(request).lanes.reading, listing)


@router.post("", response_model=StoredDocument, status_code=201, summary="Add a document that does not exist yet.")
async def add_document(request: Request, body: NewDocument) -> Response:
    return await _create(request, body.id, body)


@router.put("", response_model=Added, summary="Add or replace a batch of documents, whatever their revisions.")
async def put_documents(request: Request, body: Several) -> Response:
    def add(tools: Tools) -> Added:
        documents = [Document(**each.arguments()) for each in body.documents]
        for document in documents:
            content_of(document)  # so that one bad document keeps them all out
        return tools.index.add_many(documents)

    lane = service_of(request).lanes.for_writing(batch_size(each.title + each.text for each in body.documents))
    return await respond(request, lane, add)


@router.put("/{id}/choices", response_model=StoredDocument, summary="Replace a document's choices.")
async def choose(request: Request, id: Id, body: Choosing) -> Response:
    def replace(tools: Tools) -> object:
        with looking_for(tools.index, id):
            return _whole(tools.index.choose(id, body.choices.chosen(), revision=body.revision))

    return await respond(request, service_of(request).lanes.writing, replace)


@router.get("/{id}/terms", response_model=DocumentIndex, summary="Give a document's initial and final index.")
async def terms(request: Request, id: Id, by: Literal["lemma", "root"] = "lemma") -> Response:
    def weigh(tools: Tools) -> DocumentIndex:
        with looking_for(tools.index, id):
            return tools.index.terms(id, by)

    return await respond(request, service_of(request).lanes.reading, weigh)


@router.get("/{id:path}", response_model=StoredDocument, summary="Give a document.")
async def get_document(request: Request, id: Id) -> Response:
    def get(tools: Tools) -> object:
        with looking_for(tools.index, id):
            return _whole(tools.index.get(id))

    return await respond(request, service_of(request).lanes.reading, get)


@router.post("/{id:path}", response_model=StoredDocument, status_code=201, summary="Add a document under this id.")
async def add_document_as(request: Request, id: Id, body: Content) -> Response:
    return await _create(request, id, body)


@router.put("/{id:path}", response_model=StoredDocument, summary="Add or replace a document.")
async def put_document(request: Request, id: Id, body: Replacement) -> Response:
    return Response(orjson.dumps(await _store(request, body, id=id)), media_type="application/json")


@router.delete("/{id:path}", status_code=204, summary="Remove a document.")
async def remove_document(request: Request, id: Id, given: Annotated[Removal, Query()]) -> Response:
    def remove(tools: Tools) -> None:
        with looking_for(tools.index, id):
            tools.index.remove(id, revision=given.revision)

    service = service_of(request)
    await service.run(service.lanes.writing, remove)
    return Response(status_code=204)


@contextmanager
def looking_for(index: Index, id: str | None) -> Iterator[None]:
    """Turns the index's refusals into answers."""
    try:
        yield
    except NoSuchDocumentError:
        raise ProblemError(404, "No document has this id. /api/documents lists them.") from None
    except ConflictError:
        try:
            revision = index.get(str(id)).revision
        except NoSuchDocumentError:
            revision = 0
        detail = f"The document was changed elsewhere, and is at revision {revision}. Read it again first."
        raise ProblemError(409, detail, revision=revision) from None


async def _create(request: Request, id: str | None, body: Content) -> Response:
    stored = await _store(request, body, id=id, revision=0)
    location = {"Location": f"/api/documents/{quote(stored['id'], safe='')}"}
    return Response(orjson.dumps(stored), 201, location, "application/json")


async def _store(request: Request, body: Content, **more: Any) -> dict[str, Any]:
    def add(tools: Tools) -> dict[str, Any]:
        with looking_for(tools.index, more["id"]):
            return _whole(tools.index.add(**body.arguments() | more))

    service = service_of(request)
    return await service.run(service.lanes.for_writing(len(body.title) + len(body.text)), add)


def _whole(document: Document) -> dict[str, Any]:
    return {"id": document.id} | members(document) | {name: getattr(document, name) for name in _STANDING}


def _preview(document: Document) -> Preview:
    snippet = document.text[:_PREVIEW_CHARACTERS]
    return Preview(
        document.id, document.title, snippet, document.date, document.revision, document.updated, document.tags
    )
