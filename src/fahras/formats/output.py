"""Results as JSON Lines, as a spreadsheet, or as a table for people."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, Literal

import orjson

from fahras.errors import FahrasError
from fahras.formats.documents import Document
from fahras.formats.files import suffix
from fahras.formats.saving import saving_bytes
from fahras.formats.spreadsheets import CsvGrid, Grid, Layout, Spreadsheet, joined, summary
from fahras.formats.terminal import harmless, table_lines
from fahras.formats.workbook import writing_workbook

Format = Literal["table", "jsonl", "csv", "tsv", "xlsx"]
ResultRows = Iterable[Sequence[object]]

_FORMATS: dict[str, Format] = {
    ".xlsx": "xlsx",
    ".csv": "csv",
    ".tsv": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".txt": "table",
}


def format_of(path: Path) -> Format:
    """The format that a file's name asks for. Any but a workbook may be compressed."""
    format = _FORMATS.get(suffix(path))
    if format is None or (format == "xlsx" and path.suffix.lower() != ".xlsx"):
        raise FahrasError(f"{path}: its name does not tell a format. End it in .xlsx, .csv, .tsv, .jsonl or .txt.")
    return format


@dataclass(frozen=True)
class Writer:
    """`put` takes a document and what `Output.render` made of its results. `notes` are for the user, at the end."""

    output: "Output"
    put: Callable[[Document, Any], object]
    notes: list[str] = field(default_factory=list)

    def write(self, document: Document, fields: Mapping[str, object], rows: ResultRows) -> None:
        self.put(document, self.output.render(fields, rows))


@dataclass(frozen=True)
class Output:
    """`columns` name the cells of a result's row. `rows` says what has a row of its own in a spreadsheet."""

    format: Format
    columns: Sequence[str]
    rows: Layout | None = None

    def render(self, fields: Mapping[str, object], rows: ResultRows) -> Any:
        """One document's results, given both as JSON's `fields` and as `rows`, in a form that is cheap to pickle."""
        if self.format == "jsonl":
            return orjson.dumps({**fields}, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)
        if self.format != "table" and self.rows == "documents":
            return summary(fields)
        cells = [[joined(cell) for cell in row] for row in rows]
        if self.format == "table":
            return table_lines(self.columns, cells) if cells else ["(no results)"]
        return cells

    @contextmanager
    def to_stream(self, stream: BinaryIO) -> Iterator[Writer]:
        """What the writer was given is written out even if the block fails."""
        with ExitStack() as stack:
            stack.callback(stream.flush)
            if self.format == "jsonl":
                yield Writer(self, partial(_put_json, stream))
            elif self.format == "table":
                yield Writer(self, partial(_put_table, stream, count()))
            else:
                grid: Grid = (
                    stack.enter_context(writing_workbook(stream))
                    if self.format == "xlsx"
                    else CsvGrid(stream, "\t" if self.format == "tsv" else ",")
                )
                sheet = Spreadsheet(grid, self.columns, self.rows)
                chosen = Writer(self, sheet.put)
                stack.callback(lambda: chosen.notes.extend(sheet.finish()))
                yield chosen

    @contextmanager
    def to_file(self, path: Path) -> Iterator[Writer]:
        """The file takes its place only if the block succeeds."""
        with saving_bytes(path) as stream, self.to_stream(stream) as chosen:
            yield chosen


def _put_json(stream: BinaryIO, document: Document, fields: bytes) -> None:
    stream.write(b'{"id":%b%b%b' % (orjson.dumps(document.id), b"" if fields == b"{}\n" else b",", fields[1:]))


def _put_table(stream: BinaryIO, written: Iterator[int], document: Document, lines: list[str]) -> None:
    gap = [""] if next(written) else []
    heading = [] if document.id is None else [f"# {harmless(str(document.id))}"]
    stream.write("\n".join([*gap, *heading, *lines, ""]).encode(errors="replace"))
