"""A semantic dictionary: terms with their synonyms and their broader, narrower and related terms."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import digits
from typing import NamedTuple

from fahras.errors import FahrasError
from fahras.formats import label_lists
from fahras.formats.files import suffix
from fahras.formats.json_rows import is_json
from fahras.formats.records import Record, head_of, listed, read_records, texts_in
from fahras.formats.rows import header_key
from fahras.formats.skos import rdf_syntax, read_skos
from fahras.formats.subjects import Subject
from fahras.formats.synonyms import listed_sets

MOST_SYNONYMS = 500
MOST_WORDS = 30

_COLUMNS = {
    "term": ("word", "headword", "descriptor", "label", "prefLabel", "title", "compound", "terms", "compounds",
             "المصطلح", "الكلمة", "الواصفة", "المفهوم", "المصطلحات"),
    "synonyms": ("synonym", "words", "aliases", "altLabel", "used for", "UF", "المرادفات", "المرادف", "المترادفات",
                 "الكلمات"),
    "broader": ("broader term", "broader terms", "BT", "parent", "parents", "hypernym", "الأعم", "المصطلح الأعم"),
    "narrower": ("narrower term", "narrower terms", "NT", "hyponym", "hyponyms", "الأخص", "المصطلح الأخص"),
    "related": ("related term", "related terms", "RT", "see also", "ذات صلة", "ذو صلة", "المرتبط", "مصطلحات مرتبطة",
                "انظر أيضا"),
}  # fmt: skip
_FIELDS = {header_key(name): field for field, names in _COLUMNS.items() for name in (field, *names)}
_TERM_HEADERS = frozenset(name for name, field in _FIELDS.items() if field == "term")
_ANY_SEPARATOR = re.compile("[|\t,،;؛]")


class DictionaryEntry(NamedTuple):
    """Any term of several words is a compound."""

    term: str
    synonyms: Sequence[str] = ()
    broader: Sequence[str] = ()
    narrower: Sequence[str] = ()
    related: Sequence[str] = ()


def read_dictionary(path: Path) -> list[DictionaryEntry]:
    """From a table, a SKOS vocabulary, a wordnet, or a list with a compound or a set of synonyms on each line."""
    entries = [_checked(entry, where) for where, entry in _entries(path)]
    if not any(any(entry[1:]) or len(entry.term.split()) > 1 for entry in entries):
        raise FahrasError(
            f"{path}: it holds no relation and no compound. "
            "Give it a term column, and one named synonyms, broader, narrower or related."
        )
    return entries


def _entries(path: Path) -> Iterator[tuple[str, DictionaryEntry]]:
    head = head_of(path)
    if syntax := rdf_syntax(head, suffix(path)):
        yield from ((str(path), entry) for entry in _from_subjects(read_skos(path, syntax)))
    elif not head or is_json(head) or label_lists.has_header(head, _FIELDS.keys(), _TERM_HEADERS):
        yield from ((record.where, _from_record(record)) for record in read_records(path, _COLUMNS))
    elif _ANY_SEPARATOR.search(head):
        yield from ((str(path), DictionaryEntry(words[0], words[1:])) for _, words in listed_sets(path) if words)
    else:
        yield from ((str(path), DictionaryEntry(subject.label)) for subject in label_lists.read_label_list(path))


def _from_subjects(subjects: list[Subject]) -> Iterator[DictionaryEntry]:
    labels = {subject.uri or subject.label: subject.label for subject in subjects}
    for subject in subjects:
        broader, related = ([labels[other] for other in others] for others in (subject.parents, subject.related))
        yield DictionaryEntry(subject.label, subject.aliases, broader, (), related)


def _from_record(record: Record) -> DictionaryEntry:
    """A relation may be spread over columns: synonym 1, synonym 2."""
    cells: dict[str, list[str]] = {field: [] for field in _COLUMNS}
    fields = {header: _FIELDS.get(header_key(header).rstrip(digits)) for header in record.raw}
    for header, field in fields.items():
        if field:
            cells[field] += texts_in(record.raw[header])
    if not {"term", "synonyms"} & set(fields.values()):
        raise FahrasError(f'{record.where}: there is no "term" column, only {listed(record.raw)}. Name one of them so.')
    if set(fields.values()) == {"term", None}:
        raise FahrasError(
            f"{record.where}: none of {listed(record.raw)} names a relation. "
            "Name a column synonyms, broader, narrower or related or, for a list of compounds, keep the terms alone."
        )
    names = cells["term"] + cells["synonyms"]
    if not names and any(cells.values()):
        raise FahrasError(f"{record.where}: the term is empty. Write it, or delete the row.")
    return DictionaryEntry("".join(names[:1]), names[1:], cells["broader"], cells["narrower"], cells["related"])


def _checked(entry: DictionaryEntry, where: str) -> DictionaryEntry:
    if len(entry.synonyms) > MOST_SYNONYMS:
        raise FahrasError(f"{where}: {entry.term[:40]!r} has more than {MOST_SYNONYMS} synonyms. List them as related.")
    for term in (entry.term, *entry.synonyms, *entry.broader, *entry.narrower, *entry.related):
        if len(term.split()) > MOST_WORDS:
            raise FahrasError(f"{where}: {term[:40]!r}… has more than {MOST_WORDS} words. Put | between terms.")
    return entry
