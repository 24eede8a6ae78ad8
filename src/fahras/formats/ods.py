"""The sheets of an OpenDocument spreadsheet.

calamine reads these too, but it lays out every repeated cell at once, so a file of 1 KB can abort the process.
"""

import datetime
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import TYPE_CHECKING

from fahras.formats import limits

if TYPE_CHECKING:
    from lxml.etree import _Element

CONTENT = "content.xml"

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{space}:1.0}}" for space in ("office", "style", "table", "text")
)
_SHEET, _ROW, _PROPERTIES = f"{_TABLE}table", f"{_TABLE}table-row", f"{_STYLE}table-properties"
_MARKS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n", f"{_TEXT}s": " "}
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")

_Charge = Callable[[int], None]
"""Counts characters and cells before they are made, and raises once they are too many."""


def ods_sheets(package: zipfile.ZipFile, name: str, packed: int) -> list[tuple[str, Iterator[Sequence[object]]]]:
    """The name and the rows of each visible sheet. What a file repeats counts as unpacked."""
    from lxml import etree

    unpacked = 0

    def charge(size: int) -> None:
        nonlocal unpacked
        limits.check_expansion(name, packed, unpacked := unpacked + size)

    sheets: list[tuple[str, Iterator[Sequence[object]]]] = []
    runs: list[tuple[Sequence[object], int]] = []
    hidden, empty_rows = set(), 0
    with package.open(CONTENT) as content:
        for _, element in etree.iterparse(content, tag=(_PROPERTIES, _ROW, _SHEET), resolve_entities=False):
            parent, outer_tables = element.getparent(), sum(1 for _ in element.iterancestors(_SHEET))
            if parent is None or outer_tables > (element.tag == _ROW):  # a table in a cell or a drawing
                continue
            if element.tag == _PROPERTIES:
                if element.get(f"{_TABLE}display") == "false":
                    hidden.add(parent.get(f"{_STYLE}name", ""))
            elif element.tag == _SHEET:
                if parent.tag == f"{_OFFICE}spreadsheet" and element.get(f"{_TABLE}style-name") not in hidden:
                    rows = chain.from_iterable(repeat(*run) for run in runs)
                    sheets.append((element.get(f"{_TABLE}name", ""), rows))
                runs, empty_rows = [], 0
            else:
                count, before = _count(element, f"{_TABLE}number-rows-repeated"), unpacked
                # Programs fill a sheet to its last row and column with empty cells, which must cost nothing.
                if cells := _cells(element, name, charge):
                    charge((unpacked - before) * (count - 1) + empty_rows)
                    runs += [((), empty_rows), (cells, count)] if empty_rows else [(cells, count)]
                empty_rows = 0 if cells else empty_rows + count
                del parent[: parent.index(element)]
            element.clear()
    return sheets


def _cells(row: "_Element", name: str, charge: _Charge) -> list[object]:
    cells: list[object] = []
    column = 0
    for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
        count = _count(cell, f"{_TABLE}number-columns-repeated")
        shown = "\n".join(_text(paragraph, charge) for paragraph in cell.iterchildren(f"{_TEXT}p", f"{_TEXT}h"))
        if (value := _value(cell, shown)) != "":
            if column + count > limits.COLUMNS:
                raise limits.too_wide(name)
            gap = column - len(cells)
            charge(8 * gap + count * (8 + len(str(value))))  # each takes a pointer in memory
            cells += [None] * gap + [value] * count
        column += count
    return cells


def _count(element: "_Element", attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)


def _text(element: "_Element", charge: _Charge) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag in _MARKS:
            charge(count := _count(child, f"{_TEXT}c"))
            parts.append(_MARKS[str(child.tag)] * count)
        elif str(child.tag).startswith(_TEXT):  # not a comment or a drawing
            parts.append(_text(child, charge))
        parts.append(child.tail or "")
    return "".join(parts)


def _value(cell: "_Element", shown: str) -> object:
    try:
        return _typed_value(cell, shown)
    except (ValueError, OverflowError):  # such as a mistyped year
        return shown


def _typed_value(cell: "_Element", shown: str) -> object:
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage" | "currency":
            return _number(cell.get(f"{_OFFICE}value", shown), shown)
        case "date":
            moment = datetime.datetime.fromisoformat(written := cell.get(f"{_OFFICE}date-value", ""))
            return moment.replace(tzinfo=None) if "T" in written or ":" in shown else moment.date()
        case "time" if parts := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
            days, hours, minutes, seconds = (float(part or 0) for part in parts.groups()[1:])
            span = datetime.timedelta(days, seconds, minutes=minutes, hours=hours) * (-1 if parts[1] else 1)
            return span if span.days else (datetime.datetime.min + span).time()
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value") == "true"
    return shown or cell.get(f"{_OFFICE}string-value", "")


def _number(written: str, shown: str) -> object:
    if not written.removeprefix("-").isdigit():
        return float(written)
    # Postcodes and telephone numbers get their leading zeros from a format such as 00000.
    return shown if shown != written and shown == written.zfill(len(shown)) else int(written)
