"""Documents as rows of the record, checked on the way in."""

import datetime
import uuid
from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from fahras.errors import FahrasError
from fahras.formats.text import without_surrogates
from fahras.index.dates import first_day
from fahras.index.document import Choices, Document, Suggestions

LONGEST_TEXT = 10_000_000
LONGEST_ID = 1000
LONGEST_TITLE = 100_000
LARGEST_JSON = 10_000_000
BATCH_SIZE = 1_000_000


class Row(NamedTuple):
    """The record fills in the last three. `number` is the document's for life, and `change` is the count of the
    record's changes when it last changed. On the way in, `revision` is the least that it may have.
    """

    id: str
    text: str
    title: str
    date: str | None
    metadata: bytes | None  # these three are JSON
    choices: bytes | None
    suggestions: bytes | None
    revision: int
    number: int = 0
    change: int = 0
    updated: int = 0


def size_of(row: Row) -> int:
    """What a batch adds up: characters, and as many again as an empty document costs."""
    return len(row.text) + len(row.title) + len(row.metadata or b"") + 500


def content_of(document: Document) -> Row:
    name = uuid.uuid4().hex[:16] if document.id is None else storable(str(document.id))
    if not 0 < len(name) <= LONGEST_ID:
        raise FahrasError(f"The id {name[:40]!r} must have from 1 to {LONGEST_ID:,} characters.")
    if not isinstance(document.text, str) or not isinstance(document.title, str):
        raise TypeError(f"Document {name}: its text and title must be strings.")
    if len(document.text) > LONGEST_TEXT or len(document.title) > LONGEST_TITLE:
        raise FahrasError(
            f"Document {name}: a text may have {LONGEST_TEXT:,} characters and a title {LONGEST_TITLE:,}. Split it."
        )
    if document.metadata and not isinstance(document.metadata, Mapping):
        raise TypeError(f"Document {name}: its metadata must be a mapping.")
    return Row(
        name,
        storable(document.text),
        storable(document.title),
        first_day(document.date).isoformat() if document.date else None,
        as_json(dict(document.metadata), name) if document.metadata else None,
        as_json(document.choices, name) if document.choices else None,
        as_json(document.suggestions, name) if document.suggestions else None,
        max(document.revision, 1),
    )


def document_of(row: Row) -> Document:
    try:
        return Document(
            row.text,
            row.id,
            row.title,
            row.date,
            orjson.loads(row.metadata) if row.metadata else {},
            Choices(**orjson.loads(row.choices)) if row.choices else None,
            Suggestions(**orjson.loads(row.suggestions)) if row.suggestions else None,
            row.revision,
            datetime.datetime.fromtimestamp(row.updated, datetime.UTC).isoformat(),
        )
    except (ValueError, TypeError, OverflowError) as error:
        raise _damaged(row, error) from error


def metadata_of(row: Row) -> Mapping[str, object]:
    try:
        metadata: Mapping[str, object] = orjson.loads(row.metadata or b"{}")
    except ValueError as error:
        raise _damaged(row, error) from error
    return metadata


def suggested(row: Row) -> dict[str, Any]:
    """The fields of its `Suggestions`, unchecked and far faster than by `document_of`."""
    try:
        found = orjson.loads(row.suggestions or b"")
        return {name: found[name] for name in ("keyphrases", "tags", "concepts")}
    except (ValueError, TypeError, KeyError) as error:
        raise _damaged(row, error) from error


def _damaged(row: Row, error: Exception) -> FahrasError:
    return FahrasError(
        f"Document {row.id} is damaged in the index's record: {error}. Remove it and add it again, or restore the "
        "index from a backup."
    )


def as_json(value: object, name: str) -> bytes:
    try:
        encoded = orjson.dumps(value, default=str, option=orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY)
    except TypeError as error:
        raise FahrasError(f"Document {name}: its metadata or choices cannot be kept as JSON: {error}.") from None
    if len(encoded) > LARGEST_JSON:
        raise FahrasError(f"Document {name}: its metadata, choices or suggestions pass {LARGEST_JSON:,} bytes.")
    return encoded


def storable(text: str) -> str:
    """UTF-8 has no room for half an emoji."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return without_surrogates(text)
    return text
