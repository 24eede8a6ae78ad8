"""Documents with the tags that people gave them: tables, and Annif's corpus formats."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from fahras.errors import FahrasError
from fahras.formats.documents import Document, read_documents
from fahras.formats.files import suffix
from fahras.formats.records import (
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    head_of,
    listed,
    matching_headers,
    named_headers,
    texts_in,
)
from fahras.formats.rows import OnError, as_text, sound
from fahras.formats.text import numbered_lines, text_of

TAG_COLUMNS = (
    *("tags", "subjects", "subject uris", "labels", "keywords", "topics", "uris", "tag", "subject", "label"),
    *("categories", "category", "وسوم", "وسم", "كلمات مفتاحية", "كلمات دلالية", "موضوعات", "مواضيع", "رؤوس الموضوعات"),
    *("تصنيفات", "تصنيف", "keyphrases", "subject headings", "subject heading", "رأس الموضوع", "موضوع"),
)
_LABEL_KEYS = ("label", "name", "title", "term", "tag", "text")
_NUMBERING = re.compile(r"[\s._#(-]{0,3}\d{1,3}\)?$")
_SUBJECT_SUFFIXES = (".tsv", ".key")
_URI = re.compile(r"<([^\s<>]+)>|((?:https?://|urn:)[^\s<>]+)")
_URI_LIST = re.compile(r"(?:\s*+(?:<[^\s<>]++>|(?:https?://|urn:)(?:(?![,;|](?:http|urn:))[^\s<>|])++)[,;|]?)+\s*")
_BETWEEN_URIS = re.compile(r"[,;|]?\s+|\||[,;](?=http|urn:|<)|(?<=>)(?=<)")


class GoldTag(NamedTuple):
    """Either may be empty, but not both."""

    label: str
    uri: str = ""


@dataclass(frozen=True, slots=True)
class TaggedDocument:
    """`fields` are the input's columns other than the id, the text and the tags."""

    id: str | int | None
    text: str
    tags: tuple[GoldTag, ...]
    fields: Mapping[str, object] = field(default_factory=dict)


def read_tagged(
    path: Path,
    text_column: str | None = None,
    id_column: str | None = None,
    tags_column: str | None = None,
    on_error: OnError | None = None,
) -> Iterator[TaggedDocument]:
    """Stream a table, a file in Annif's TSV format, or a folder of texts with their subject files.

    A document without tags is kept. A source in which none could have any is refused. A bad record goes to
    `on_error` if that is given, and is raised if not.
    """
    if path.is_dir():
        return sound(_folder(path), on_error)
    if _is_annif_tsv(path):
        return sound(_annif_tsv(path), on_error)
    return _table(path, read_documents(path, text_column, id_column, on_error=on_error, titled=True), tags_column)


def gold_tags(items: Iterable[object]) -> tuple[GoldTag, ...]:
    """The distinct tags among labels, URIs, `GoldTag`s and objects with a label or a URI."""
    return tuple(dict.fromkeys(tag for item in items if any(tag := _gold_tag(item))))


def _gold_tag(item: object) -> GoldTag:
    if isinstance(item, tuple):
        label, uri = item
    elif isinstance(item, dict):
        label, uri = _first_of(item, _LABEL_KEYS), _first_of(item, ("uri", "url"))
    else:
        text = as_text(item).strip()
        label, uri = ("", text) if _URI.fullmatch(text) else (text, "")
    return GoldTag(" ".join(label.split()), uri.strip().strip("<>"))


def _first_of(item: dict[str, object], names: tuple[str, ...]) -> str:
    return next((as_text(item[key]) for key in matching_headers(tuple(item), names)), "")


