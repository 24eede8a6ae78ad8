"""Documents as JSON, for moving them between indexes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import orjson

from fahras.errors import FahrasError
from fahras.formats.records import read_records
from fahras.formats.rows import as_text
from fahras.index.dates import first_day
from fahras.index.document import Choices, Document, Suggestions
from fahras.index.results import DocumentIndex


def as_line(document: Document) -> bytes:
    return orjson.dumps(_as_object(document), option=orjson.OPT_APPEND_NEWLINE)


def as_file(document: Document, index: DocumentIndex) -> bytes:
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_INDENT_2
    return orjson.dumps({**_as_object(document), "index": index}, option=options)


def as_examples(documents: Iterable[Document]) -> Iterator[bytes]:
    """A line for each document with an accepted tag or phrase. Its title leads its text, as in enrichment."""
    for document in documents:
        if document.choices and document.accepted:
            example = {
                "id": document.id,
                "text": f"{document.title}\n{document.text}" if document.title else document.text,
                "tags": document.choices.accepted_tags,
                "keyphrases": document.choices.accepted_phrases,
            }
            yield orjson.dumps(example, option=orjson.OPT_APPEND_NEWLINE)


def read_exported(path: Path) -> Iterator[Document]:
    """Either form. The weights in a file are not read: they depend on the other documents of an index."""
    for record in read_records(path, {}, required=("id", "text")):
        try:
            yield _document(record.text("id"), record.text("text"), record.raw)
        except (FahrasError, TypeError, ValueError, AttributeError) as error:
            raise FahrasError(
                f"{record.where}: this is not a document as `fahras index export` writes it ({error}). "
                "For other files, use `fahras index add`."
            ) from None


def _as_object(document: Document) -> dict[str, object]:
    return {"id": document.id} | {each.name: getattr(document, each.name) for each in fields(document)}


def _document(name: str, text: str, raw: Mapping[str, Any]) -> Document:
    if unknown := raw.keys() - {"index", *(each.name for each in fields(Document))}:
        raise ValueError(f"it has the field {min(unknown)!r}")
    revision = int(raw.get("revision") or 0)
    if not 0 <= revision < 2**53:
        raise ValueError("its revision is out of range")
    return Document(
        text,
        name,
        as_text(raw.get("title")),
        first_day(raw["date"]).isoformat() if raw.get("date") else None,
        dict(raw.get("metadata") or {}),
        Choices(**raw["choices"]) if raw.get("choices") else None,
        Suggestions(**raw["suggestions"]) if raw.get("suggestions") else None,
        revision,
    )
