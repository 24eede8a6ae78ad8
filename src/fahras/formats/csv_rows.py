"""Rows from text whose cells are parted by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator, Set
from itertools import islice
from typing import NamedTuple, TextIO

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.grid import SAMPLE_ROWS, Header, find_header, name_cells
from fahras.formats.rows import Rows
from fahras.formats.text import fault_in, is_filler, read_lines

_SEPARATORS = ",\t;|؛"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)


class _Split(NamedTuple):
    line: int
    cells: list[str]
    source: str
    unclosed: bool = False


def csv_rows(head: str, text: TextIO, name: str, known: Set[str]) -> Rows:
    """`known` holds the keys of the headers that the caller looks for."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.RECORD_CHARACTERS))
    hint = _EXCEL_HINT.match(head)
    separators = hint[1] if hint and hint[1] in _SEPARATORS else _SEPARATORS
    headers = {separator: _header_under(separator, head, known) for separator in separators}
    separator = max(separators, key=lambda candidate: headers[candidate][:3])
    splits = islice(_split_rows(read_lines(text), separator), headers[separator].position, None)
    if header := next(splits, None):
        width = len(header.cells)
        if width > limits.COLUMNS:
            raise limits.too_wide(f"{name}, line {header.line}")
        yield from name_cells(header.cells, (_checked(split, width, separator, name) for split in splits), untyped=True)


def _header_under(separator: str, head: str, known: Set[str]) -> Header:
    splits = _split_rows(iter(io.StringIO(head, newline="")), separator)
    return find_header([split.cells for split in islice(splits, SAMPLE_ROWS)], known)


def _checked(split: _Split, width: int, separator: str, name: str) -> tuple[str, list[str]] | FahrasError:
    where = f"{name}, line {split.line}"
    if fault := fault_in(split.source, where):
        return fault
    # Tab-separated files often quote nothing, so there a lone quotation mark is text.
    if split.unclosed and separator != "\t":
        return FahrasError(f"{where}: a quoted cell is never closed, or the file is cut short. Close the quotation.")
    if len(split.cells) > width and "".join(split.cells[width:]).strip():
        if width == 1:
            return where, [split.source.rstrip("\r\n")]
        return FahrasError(
            f"{where}: this row has {len(split.cells)} cells and the header has {width}. "
            f"Put quotation marks around a cell that holds {separator!r}, or name every column."
        )
    return where, split.cells


def _split_rows(lines: Iterator[str], separator: str) -> Iterator[_Split]:
    """The rows that are not empty. A stray quotation mark does not swallow the rows after it."""
    taken: list[str] = []

    def feed(first: list[str]) -> Iterator[str]:
        size = 0
        while size <= limits.RECORD_CHARACTERS and (line := first.pop() if first else next(lines, "")):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            yield line.lstrip("\ufeff")

    number = 1
    again: list[str] = []
    while True:
        reader = _reader(feed(again), separator)
        try:
            for cells in reader:
                if not is_filler("".join(cells)) and not (number == 1 and _EXCEL_HINT.match(taken[0])):
                    yield _Split(number, cells, "".join(taken))
                number += len(taken)
                taken.clear()
        except csv.Error:
            # Only the last line, where reading failed, may start a cell of several lines: none is read thrice.
            again = [taken.pop()] if len(taken) > 1 else []
            for line in taken:
                if line.strip(f"{separator} \r\n"):
                    yield _split_alone(number, line, separator)
                number += 1
            taken.clear()
        else:
            if not (line := next(lines, "")):
                return
            again = [line]


def _split_alone(number: int, line: str, separator: str) -> _Split:
    try:
        return _Split(number, next(_reader(iter([line]), separator)), line)
    except csv.Error as error:
        return _Split(number, line.rstrip("\r\n").split(separator), line, unclosed="end of data" in str(error))


def _reader(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