def _table(path: Path, documents: Iterator[Document], tags_column: str | None) -> Iterator[TaggedDocument]:
    # A JSON record may leave out an empty field, so only a whole file without the column is at fault.
    waiting: list[TaggedDocument] | None = []
    for document in documents:
        found = _tag_columns(tuple(document.fields), tags_column)
        others = {header: cell for header, cell in document.fields.items() if header not in found}
        tags = tuple(dict.fromkeys(tag for header in found for tag in _tags_in(document.fields[header])))
        tagged = TaggedDocument(document.id, document.text, tags, others)
        if waiting is not None and not found:
            waiting.append(tagged)
            continue
        yield from waiting or ()
        waiting = None
        yield tagged
    if not waiting:
        return
    if waiting[0].id == path.name and suffix(path) not in (*JSON_SUFFIXES, *TABLE_SUFFIXES):
        raise FahrasError(f"{path}: this is a text without tags. Give a table with the columns text and tags.")
    beside = f", only {listed(waiting[0].fields)}" if waiting[0].fields else ""
    wanted = repr(tags_column) if tags_column else "of tags"
    raise FahrasError(f"{path}: there is no column {wanted} beside the text{beside}. Name it with --tags-column.")


@lru_cache(maxsize=256)
def _tag_columns(headers: tuple[str, ...], tags_column: str | None) -> list[str]:
    """Catalogues often have a column for each subject: "Subject 1", "Subject 2" and so on."""
    if tags_column:
        return named_headers(headers, tags_column)
    names = [_NUMBERING.sub("", header) for header in headers]
    best = matching_headers(headers, TAG_COLUMNS) or matching_headers(names, TAG_COLUMNS)
    return [header for header, name in zip(headers, names, strict=True) if name in best[:1]]


def _tags_in(cell: object) -> tuple[GoldTag, ...]:
    if isinstance(cell, list | dict):
        return gold_tags(cell if isinstance(cell, list) else [cell])
    if _URI_LIST.fullmatch(text := as_text(cell).strip()):
        return gold_tags(GoldTag("", uri) for uri in _BETWEEN_URIS.split(text.rstrip(",;")))
    return gold_tags(texts_in(cell))


def _is_annif_tsv(path: Path) -> bool:
    """It has no header: the first line with anything after a tab has URIs there."""
    if suffix(path) not in (".tsv", ".tab", ".txt", ""):
        return False
    second_cells = (line.partition("\t")[2].strip() for line in head_of(path).splitlines())
    return bool(_URI_LIST.fullmatch(next(filter(None, second_cells), "")))


def _annif_tsv(path: Path) -> Iterator[TaggedDocument | FahrasError]:
    for where, line in numbered_lines(path):
        text, tab, uris = line.partition("\t")
        if not tab or (uris.strip() and not _URI_LIST.fullmatch(uris)):
            yield FahrasError(f"{where}: this is not a text, a tab and URIs. Keep each document on one line.")
        else:
            yield TaggedDocument(int(where.rpartition(" ")[2]), text, _tags_in(uris))


def _folder(folder: Path) -> Iterator[TaggedDocument | FahrasError]:
    files = {path.with_suffix(path.suffix.lower()): path for path in sorted(folder.rglob("[!.]*")) if path.is_file()}
    subjects = {
        path: next((files[other] for end in _SUBJECT_SUFFIXES if (other := name.with_suffix(end)) in files), None)
        for name, path in files.items()
        if name.suffix == ".txt"
    }
    if not any(subjects.values()):
        raise FahrasError(
            f"{folder}: no .txt file here has a .tsv or .key file of subjects with the same name. "
            "Add them, or name a table with the columns text and tags."
        )
    for path, listing in subjects.items():
        name = path.relative_to(folder).as_posix().encode(errors="backslashreplace").decode()
        try:
            tags = gold_tags(map(_subject, text_of(listing).splitlines())) if listing else ()
            yield TaggedDocument(name, text_of(path), tags)
        except FahrasError as error:
            yield error


def _subject(line: str) -> GoldTag:
    """A label, a URI, or a URI and a label with a tab between. A notation may follow."""
    first, *rest = line.strip().split("\t")
    return GoldTag(rest[0] if rest else "", first) if _URI.fullmatch(first.strip()) else GoldTag(first)
