"""What the inverted index holds of a document."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import tantivy

from fahras.formats.rows import as_text, header_key
from fahras.index.dates import day_number
from fahras.index.document import Document
from fahras.index.rows import Row, document_of, suggested
from fahras.index.terms import LEMMA, STOP, Terms, as_term, terms_of
from fahras.tags.selection import label_key

# Marked terms share a field with a document's words, and so its length. In fields of their own, which most
# documents may lack, BM25 would take the few that have them for very long ones.
TITLE, KEYPHRASE, ACCEPTED, CONCEPT = "t", "k", "a", "c"
WORDS, LEMMAS, FACETS = "words", "lemmas", "facets"

TAGS, YEAR, MONTH = "tags", "date.year", "date.month"
"""What can be counted, beside the keys of the metadata."""
ENRICHED = "=enriched"
"""The facet of a document with any concept."""

_FIELDS = {LEMMA: LEMMAS, STOP: LEMMAS, "#": FACETS, "=": FACETS}
_LONGEST_FACET = 500
_BREAK = " . "  # takes a position, so that no phrase runs from the title into the text


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field(WORDS, tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field(LEMMAS, tokenizer_name="whitespace", index_option="position")
    builder.add_text_field(FACETS, tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("number", indexed=True, fast=True)
    builder.add_unsigned_field("day", fast=True)
    return builder.build()


def field_of(term: str) -> str:
    return _FIELDS.get(term[0], WORDS)


def texts_of(row: Row) -> Iterator[str]:
    """What `encode` will most likely want the terms of."""
    yield row.text
    if row.title:
        yield row.title
    if row.suggestions:
        yield " ".join(suggested(row)["keyphrases"])


def encode(row: Row, known: Mapping[str, Terms]) -> tantivy.Document:
    """`known` has the terms of some texts."""

    def terms(text: str) -> Terms:
        return known.get(text) or terms_of(text)

    encoded, (words, lemmas) = tantivy.Document(), terms(row.text)
    if row.title:
        title = terms(row.title)
        words, lemmas = " ".join([title.words, words, *_marked(TITLE, title)]), title.lemmas + _BREAK + lemmas
    if row.date or row.metadata or row.choices or row.suggestions:
        document = document_of(row)
        concepts = list(_concept_terms(document))
        marked = _marked(KEYPHRASE, terms(" ".join(document.keyphrases)))
        marked += _marked(ACCEPTED, terms(" ".join(document.accepted))) if document.choices else []
        words = " ".join([words, *marked, *concepts])
        for facet in [*_facets(document), ENRICHED] if concepts else _facets(document):
            encoded.add_text(FACETS, facet)
    encoded.add_text(WORDS, words)
    encoded.add_text(LEMMAS, lemmas)
    encoded.add_unsigned("number", row.number)
    encoded.add_unsigned("day", day_number(row.date) if row.date else 0)
    return encoded


@lru_cache(1 << 15)
def concept_term(title: str) -> str:
    return as_term(CONCEPT, label_key(title))


def counted_facet(name: str, value: str = "") -> str:
    """A value as written, for counting."""
    return f"#{name if name in (TAGS, YEAR, MONTH) else '.' + header_key(name)}\0{value}"


def matched_facet(key: str | None, value: object) -> str:
    """A value of the metadata, or a tag, whatever its spelling: for filtering."""
    return f"={'' if key is None else '.' + header_key(key)}\0{label_key(as_text(value)[:_LONGEST_FACET])}"


def _marked(mark: str, terms: Terms) -> list[str]:
    return [mark + lemma for lemma in dict.fromkeys(terms.lemmas.split()) if lemma[0] == LEMMA]


def _concept_terms(document: Document) -> Iterator[str]:
    mentions = document.mentions
    for title in document.concepts:
        yield from [concept_term(title)] * (len(mentions.get(title, ())) or 1)


def _facets(document: Document) -> Iterator[str]:
    if document.date:
        yield from (counted_facet(YEAR, document.date[:4]), counted_facet(MONTH, document.date[:7]))
    for tag in document.tags:
        yield from _tag_facets(tag[:_LONGEST_FACET])
    for key, value in _values(document.metadata):
        yield from (counted_facet(key, value), matched_facet(key, value))


@lru_cache(1 << 15)
def _tag_facets(tag: str) -> tuple[str, str]:
    return counted_facet(TAGS, tag), matched_facet(None, tag)


def _values(metadata: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Each item of a list is a value. Longer texts are kept, but are no use as filters."""
    for key, value in metadata.items():
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict | list) and 0 < len(text := as_text(item).strip()) <= _LONGEST_FACET:
                yield key, text
