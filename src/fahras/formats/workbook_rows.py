"""Rows from a workbook: XLSX, XLS or ODS."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import ExitStack, closing
from functools import lru_cache
from itertools import chain, islice
from typing import Any, BinaryIO

from fahras.errors import FahrasError
from fahras.formats import limits, ods
from fahras.formats.files import look_ahead
from fahras.formats.grid import SAMPLE_ROWS, filled, find_header, name_cells
from fahras.formats.office import in_memory, reading
from fahras.formats.rows import Rows
from fahras.formats.text import without_surrogates

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_KIND = "spreadsheet"
_ROWS_AT_A_TIME = 100
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")

_Sheet = tuple[str, Iterable[Sequence[object]]]
"""Its name, and its rows from the first."""


def starts_as_workbook(stream: BinaryIO) -> tuple[bool, BinaryIO]:
    """The answer, and a stream that is still at its start. Exports often put plain text under a workbook's name."""
    start, stream = look_ahead(stream, 4)
    return start in (_ZIP, _XLS), stream


def workbook_rows(stream: BinaryIO, name: str, known: Set[str]) -> Rows:
    """The rows of the visible sheet that names most of the known columns, and of any other that names as many."""
    with ExitStack() as stack:
        with reading(name, _KIND):
            sheets = _sheets(in_memory(stream, name), name, stack)
        tables = []
        for title, cells in sheets:
            rows = _filled_rows(cells, name, title)
            if sample := list(islice(rows, SAMPLE_ROWS)):
                tables.append((find_header([cells for _, cells in sample], known), sample, rows))
        most = max((header.known for header, _, _ in tables), default=0)
        for header, sample, rows in tables:
            if header.known == most:
                yield from name_cells(sample[header.position][1], chain(sample[header.position + 1 :], rows))


def _sheets(content: io.BytesIO, name: str, stack: ExitStack) -> Sequence[_Sheet]:
    if content.getbuffer()[:4] != _ZIP:
        return _xls_sheets(content)
    with zipfile.ZipFile(content) as package:
        if ods.CONTENT in package.namelist():
            return ods.ods_sheets(package, name, content.getbuffer().nbytes)
    return _xlsx_sheets(content, stack)


def _xlsx_sheets(content: BinaryIO, stack: ExitStack) -> list[_Sheet]:
    """calamine is faster, but it holds a whole sheet, rounds long ids and does not tell a cell's format."""
    import openpyxl

    def rows(sheet: Any) -> Iterator[list[object]]:
        sheet.reset_dimensions()  # many programs write wrong ones
        for cells in sheet.iter_rows():
            yield [None if cell.value is None else _as_shown(cell) for cell in cells]

    book = stack.enter_context(
        closing(openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False))
    )
    return [(sheet.title, rows(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _as_shown(cell: Any) -> object:
    value = cell.value
    if isinstance(value, str):
        return without_surrogates(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), value)) if "_x" in value else value
    if type(value) is int and value >= 0 and (width := _padded_width(cell.number_format)) > len(str(value)):
        return str(value).zfill(width)
    if (
        isinstance(value, datetime.datetime)
        and value.time() == datetime.time()
        and "h" not in cell.number_format.lower()
    ):
        return value.date()
    return value


@lru_cache(maxsize=256)
def _padded_width(number_format: str) -> int:
    """Postcodes and telephone numbers get their leading zeros from a format such as 00000."""
    return 0 if number_format.strip("0") else len(number_format)


def _xls_sheets(content: BinaryIO) -> list[_Sheet]:
    import xlrd

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment if cell.value % 1 else moment.date()
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value)
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    book = xlrd.open_workbook(file_contents=content.read(), logfile=io.StringIO(), ragged_rows=True)
    visible = (sheet for sheet in book.sheets() if not sheet.visibility)
    return [(sheet.name, (list(map(value, cells)) for cells in sheet.get_rows())) for sheet in visible]


def _filled_rows(sheet: Iterable[Sequence[object]], name: str, title: str) -> Iterator[tuple[str, Sequence[object]]]:
    rows, size = enumerate(sheet, 1), 0
    while True:
        with reading(name, _KIND):
            batch = list(islice(rows, _ROWS_AT_A_TIME))
        if not batch:
            return
        size += sum(len(cells) for _, cells in batch)
        if batch[-1][0] > limits.SHEET_ROWS or size > limits.SHEET_CELLS:
            raise FahrasError(
                f"{name}, sheet {title}: it is over the limit of {limits.SHEET_ROWS:,} rows or "
                f"{limits.SHEET_CELLS:,} cells, empty ones included. Save it as CSV."
            )
        yield from ((f"{name}, sheet {title}, row {number}", cells) for number, cells in batch if filled(cells))
