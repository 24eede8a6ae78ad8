"""What the inverted index holds of a document."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from fahras.formats.rows import as_text, header_key
from fahras.index.dates import day_number
from fahras.index.document import Document
from fahras.index.rows import Row, document_of, suggested
from fahras.index.terms import CONCEPT, COUNTED, MATCHED, STOP, as_term, key, keys_of_chunks
from fahras.tags.selection import label_key

TAGS, YEAR, MONTH = "tags", "date.year", "date.month"
"""What can be counted, beside the keys of the metadata."""

_LONGEST_FACET = 500
_BREAK = key(STOP + ".")  # takes a position, so that no phrase runs from the title into the text


class Fields(NamedTuple):
    number: int
    day: int
    words: bytes
    """The keys of the title's and the text's terms."""
    marked: tuple[bytes, bytes, bytes]
    """Those of the texts whose lemmas get each of `MARKS`."""
    labels: list[str]
    """The terms of concepts, once for each mention, and of facets."""


def texts_of(row: Row) -> Iterator[str]:
    """What `fields_of` will most likely want the keys of."""
    yield row.text
    if row.title:
        yield row.title
    if row.suggestions:
        yield " ".join(suggested(row)["keyphrases"])


def fields_of(row: Row, known: Mapping[str, bytes]) -> Fields:
    """`known` has the keys of some texts."""

    def keys(text: str) -> bytes:
        return (known.get(text) or keys_of_chunks.of_text(text)) if text else b""

    title, words = keys(row.title), keys(row.text)
    if title:
        words = title + _BREAK + words
    if not (row.date or row.metadata or row.choices or row.suggestions):
        return Fields(row.number, 0, words, (title, b"", b""), [])
    document = document_of(row)
    marked = title, keys(" ".join(document.keyphrases)), keys(" ".join(document.accepted))
    labels = [*_concept_terms(document), *_facets(document)]
    return Fields(row.number, day_number(row.date) if row.date else 0, words, marked, labels)


@lru_cache(1 << 15)
def concept_term(title: str) -> str:
    return as_term(CONCEPT, label_key(title))


def counted_facet(name: str, value: str = "") -> str:
    """A value as written, for counting."""
    return f"{COUNTED}{name if name in (TAGS, YEAR, MONTH) else '.' + header_key(name)}\0{value}"


def matched_facet(name: str | None, value: object) -> str:
    """A value of the metadata, or a tag, whatever its spelling: for filtering."""
    return f"{MATCHED}{'' if name is None else '.' + header_key(name)}\0{label_key(as_text(value)[:_LONGEST_FACET])}"


def _concept_terms(document: Document) -> Iterator[str]:
    mentions = document.mentions
    for title in document.concepts:
        yield from [concept_term(title)] * (len(mentions.get(title, ())) or 1)


def _facets(document: Document) -> Iterator[str]:
    if document.date:
        yield from (counted_facet(YEAR, document.date[:4]), counted_facet(MONTH, document.date[:7]))
    for tag in document.tags:
        yield from _tag_facets(tag[:_LONGEST_FACET])
    for name, value in _values(document.metadata):
        yield from (counted_facet(name, value), matched_facet(name, value))


@lru_cache(1 << 15)
def _tag_facets(tag: str) -> tuple[str, str]:
    return counted_facet(TAGS, tag), matched_facet(None, tag)


def _values(metadata: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Each item of a list is a value. Longer texts are kept, but are no use as filters."""
    for name, value in metadata.items():
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict | list) and 0 < len(text := as_text(item).strip()) <= _LONGEST_FACET:
                yield name, text
