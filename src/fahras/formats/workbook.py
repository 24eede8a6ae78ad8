"""Writing an Excel workbook, right to left, in which every cell keeps its value and none is computed."""

import datetime
import io
import math
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

from fahras.formats import limits
from fahras.formats.rows import as_text

# Excel shows a longer whole number as 1.23E+11 unless told otherwise, and keeps only 15 digits of any.
_SHOWN_IN_FULL, _KEPT_IN_FULL = 10**11, 10**15
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
_NARROWEST, _WIDEST = 8, 70
_ROWS_MEASURED = 200


class Workbook:
    """Rows go to the table that was added last. One that outgrows a sheet goes on in another."""

    def __init__(self, book: Any, wrapped: bool) -> None:
        self.cells_cut = 0
        self._sheet: Any = None
        self._book = book
        # With the format "@", text stays text even after the cell is edited.
        self._text = book.add_format({"num_format": "@", "reading_order": 2, "text_wrap": wrapped})
        self._heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        self._digits = book.add_format({"num_format": "0"})
        self._times = {kind: book.add_format({"num_format": shown}) for kind, shown in _TIME_FORMATS.items()}

    def add_table(self, name: str, header: Sequence[str]) -> None:
        self.end_sheet()
        self._name, self._header, self._sheets = name, header, 0
        self._add_sheet()

    def add_row(self, cells: Sequence[object]) -> None:
        if self._row == limits.SHEET_ROWS:
            self.end_sheet()
            self._add_sheet()
        for column, value in enumerate(cells):
            if value is not None and value != "":
                self._write(column, value)
        if self._row <= _ROWS_MEASURED:
            self._widen(cells)
        self._row += 1

    def offer(self, name: str, choices: list[str]) -> None:
        """Give the cells of a column a list to choose from."""
        column = self._header.index(name)
        self._sheet.data_validation(1, column, self._row - 1, column, {"validate": "list", "source": choices})

    def end_sheet(self) -> None:
        if self._sheet is not None and self._header:
            self._sheet.autofilter(0, 0, self._row - 1, len(self._header) - 1)
            for column, width in enumerate(self._widths):
                self._sheet.set_column(column, column, width)

    def _add_sheet(self) -> None:
        self._sheets += 1
        self._sheet = self._book.add_worksheet(f"{self._name} {self._sheets}" if self._sheets > 1 else self._name)
        self._sheet.right_to_left()
        self._sheet.freeze_panes(1, 0)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self._row, self._widths = 0, [_NARROWEST] * len(self._header)
        for column, name in enumerate(self._header):
            self._write_text(column, name, self._heading)
        self._widen(self._header)
        self._row = 1

    def _widen(self, cells: Sequence[object]) -> None:
        needed = (min(len(as_text(cell)) + 4, _WIDEST) for cell in cells)
        self._widths = list(map(max, self._widths, needed))

    def _write(self, column: int, value: object) -> None:
        if isinstance(value, str):
            self._write_text(column, value, self._text)
        elif isinstance(value, bool):
            self._sheet.write_boolean(self._row, column, value)
        elif isinstance(value, int | float) and abs(value) < _KEPT_IN_FULL and math.isfinite(value):
            is_long = abs(value) >= _SHOWN_IN_FULL and value == int(value)
            self._sheet.write_number(self._row, column, value, self._digits if is_long else None)
        elif type(value) in self._times:
            self._sheet.write_datetime(self._row, column, value, self._times[type(value)])
        else:
            self._write_text(column, as_text(value), self._text)

    def _write_text(self, column: int, text: str, style: Any) -> None:
        most = 2 * limits.CELL_CHARACTERS  # Excel counts in UTF-16, where an emoji is two characters
        if 4 * len(text) > most and len(units := text.encode("utf-16-le")) > most:
            self.cells_cut += 1
            text = units[: most - 2].decode("utf-16-le", "ignore") + "…"
        self._sheet.write_string(self._row, column, text, style)


@contextmanager
def writing_workbook(stream: BinaryIO, wrapped: bool = False) -> Iterator[Workbook]:
    """Rows wait on disk, not in memory. With `wrapped`, a row is as tall as its text needs."""
    import xlsxwriter

    packed = io.BytesIO()  # XlsxWriter leaves its archive open if a write to it fails
    with tempfile.TemporaryDirectory(prefix="fahras-", ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        workbook = Workbook(book, wrapped)
        try:
            yield workbook
        finally:
            workbook.end_sheet()
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                fault: OSError = error.args[0]
                traceback.clear_frames(fault.__traceback__)  # the archive closes now, not noisily at exit
                raise fault from None
            stream.write(packed.getbuffer())
