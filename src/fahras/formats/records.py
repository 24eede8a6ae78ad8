"""Records with named fields, from JSON, CSV, TSV or a workbook."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from fahras.errors import FahrasError
from fahras.formats.csv_rows import csv_rows
from fahras.formats.files import Progress, open_binary, suffix
from fahras.formats.json_rows import is_json, json_rows
from fahras.formats.rows import Rows, as_text, header_key, sound
from fahras.formats.text import decode, without_surrogates
from fahras.formats.workbook_rows import WORKBOOK_SUFFIXES, starts_as_workbook, workbook_rows

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOK_SUFFIXES)

_LIST_SEPARATORS = ("|", ";؛", "\n", "،", ",")
# How pandas saves a list in a cell: ['a', 'b'].
_PYTHON_LIST = re.compile(r"""\[(?:\s*+(?:'[^'\\]*'|"[^"\\]*")\s*+,?)*\s*\]""")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")


@dataclass(frozen=True, slots=True)
class Record:
    """One row or object. `raw` has all its columns, under the names that the file gives them."""

    where: str
    raw: Mapping[str, object]
    _headers: Mapping[str, str]

    def has(self, field: str) -> bool:
        """Whether the record has a column for the field, even an empty one."""
        return field in self._headers

    def text(self, field: str) -> str:
        return as_text(self._value(field))

    def texts(self, field: str) -> list[str]:
        return texts_in(self._value(field))

    def _value(self, field: str) -> object:
        return self.raw[self._headers[field]] if field in self._headers else None


def read_records(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str] = (),
    on_progress: Progress | None = None,
) -> Iterator[Record]:
    """Stream a file's records. `columns` gives, best first, the headers that may stand for each field."""
    names = {field: (field, *columns.get(field, ())) for field in (*columns, *required)}

    @lru_cache(maxsize=256)
    def match(headers: tuple[str, ...]) -> dict[str, str]:
        return {field: found[0] for field in names if (found := matching_headers(headers, names[field]))}

    known = {header_key(name) for field in names for name in names[field]}
    record = None
    with open_binary(path, on_progress) as stream:
        for row in sound(read_rows(stream, str(path), suffix(path), known), None):
            record = Record(row.where, row.cells, match(tuple(row.cells)))
            for field in required:
                if not record.has(field):
                    raise FahrasError(
                        f'{row.where}: there is no "{field}" column, only {listed(row.cells)}. '
                        f"Name one of them {' or '.join(dict.fromkeys(names[field]))}."
                    )
            yield record
    if record is None:
        raise no_records(str(path))


def read_rows(stream: BinaryIO, name: str, kind: str, known: Set[str]) -> Rows:
    """The rows of a file whose suffix is `kind`. `known` holds the keys of the headers to look for."""
    is_workbook, stream = starts_as_workbook(stream)
    if is_workbook:
        return workbook_rows(stream, name, known)
    head, text = decode(stream, name)
    if kind in WORKBOOK_SUFFIXES and head.lstrip().startswith("<"):
        raise FahrasError(f"{name}: this is HTML or XML under a workbook's name. Open it and save it as XLSX.")
    read = json_rows if kind in JSON_SUFFIXES or is_json(head) else csv_rows
    return read(head, text, name, known)


def head_of(path: Path) -> str:
    """The start of a text file, to tell its format by; "" for a workbook."""
    with open_binary(path) as stream:
        is_workbook, stream = starts_as_workbook(stream)
        return "" if is_workbook else decode(stream, str(path))[0]


def matching_headers(headers: Sequence[str], names: Iterable[str]) -> list[str]:
    """The headers that stand for one of `names`, in the order of `names`, an exact spelling first."""
    found: list[str] = []
    for name in names:
        found += sorted((header for header in headers if header_key(header) == header_key(name)), key=name.__ne__)
    return list(dict.fromkeys(found))


def named_headers(headers: Sequence[str], option: str) -> list[str]:
    """The header that a user named, or the several of "title+abstract". There are none unless all are found."""
    if whole := matching_headers(headers, (option,)):
        return whole[:1]
    parts = [matching_headers(headers, (part.strip(),)) for part in option.split("+")]
    return list(dict.fromkeys(found[0] for found in parts)) if all(parts) else []


def listed(headers: Iterable[str]) -> str:
    """Headers for a message. They may be long, since a file without a header has a record in its place."""
    names = [repr(header if len(header) <= 40 else f"{header[:40]}…") for header in headers]
    return ", ".join(names[:40]) + (", …" if len(names) > 40 else "") or "an empty record"


def no_records(name: str) -> FahrasError:
    return FahrasError(f"{name}: the file is empty of records. A table needs a header row and rows below it.")


def texts_in(value: object) -> list[str]:
    """The items of a JSON list, or of a cell that lists them."""
    items = value if isinstance(value, list) else _items_in(as_text(value).strip())
    return [text for item in items if (text := as_text(item).strip())]


def _items_in(cell: str) -> Sequence[object]:
    if _PYTHON_LIST.fullmatch(cell):
        return [quoted[1:-1] for quoted in _QUOTED.findall(cell)]
    if cell.startswith("["):
        try:
            return [without_surrogates(as_text(item)) for item in json.loads(cell)]
        except (ValueError, TypeError, RecursionError):
            pass  # an item that begins with a bracket
    marks = next((marks for marks in _LIST_SEPARATORS if any(mark in cell for mark in marks)), "|")
    return re.split(f"[{marks}]", cell)
