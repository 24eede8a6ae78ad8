"""Reading articles and vocabularies. docs/knowledge-bases.md lists the formats."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path

from fahras.errors import FahrasError
from fahras.formats import label_lists
from fahras.formats.files import Progress, suffix
from fahras.formats.json_rows import is_json
from fahras.formats.records import JSON_SUFFIXES, Record, head_of, listed, read_records
from fahras.formats.rows import as_text, header_key
from fahras.formats.skos import rdf_syntax, read_skos
from fahras.formats.subjects import Subject, Wording, bare_uri, choose_names, choose_note
from fahras.formats.workbook_rows import WORKBOOK_SUFFIXES
from fahras.knowledge import headings
from fahras.knowledge.entries import CONCEPT_TYPES, ConceptEntry, ConceptType, Entry

COLUMNS = {
    "title": ("label", "name", "term", "prefLabel", "preferred label", "heading", "subject heading", "subject", "tag",
              "concept", "العنوان", "الاسم", "المصطلح", "رأس الموضوع", "الموضوع", "الوسم", "التسمية", "المفهوم",
              "الواصفة"),
    "text": ("content", "body", "النص"),
    "description": ("definition", "note", "scope note", "الوصف", "التعريف", "التبصرة"),
    "aliases": ("alias", "synonyms", "synonym", "altLabel", "alt labels", "variants", "used for", "UF", "المرادفات",
                "المرادف", "الأسماء البديلة", "أسماء أخرى", "البدائل", "مستخدم بدلا من"),
    "categories": ("category", "parents", "parent", "broader", "broader term", "BT", "parent id", "parent uri",
                   "التصنيفات", "التصنيف", "الأب", "الأعم", "المصطلح الأعم", "الفئة"),
    "uri": ("url", "NewsCode-URI", "المعرف", "الرابط"),
    "id": ("code", "الرمز", "الرقم"),
    "notation": ("رقم التصنيف",),
    "type": ("النوع",),
    "retired": ("deprecated", "retired date", "ملغى"),
}  # fmt: skip

_LABEL_HEADERS = ("label_ar", "label_en", "name_ar", "name_en", "name_en-GB")
_KNOWN = frozenset(map(header_key, chain(COLUMNS, _LABEL_HEADERS, *COLUMNS.values())))
_TITLE_HEADERS = frozenset(map(header_key, ("title", *COLUMNS["title"], *_LABEL_HEADERS)))
_NO_PARENT = ("0", "-1", "NULL", "null")  # as databases export it
# label_ar, as Annif has it, or Name (en-GB), as IPTC has it.
_IN_LANGUAGE = re.compile(r"(?i)(?:((?:pref)?label|name)|definition)[ _@(-]+(?!id|url|uri)([a-z]{2}(?:-\w+)*)\)?")
_NO = frozenset(map(header_key, ("", "0", "false", "no", "لا")))
_TYPE_NAMES: dict[str, ConceptType] = {
    header_key(name): kind
    for kind, names in zip(
        CONCEPT_TYPES,
        ("مفهوم موضوع topic", "شخص", "مكان location", "منظمة مؤسسة organisation", "عمل", "حدث"),
        strict=True,
    )
    for name in (kind, *names.split())
}
_MARKUP = re.compile(r"(?i)\s*<(?:\?xml|!doctype|html[\s>])")
_LIST_MARK = re.compile("[|;؛\n]")


def read_vocabulary(path: Path, on_progress: Progress | None = None) -> Iterator[Entry]:
    head, kind = head_of(path), suffix(path)
    if syntax := rdf_syntax(head, kind):
        return _from_subjects(read_skos(path, syntax, on_progress))
    if _MARKUP.match(head):
        raise FahrasError(f"{path}: this XML or HTML is neither a wiki's dump nor RDF. Export it as SKOS or CSV.")
    is_table = (
        not head or kind in JSON_SUFFIXES or is_json(head) or label_lists.has_header(head, _KNOWN, _TITLE_HEADERS)
    )
    if not is_table:
        if label_lists.is_annif_tsv(head):
            return _from_subjects(label_lists.read_annif_tsv(path, on_progress))
        if label_lists.is_label_list(head, kind):
            return _from_subjects(label_lists.read_label_list(path, on_progress))
    return _from_records(read_records(path, {**COLUMNS, "label": _LABEL_HEADERS}, (), on_progress), kind)


def concept_of(record: Record) -> ConceptEntry:
    """A record with a text column is an article; one without is a vocabulary's concept."""
    title, aliases = " ".join(record.text("title").split()), record.texts("aliases")
    text = record.text("text") or record.text("description")
    labels, notes = _in_languages(record)
    if labels:
        title, translations = choose_names([Wording(title), *labels])
        aliases += translations
    if not title:
        raise FahrasError(f"{record.where}: the title is empty. Give the concept a title, or delete the row.")
    return ConceptEntry(
        title,
        text or choose_note(notes),
        aliases,
        [bare_uri(parent) for parent in record.texts("categories")],
        bare_uri(record.text("uri")),
        _type_of(record),
        curated=not record.has("text"),
        notation=record.text("notation").strip(),
    )


