"""Results beside the input's columns, as CSV or as an Excel workbook."""

import codecs
import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, BinaryIO, Literal, Protocol

from fahras.formats import limits
from fahras.formats.documents import Document
from fahras.formats.records import listed
from fahras.formats.rows import as_text
from fahras.formats.workbook import Workbook

Layout = Literal["documents", "results"]
"""What has a row of its own."""

JOINER = " | "
FORMULA_START = r"[\t\r]|\s*[=+\-@＝＋－＠]"

_FORMULA = re.compile(rf"(?!-[0-9]+(?:\.[0-9]+)?\Z)(?:{FORMULA_START})")
# Only what a spreadsheet would show again as it is written: no leading or closing zeros, and not an id's length.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|(?=.{3,11}\Z)-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
# JSON records may differ in their columns, so the header waits for this many.
_DOCUMENTS_BEFORE_HEADER = 1000
_MOST_COUNTED = 10_000


class Grid(Protocol):
    def add_table(self, name: str, header: Sequence[str]) -> None: ...

    def add_row(self, cells: Sequence[object]) -> None: ...


class CsvGrid:
    """UTF-8 with a byte order mark, without which Excel does not show Arabic."""

    def __init__(self, stream: BinaryIO, separator: str = ",") -> None:
        self._csv = csv.writer(codecs.getwriter("utf-8-sig")(stream, "replace"), delimiter=separator)

    def add_table(self, name: str, header: Sequence[str]) -> None:
        self.add_row(header)

    def add_row(self, cells: Sequence[object]) -> None:
        self._csv.writerow([f"'{text}" if _FORMULA.match(text) else text for text in map(as_text, cells)])


class Spreadsheet:
    """With no `layout`, each result has a row that starts with the id and leaves the text out."""

    def __init__(self, grid: Grid, columns: Sequence[str], layout: Layout | None) -> None:
        self._grid, self._columns, self._layout = grid, columns, layout
        self._book = grid if isinstance(grid, Workbook) else None
        self._waiting: list[tuple[object, Mapping[str, object], Any]] = []
        self._inputs: dict[str, None] | None = None
        self._late: dict[str, None] = {}
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def put(self, document: Document, results: Any) -> None:
        """`results` are rows, or in the layout "documents" what `summary` gives."""
        inputs = _whole_row(document, typed=self._book is not None) if self._layout else document.fields
        self._waiting.append((document.id, inputs, results))
        if self._inputs is not None or len(self._waiting) == _DOCUMENTS_BEFORE_HEADER:
            self._write_waiting()

    def finish(self) -> list[str]:
        """What the user should know of the file."""
        self._write_waiting()
        if any(self._counts.values()):
            self._grid.add_table("counts", ("result", "value", "documents"))
            for name, counts in self._counts.items():
                for value, count in counts.most_common(_MOST_COUNTED):
                    self._grid.add_row((name, value, count))
        notes = []
        if self._late:
            notes.append(f"Columns that the first {_DOCUMENTS_BEFORE_HEADER:,} documents lack were left out: "
                         f"{listed(self._late)}.")  # fmt: skip
        if self._book and self._book.cells_cut:
            notes.append(f"Cells cut to Excel's {limits.CELL_CHARACTERS:,} characters: {self._book.cells_cut:,}. "
                         "The results are those of the whole texts, and CSV keeps them whole.")  # fmt: skip
        return notes

    def _write_waiting(self) -> None:
        if self._inputs is None:
            self._inputs = dict.fromkeys(name for _, inputs, _ in self._waiting for name in inputs)
            self._write_header(list(self._inputs))
        waiting, self._waiting = self._waiting, []
        for document_id, inputs, results in waiting:
            if not inputs.keys() <= self._inputs.keys() and len(self._late) < limits.COLUMNS:
                self._late |= {name: None for name in inputs if name not in self._inputs}
            start = [*([] if self._layout else [document_id]), *(joined(inputs.get(name)) for name in self._inputs)]
            rows = [self._summary_row(results)] if self._layout == "documents" else results
            for row in rows or [[None] * len(self._columns)]:
                self._grid.add_row([*start, *row])

    def _write_header(self, inputs: list[str]) -> None:
        if self._layout == "documents":
            self._columns = list(dict.fromkeys(name for _, _, results in self._waiting for name in results))
        first = [] if self._layout else ["id"]
        header = [*first, *_apart(inputs, [*first, *self._columns]), *self._columns]
        if self._book and len(header) > limits.COLUMNS:
            raise limits.too_wide("The workbook")
        self._grid.add_table(self._layout or "results", header)

    def _summary_row(self, results: Mapping[str, object]) -> list[object]:
        if self._book:
            for name, value in results.items():
                if isinstance(value, list) or name == "label":
                    self._counts[name].update(dict.fromkeys(value if isinstance(value, list) else [as_text(value)], 1))
        return [joined(results.get(name)) for name in self._columns]


def summary(fields: Mapping[str, object]) -> dict[str, object]:
    """A document's JSON fields, with only the name of each item that they list. A graph's edges have none."""
    return {name: _summarised(value) for name, value in fields.items() if name != "edges"}


def joined(value: object) -> object:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return JOINER.join(value)
    return value


def _summarised(value: object) -> object:
    if isinstance(value, Mapping):
        return JOINER.join(f"{name}: {score:.2f}" for name, score in value.items())
    if not isinstance(value, Iterable) or isinstance(value, str):
        return value
    items = list(value)
    names = [_name_of(item) for item in items]
    # A text names one concept many times, while its words are a sequence.
    return list(dict.fromkeys(names)) if items and hasattr(items[0], "concept") else names


def _name_of(item: object) -> str:
    parts = ("label", "concept", "lemma", "term", "text")
    names = map(item.get, parts) if isinstance(item, Mapping) else (getattr(item, part, None) for part in parts)
    return as_text(next(filter(None, names), item))


def _whole_row(document: Document, typed: bool) -> Mapping[str, object]:
    """The input's columns, in their order, after an id if they have none. With `typed`, a CSV's numbers are numbers."""
    numbered = {} if document.id is None else {"id": document.id}
    if (origin := document.origin) is None:
        title = {"title": document.title} if document.title else {}
        return {
            **numbered,
            **title,
            **document.fields,
            **({"text": document.text} if numbered or document.text else {}),
        }
    cells = origin.row.cells
    if typed and origin.row.untyped:
        kept = (origin.columns.id, origin.columns.text)
        cells = {name: cell if name in kept else _as_number(cell) for name, cell in cells.items()}
    return cells if origin.columns.id else numbered | cells


def _as_number(cell: object) -> object:
    return float(cell) if isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell) else cell


def _apart(inputs: Sequence[str], results: Sequence[str]) -> list[str]:
    """The input's headers, with a prefix on any that a result's column has too."""
    ours = {name.lower() for name in results}
    taken = ours | {name.lower() for name in inputs}
    names = []
    for name in inputs:
        if name.lower() in ours:
            while name.lower() in taken:
                name = f"input_{name}"
        names.append(name)
    return names
