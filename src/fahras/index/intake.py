"""Turning the records of a user's file into documents: which columns are the date, the tags and the metadata."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b

from fahras.errors import FahrasError
from fahras.formats.documents import Document as Source
from fahras.formats.records import Record, listed, matching_headers
from fahras.formats.rows import as_text
from fahras.index.dates import first_day
from fahras.index.document import Choices, Document
from fahras.index.rows import storable

_HEADERS = {
    "date": ("date", "published", "published at", "publication date", "created at", "تاريخ", "تاريخ النشر"),
    "tags": ("tags", "وسوم"),
    "keyphrases": ("keyphrases", "keywords", "الكلمات المفتاحية"),
}


class Intake:
    """`on_undated` hears of each date that cannot be read. Its document is kept, with that column as metadata."""

    def __init__(self, date_column: str | None, date_format: str | None, on_undated: Callable[[str], None]) -> None:
        self._date_column, self._date_format, self._on_undated = date_column, date_format, on_undated
        self._columns = lru_cache(256)(self._choose_columns)

    def documents(self, read: Iterable[Source], by_place: bool = False) -> Iterator[Document]:
        """One without an id is named after its content, so it replaces only itself, or else `by_place`."""
        for source in read:
            if not (source.text.strip() or source.title or source.fields) and not isinstance(source.id, str):
                continue  # a blank line
            named = source.id is not None and (by_place or _has_own_id(source))
            yield self._document(source, str(source.id) if named else _digest(source))

    def _document(self, source: Source, name: str) -> Document:
        if not source.fields and not self._date_column:
            return Document(source.text, name, source.title.strip())
        record = Record(name, source.fields, columns := self._columns(tuple(source.fields)))
        date = self._date(name, record.text("date").strip())
        used = {header for field, header in columns.items() if field != "date" or date}
        metadata = {
            header: cell
            for header, cell in source.fields.items()
            if header not in used and cell not in (None, "") and cell is not source.title
        }
        phrases, tags = record.texts("keyphrases"), record.texts("tags")
        choices = Choices(accepted_phrases=phrases, accepted_tags=tags) if phrases or tags else None
        return Document(source.text, name, source.title.strip(), date, metadata, choices)

    def _choose_columns(self, headers: tuple[str, ...]) -> dict[str, str]:
        wanted = {**_HEADERS, "date": (self._date_column,)} if self._date_column else _HEADERS
        columns = {field: found[0] for field, names in wanted.items() if (found := matching_headers(headers, names))}
        if self._date_column and "date" not in columns:
            raise FahrasError(f"There is no column {self._date_column!r}, only {listed(headers)}. Check --date-column.")
        return columns

    def _date(self, name: str, written: str) -> str | None:
        if not written:
            return None
        with suppress(ValueError):
            if self._date_format:
                return datetime.datetime.strptime(written, self._date_format).date().isoformat()
        with suppress(FahrasError):
            return first_day(written).isoformat()
        self._on_undated(f"{written[:40]!r} in document {name}")
        return None


def _has_own_id(source: Source) -> bool:
    """The reader numbers the others, from 1 in every file."""
    if isinstance(source.id, str) or not source.origin:
        return isinstance(source.id, str)
    column = source.origin.columns.id
    return bool(column and as_text(source.origin.row.cells.get(column)).strip())


def _digest(source: Source) -> str:
    content = "\0".join([source.title, source.text, *map(str, source.fields.values())])
    return blake2b(storable(content).encode(), digest_size=8).hexdigest()
