"""Annif's REST API, which library systems already call. The base and each tag model is a project."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Path as PathParameter
from fastapi import Query, Request, Response
from pydantic import BaseModel, Field, ValidationError

from fahras import storage
from fahras.index import Choices, Document
from fahras.server import limits
from fahras.server.labels import labels_of
from fahras.server.models import BASE
from fahras.server.problems import ProblemError, invalid
from fahras.server.routes.status import VERSION
from fahras.server.routing import Label, Text, batch_size, media_type, new_router, refuse_nul, respond, service_of
from fahras.server.service import Tools
from fahras.tags.learned.notations import read_notations

router = new_router("/v1", "Annif")

ProjectId = Annotated[str, PathParameter(examples=[BASE])]
BATCH_DOCUMENTS = 32
_FORM = "application/x-www-form-urlencoded"
_BYTES_TO_A_CHARACTER = 5  # an Arabic letter takes six in a form, and a space one
_notations = cache(read_notations)


@dataclass
class Project:
    project_id: str
    name: str
    language: str
    backend: dict[str, str]
    is_trained: bool
    modification_time: datetime


@dataclass
class Projects:
    projects: list[Project]


@dataclass
class Subject:
    uri: str
    label: str
    notation: str | None
    score: float


@dataclass
class Suggested:
    results: list[Subject]


@dataclass
class SuggestedFor(Suggested):
    document_id: str | None


# Annif lets unknown fields through, such as `language` and `metadata_title`, so these do too.
class Cutoffs(BaseModel):
    limit: int = Field(10, ge=0, lt=2**31)
    threshold: float = Field(0, ge=0, le=1)


class SuggestForm(Cutoffs):
    text: Text


class SuggestDocument(BaseModel):
    text: Text
    document_id: Label | None = None


class SuggestBatch(BaseModel):
    documents: list[SuggestDocument]


class KnownSubject(BaseModel):
    uri: Label
    label: Label | None = None


class IndexedDocument(BaseModel):
    text: Text = ""
    metadata: dict[str, str] = Field({})
    subjects: list[KnownSubject] = Field([], max_length=limits.LABELS)


@router.post(
    "/projects/{project_id}/suggest",
    response_model=Suggested,
    summary="Suggest subjects for a text.",
    openapi_extra={"requestBody": {"required": True, "content": {_FORM: {"schema": SuggestForm.model_json_schema()}}}},
)
async def suggest(request: Request, project_id: ProjectId) -> Response:
    if media_type(request) != _FORM:
        raise ProblemError(415, f"Send the body with the header `Content-Type: {_FORM}`.")
    model, body = _model_of(request, project_id), await request.body()

    def work(tools: Tools) -> Suggested:
        form = _read_form(body)
        return Suggested(_subjects(tools, [form.text], model, form)[0])

    return await respond(request, service_of(request).lanes.for_text(len(body) // _BYTES_TO_A_CHARACTER), work)


@router.post(
    "/projects/{project_id}/suggest-batch",
    response_model=list[SuggestedFor],
    summary=f"Suggest subjects for up to {BATCH_DOCUMENTS} texts.",
)
async def suggest_batch(
    request: Request, project_id: ProjectId, body: SuggestBatch, cutoffs: Annotated[Cutoffs, Query()]
) -> Response:
    if len(body.documents) > BATCH_DOCUMENTS:
        raise ProblemError(400, f"A batch is too long: it may have {BATCH_DOCUMENTS} documents. Send it in parts.")
    model, texts = _model_of(request, project_id), [document.text for document in body.documents]

    def work(tools: Tools) -> list[SuggestedFor]:
        ids = (document.document_id for document in body.documents)
        return list(map(SuggestedFor, _subjects(tools, texts, model, cutoffs), ids))

    return await respond(request, service_of(request).lanes.for_text(batch_size(texts)), work)


@router.post("/projects/{project_id}/learn", status_code=204, summary="Store documents with their accepted subjects.")
async def learn(request: Request, project_id: ProjectId, body: list[IndexedDocument]) -> Response:
    service, model = service_of(request), _model_of(request, project_id)
    if not service.settings.allow_learn:
        raise ProblemError(403, "Learning is not enabled. Start the server with --allow-learn.")
    if len(body) > limits.BATCH_DOCUMENTS:
        raise ProblemError(413, f"A batch may have {limits.BATCH_DOCUMENTS:,} documents. Send it in parts.")
    given = [document for document in body if document.text and document.subjects]  # Annif skips the rest too

    def store(tools: Tools) -> None:
        known = labels_of({subject.uri for each in given for subject in each.subjects}, tools.engine.kb, model)
        tools.index.add_many([_accepted(document, known, project_id) for document in given])

    await service.run(service.lanes.for_writing(batch_size(document.text for document in given)), store)
    return Response(status_code=204)


@router.get("/", summary="Name the service.")
async def show_info() -> dict[str, str]:
    return {"title": "Fahras, through Annif's REST API", "version": VERSION}


@router.get("/projects", response_model=Projects, summary="List the projects.")
async def list_projects(request: Request) -> Response:
    service = service_of(request)
    names = [BASE, *(model.name for model in service.models.of("tags"))]
    return await respond(request, service.lanes.reading, lambda tools: Projects([_project(tools, n) for n in names]))


@router.get("/projects/{project_id}", response_model=Project, summary="Describe a project.")
async def show_project(request: Request, project_id: ProjectId) -> Response:
    return await respond(request, service_of(request).lanes.reading, lambda tools: _project(tools, project_id))


def _model_of(request: Request, project_id: str) -> Path | None:
    return service_of(request).models.folder("tags", project_id)


def _project(tools: Tools, name: str) -> Project:
    model, kb = tools.models.folder("tags", name), tools.engine.kb
    written = ((model or kb.parts[0]) / storage.MANIFEST).stat().st_mtime
    title = f"Fahras: the model {name}" if model else f"Fahras: the base {kb.folder.name}"
    return Project(name, title, "ar", {"backend_id": "fahras"}, True, datetime.fromtimestamp(int(written), UTC))


def _read_form(body: bytes) -> SuggestForm:
    try:
        fields = dict(parse_qsl(body.decode(), keep_blank_values=True, errors="strict", max_num_fields=1000))
    except ValueError:
        raise ProblemError(400, "The body is not a form in UTF-8. Encode the text as UTF-8 first.") from None
    refuse_nul(fields.get("text", ""))
    try:
        return SuggestForm.model_validate(fields)
    except ValidationError as error:
        raise invalid(error.errors()) from None


def _subjects(tools: Tools, texts: list[str], model: Path | None, cutoffs: Cutoffs) -> list[list[Subject]]:
    top = min(cutoffs.limit, limits.RESULTS)
    found = list(tools.engine.pipe(texts, top, task="tag", threshold=cutoffs.threshold, model=model, evidence=False))
    notations = _notations(model) if model else {}
    return [[Subject(tag.uri, tag.label, notations.get(tag.uri), tag.score) for tag in tags] for tags in found]


def _accepted(document: IndexedDocument, known: dict[str, str], project_id: str) -> Document:
    """Named after its project and text, so that a text sent again replaces itself."""
    labels = []
    for subject in document.subjects:
        if not (label := known.get(subject.uri) or subject.label):
            raise ProblemError(400, f"The project has no subject {subject.uri[:200]!r}. Give its label too.")
        labels.append(label)
    name = f"{project_id}/{blake2b(document.text.encode(), digest_size=8).hexdigest()}"
    metadata = document.metadata | {"project": project_id}
    return Document(document.text, name, metadata=metadata, choices=Choices(accepted_tags=labels))
