"""Files in and out: the text of an upload, and exports."""

import io
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from fastapi import Request, Response, UploadFile
from fastapi.responses import StreamingResponse

from fahras.errors import FahrasError
from fahras.formats.documents import read_documents
from fahras.index import Index
from fahras.server import limits
from fahras.server.problems import ProblemError
from fahras.server.routes.documents import Id, looking_for
from fahras.server.routing import new_router, respond, service_of
from fahras.server.service import Tools

router = new_router("/api", "Files")

_JSON_LINES = "application/jsonl"
_LINES: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {_JSON_LINES: {}}}}}
_CHUNK_BYTES = 1 << 18


@dataclass
class Extracted:
    title: str
    text: str


@router.post("/extract", response_model=Extracted, summary="Give the title and text of a TXT, DOCX or HTML file.")
async def extract(request: Request, file: UploadFile) -> Response:
    # Small files can unpack to large ones.
    return await respond(request, service_of(request).lanes.long, lambda _: _extracted(file.file, file.filename or ""))


@router.get("/export", summary="Export every document, as `fahras index import` reads them.", **_LINES)
async def export(request: Request) -> Response:
    return await _download(request, "documents.jsonl", lambda index, stream: index.export(stream))


@router.get("/export/training", summary="Export the accepted tags and phrases, as `fahras train` reads them.", **_LINES)
async def export_training(request: Request) -> Response:
    return await _download(request, "training.jsonl", lambda index, stream: index.export_training(stream))


@router.get("/documents/{id}/export", summary="Export a document with its index.")
async def export_document(request: Request, id: Id) -> Response:
    def write(tools: Tools) -> bytes:
        with looking_for(tools.index, id), io.BytesIO() as stream:
            tools.index.export(stream, id)
            return stream.getvalue()

    service = service_of(request)
    content = await service.run(service.lanes.reading, write)
    return Response(content, headers=_saved_as("document.json"), media_type="application/json")


def _extracted(upload: BinaryIO, name: str) -> Extracted:
    """Of the client's name for the file, only the suffix is used."""
    suffix = re.search(r"(?:\.[a-zA-Z0-9]{1,8})?\Z", name[-9:])
    with tempfile.TemporaryDirectory(prefix="fahras-") as folder:
        path = Path(folder, f"upload{suffix[0] if suffix else ''}")
        with path.open("wb") as copy:
            shutil.copyfileobj(upload, copy)
        try:
            documents = list(islice(read_documents(path), 2))
        except FahrasError as error:
            raise ProblemError(422, str(error).replace(str(path), name[-100:] or "The file")) from None
    if len(documents) != 1:
        raise ProblemError(422, "The file must hold one document. To add a table of them, use `fahras index add`.")
    if len(documents[0].text) > limits.TEXT_CHARACTERS:
        raise ProblemError(413, f"The text is over the limit of {limits.TEXT_CHARACTERS:,} characters. Split the file.")
    lines = documents[0].text.replace("\0", "").strip().splitlines()
    return Extracted(documents[0].title, "\n".join(map(str.rstrip, lines)))


async def _download(request: Request, name: str, write: Callable[[Index, BinaryIO], object]) -> Response:
    """Through a file, so that a slow client holds neither memory nor the index's snapshot."""

    def spool(tools: Tools) -> BinaryIO:
        stream = tempfile.TemporaryFile()  # noqa: SIM115
        write(tools.index, stream)
        return stream

    service = service_of(request)
    stream = await service.run(service.lanes.long, spool)
    headers = _saved_as(name) | {"Content-Length": str(stream.tell())}
    return StreamingResponse(_chunks(stream), headers=headers, media_type=_JSON_LINES)


def _chunks(stream: BinaryIO) -> Iterator[bytes]:
    with stream:
        stream.seek(0)
        yield from iter(lambda: stream.read(_CHUNK_BYTES), b"")


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