def _from_subjects(subjects: Iterable[Subject]) -> Iterator[ConceptEntry]:
    yield from _with_headings(
        [
            ConceptEntry(s.label, s.note, list(s.aliases), list(s.parents), s.uri, curated=True, notation=s.notation)
            for s in subjects
        ]
    )


def _from_records(records: Iterator[Record], kind: str) -> Iterator[ConceptEntry]:
    """Articles stream. A vocabulary's rows refer to each other, so they are gathered first."""
    rows: list[Record] = []
    retired: list[Record] = []
    for record in records:
        labels = _in_languages(record)[0]
        if not record.has("title") and not labels:
            if kind in WORKBOOK_SUFFIXES and len(record.raw) == 1:
                yield from _from_subjects(_bare_column(record, records))
                return
            raise FahrasError(
                f'{record.where}: there is no "title" column, only {listed(record.raw)}. '
                "Name one of them title, label, name, العنوان or المصطلح, or add a header row."
            )
        if record.has("text"):
            yield concept_of(record)
        else:
            # Annif keeps a deprecated subject as an address with no label.
            is_named = record.has("title") or any(label.text.strip() for label in labels)
            (rows if is_named and header_key(record.text("retired")) in _NO else retired).append(record)
    yield from _with_headings(_table_concepts(rows, retired))


def _bare_column(first: Record, rest: Iterator[Record]) -> Iterator[Subject]:
    """A sheet with no header, whose first label was taken for one."""
    (top,) = first.raw
    if not label_lists.is_list_header(top):
        yield Subject("", label_lists.checked_label(top, first.where))
    for record in chain([first], rest):
        if len(record.raw) > 1:
            raise FahrasError(f"{record.where}: a list has one label to a row. For more columns, add a header row.")
        yield Subject("", label_lists.checked_label(as_text(record.raw[top]), record.where))


def _table_concepts(rows: list[Record], retired: list[Record]) -> list[ConceptEntry]:
    concepts = [concept_of(row) for row in rows]
    gone = (bare_uri(row.text(field)) for row in retired for field in ("id", "uri", "title"))
    references = dict.fromkeys([*_NO_PARENT, *gone], "")
    references |= {row.text("id").strip(): c.uri or c.title for row, c in zip(rows, concepts, strict=True)}
    references |= {name: name for concept in concepts for name in (concept.title, concept.uri)}
    references.pop("", None)
    # Headings hold commas, which part a cell only where the column has no other way to list.
    marked = {field for field in ("aliases", "categories") if any(_LIST_MARK.search(row.text(field)) for row in rows)}

    def is_whole(row: Record, field: str) -> bool:
        cell = row.text(field).strip()
        if len(row.texts(field)) < 2 or cell.startswith("[") or _LIST_MARK.search(cell):
            return False
        return field in marked or cell in references or headings.is_one_heading(cell)

    for row, concept in zip(rows, concepts, strict=True):
        if is_whole(row, "aliases"):
            concept.aliases[: len(row.texts("aliases"))] = [row.text("aliases").strip()]
        if is_whole(row, "categories"):
            concept.categories = [bare_uri(row.text("categories"))]
        concept.categories = [kept for parent in concept.categories if (kept := references.get(parent, parent))]
    return concepts


def _with_headings(concepts: list[ConceptEntry]) -> list[ConceptEntry]:
    """Add what a heading's form implies: its natural word order, a person's type, and the heading that it divides."""
    references = {headings.heading_key(concept.title): concept.uri or concept.title for concept in concepts}
    for concept in concepts:
        natural = [name for heading in (concept.title, *concept.aliases) for name in headings.natural_names(heading)]
        concept.aliases = [name for name in dict.fromkeys(concept.aliases + natural) if name != concept.title]
        if not concept.type and headings.is_personal_name(concept.title):
            concept.type = "person"
        broader = [references[key] for key in headings.broader_headings(concept.title) if key in references]
        concept.categories = list(dict.fromkeys(concept.categories + broader[:1]))
    return concepts


def _in_languages(record: Record) -> tuple[list[Wording], list[Wording]]:
    """The labels and the definitions in columns whose headers name a language."""
    labels: list[Wording] = []
    notes: list[Wording] = []
    for header, is_label, language in _language_columns(tuple(record.raw)):
        (labels if is_label else notes).append(Wording(as_text(record.raw[header]), language))
    return labels, notes


@lru_cache(maxsize=256)
def _language_columns(headers: tuple[str, ...]) -> list[tuple[str, bool, str]]:
    return [(header, bool(named[1]), named[2]) for header in headers if (named := _IN_LANGUAGE.fullmatch(header))]


def _type_of(record: Record) -> ConceptType | None:
    named = record.text("type").strip()
    if named and header_key(named) not in _TYPE_NAMES:
        raise FahrasError(f"{record.where}: the type {named!r} is unknown. Use one of {', '.join(CONCEPT_TYPES)}.")
    return _TYPE_NAMES.get(header_key(named))
