"""The one reader of the documents that commands work on."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from fahras.errors import FahrasError
from fahras.formats.csv_rows import csv_rows
from fahras.formats.document_columns import ColumnChooser, Columns
from fahras.formats.files import Progress, open_binary, open_stream, suffix
from fahras.formats.json_rows import is_json, json_rows
from fahras.formats.office import read_docx
from fahras.formats.records import JSON_SUFFIXES, TABLE_SUFFIXES, no_records, read_rows
from fahras.formats.rows import OnError, Row, Rows, as_text, sound
from fahras.formats.text import decode, fault_in, read_lines, read_whole
from fahras.formats.trec import TREC_SUFFIXES, is_trec, trec_rows
from fahras.formats.workbook_rows import starts_as_workbook, workbook_rows

_STANDARD_INPUT = "standard input"
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_WEB_ARCHIVE_SUFFIXES = (".mhtml", ".mht")
_HTML_START = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+|<!--[^>]*+>\s*+)*+<(?:!doctype\s+html|html[\s>])", re.IGNORECASE)
# Beside "page.html", a browser saves its pictures and scripts in "page_files", named in the user's language.
_PAGE_ASSETS = re.compile(r"(.+)[_.-](?:files|fichiers|dateien|archivos|ملفات)")
_REMEDIES = {
    ".pdf": "Save it as text",
    **dict.fromkeys((".doc", ".rtf", ".odt"), "Save it as DOCX"),
    **dict.fromkeys((".xlsb", ".numbers"), "Save it as XLSX"),
    **dict.fromkeys((".zip", ".rar", ".7z", ".tar", ".tgz", ".zst"), "Unpack it"),
    ".parquet": "Save it as JSON Lines or CSV",
}
_MOST_DOUBTS = 20
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


class Origin(NamedTuple):
    row: Row
    columns: Columns


@dataclass(frozen=True, slots=True)
class Document:
    """A text to work on. `fields` are the input's columns other than the id and the text.

    `where` is its place, for a message. `origin` is its whole record, if it came from one.
    """

    id: str | int | None
    text: str
    title: str = ""
    fields: Mapping[str, object] = field(default_factory=dict)
    where: str = field(default="", compare=False)
    origin: Origin | None = field(default=None, compare=False, repr=False)


_Results = Iterator[Document | FahrasError]


def read_documents(
    source: Path | BinaryIO,
    text_column: str | None = None,
    id_column: str | None = None,
    lines: bool = False,
    on_error: OnError | None = None,
    on_progress: Progress | None = None,
    titled: bool = False,
) -> Iterator[Document]:
    """Stream the documents of a file, a folder or standard input.

    A bad record, or a bad file in a folder, goes to `on_error` if that is given, and is raised if not.
    A fault that spoils the whole source is always raised. With `titled`, a record's title leads its text, unless
    `text_column` says what to read.
    """
    reader = _Reader(ColumnChooser(text_column, id_column, titled), lines, on_progress)
    if not isinstance(source, Path):
        results = reader.stream(source)
    elif source.is_dir():
        results = reader.folder(source)
    else:
        results = reader.file(source, source.name, prefix="")
    yield from sound(results, on_error)


@dataclass(frozen=True)
class _Reader:
    """`prefix` is put before the numbers that serve as ids, to tell apart the files of a folder."""

    columns: ColumnChooser
    lines: bool
    on_progress: Progress | None

    def stream(self, source: BinaryIO) -> _Results:
        with open_stream(source, _STANDARD_INPUT) as stream:
            yield from self._unlabelled(stream, _STANDARD_INPUT, None, prefix="")

    def folder(self, folder: Path) -> _Results:
        found = None
        for found in _files_under(folder):
            if isinstance(found, FahrasError):
                yield found
                continue
            # A file's name need not be valid text, and an id must be.
            label = os.fsencode(found.relative_to(folder).as_posix()).decode(errors="backslashreplace")
            try:
                yield from self.file(found, label, prefix=f"{label}:")
            except FahrasError as error:
                yield error
        if found is None:
            raise FahrasError(f"{folder}: the folder is empty, or holds only hidden files. Check the path.")

    def file(self, path: Path, label: str, prefix: str) -> _Results:
        name, kind = str(path), suffix(path)
        tabular = kind in JSON_SUFFIXES or kind in TABLE_SUFFIXES
        with open_binary(path, self.on_progress, allow_empty=not tabular) as stream:
            if kind in _REMEDIES:
                raise FahrasError(f"{name}: Fahras does not read {kind} files. {_REMEDIES[kind]}.")
            if tabular:
                yield from self._records(read_rows(stream, name, kind, self.columns.known), name, prefix)
            elif kind == ".docx":
                yield from self._extracted(*read_docx(stream, name), name, label, prefix)
            elif kind in _WEB_ARCHIVE_SUFFIXES:
                from fahras.formats.web_page import page_in_archive

                yield from self._page(decode(page_in_archive(stream, name), name)[1], name, label, prefix)
            elif kind in _HTML_SUFFIXES:
                yield from self._page(decode(stream, name)[1], name, label, prefix)
            else:
                yield from self._unlabelled(stream, name, label, prefix, kind)

    def _unlabelled(self, stream: BinaryIO, name: str, label: str | None, prefix: str, kind: str = "") -> _Results:
        """Plain text, unless it plainly is JSON, TREC or HTML, or the user has named a column."""
        is_workbook, stream = starts_as_workbook(stream)
        tabular = self.columns.named and not prefix
        if tabular and is_workbook:
            yield from self._records(workbook_rows(stream, name, self.columns.known), name, prefix)
            return
        head, text = decode(stream, name)
        if is_json(head):
            yield from self._records(json_rows(head, text, name, self.columns.known), name, prefix)
        elif kind in TREC_SUFFIXES or is_trec(head):
            yield from self._records(trec_rows(text, name), name, prefix)
        elif tabular:
            yield from self._records(csv_rows(head, text, name, self.columns.known), name, prefix)
        elif _HTML_START.match(head):
            yield from self._page(text, name, label, prefix)
        elif self.lines:
            for number, line in enumerate(read_lines(text), 1):
                where = f"{name}, line {number}"
                yield fault_in(line, where) or Document(_numbered(prefix, number), line.rstrip("\r\n"), where=where)
        else:
            yield Document(label, read_whole(text, name), where=name)

    def _page(self, html: TextIO, name: str, label: str | None, prefix: str) -> _Results:
        from fahras.formats.web_page import article_of

        return self._extracted(*article_of(read_whole(html, name), name), name, label, prefix)

    def _extracted(
        self, text: str, title: str, fields: Mapping[str, object], name: str, label: str | None, prefix: str
    ) -> _Results:
        if self.lines:
            for number, line in enumerate(text.split("\n"), 1):
                yield Document(_numbered(prefix, number), line, where=f"{name}, paragraph {number}")
        else:
            yield Document(label, text, title, fields, name)

    def _records(self, rows: Rows, name: str, prefix: str) -> _Results:
        number = 0
        # Until one record has a text column, the fault may be the whole file's, and is then said once.
        doubts: list[FahrasError] | None = []
        for number, row in enumerate(rows, 1):
            if isinstance(row, FahrasError):
                yield row
                continue
            cells = row.cells
            chosen = self.columns.choose(tuple(cells))
            if isinstance(chosen, str):
                fault = FahrasError(f"{row.where}: {chosen}")
                if doubts is None:
                    yield fault
                    continue
                doubts.append(fault)
                if len(doubts) == _MOST_DOUBTS:
                    break
                continue
            yield from doubts or ()
            doubts = None
            title = as_text(cells[chosen.title]) if chosen.title is not None else ""
            given = _as_id(cells[chosen.id]) if chosen.id is not None else None
            others = {header: cell for header, cell in cells.items() if header not in (chosen.id, chosen.text)}
            text = _as_prose(cells[chosen.text])
            for header in reversed(chosen.lead):
                text = _led_by(_as_prose(cells[header]).strip(), text)
            id = _numbered(prefix, number) if given is None else given
            yield Document(id, text, title, others, row.where, Origin(row, chosen))
        if doubts:
            raise doubts[0]
        if not number:
            raise no_records(name)


def _files_under(folder: Path) -> Iterator[Path | FahrasError]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        yield FahrasError(f"{folder}: it cannot be read: {error.strerror}. Check its permissions.")
        return
    pages = {path.stem.lower() for path in paths if path.suffix.lower() in _HTML_SUFFIXES}
    for path in paths:
        if path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():  # a link to a folder could lead in a circle
            assets = _PAGE_ASSETS.fullmatch(path.name.lower())
            if not assets or assets[1] not in pages:
                yield from _files_under(path)


def _numbered(prefix: str, number: int) -> str | int:
    return f"{prefix}{number}" if prefix else number


def _as_id(value: object) -> str | int | None:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**63:
        return int(as_text(value))
    return value if type(value) is int and abs(value) < 2**64 else as_text(value) or None


def _led_by(lead: str, text: str) -> str:
    """A text may already have its title as its first line."""
    if not text.strip():
        return lead
    return text if lead in ("", text.lstrip().partition("\n")[0].strip()) else f"{lead}\n{text}"


def _as_prose(value: object) -> str:
    """A list is taken for paragraphs."""
    return "\n".join(map(as_text, value)) if isinstance(value, list) else as_text(value)
