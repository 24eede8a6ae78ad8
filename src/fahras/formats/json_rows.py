"""Rows from JSON Lines, a JSON array, or indented JSON objects."""

import json
import re
from collections.abc import Iterator, Set
from typing import TextIO

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.files import cut_short
from fahras.formats.rows import Row, Rows, header_key
from fahras.formats.text import FENCE, fault_in, is_filler, read_lines, without_surrogates


def _integer(digits: str) -> int | str:
    # Longer numbers are ids, which most JSON readers and writers would round or refuse.
    return int(digits) if len(digits) <= 20 and -(2**63) <= int(digits) < 2**64 else digits


# Not orjson: it refuses the NaN and the halved emoji that real exports hold.
_DECODER = json.JSONDecoder(strict=False, parse_int=_integer, parse_constant=lambda _: None)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_BETWEEN_RECORDS = re.compile(rf"(?:[\s,\ufeff\x1a]++|{FENCE}|//[^\n]*+\n)*+")
_JSON_START = re.compile(rf"\s*+(?:{FENCE})?" r'\s*(\[\s*)?\{\s*"(?:[^"\\\n]|\\.){0,200}"\s*:')
_CHUNK_CHARACTERS = 1 << 18


def is_json(head: str) -> bool:
    """Whether a text plainly starts with a JSON record."""
    return bool(_JSON_START.match(head))


def json_rows(head: str, text: TextIO, name: str, known: Set[str]) -> Rows:
    """`known` holds the keys of the headers that the caller looks for."""
    first, newline, rest = _BETWEEN_RECORDS.split(head, maxsplit=1)[1].partition("\n")
    indented = newline and first.startswith("{") and not first.rstrip().endswith("}") and not rest.startswith("{")
    if first.startswith("[") or indented:
        return _spanning_rows(text, name, known)
    return _line_rows(text, name, known)


def _line_rows(text: TextIO, name: str, known: Set[str]) -> Rows:
    for number, line in enumerate(read_lines(text), 1):
        where = f"{name}, line {number}"
        # Files that were joined end to end carry a byte order mark at each joint.
        source = line.lstrip("\ufeff \t").rstrip(", \t\r\n\x1a")
        if fault := fault_in(line, where):
            yield fault
        elif not is_filler(source) and not source.startswith("//"):
            try:
                value = _DECODER.decode(source)
            except json.JSONDecodeError as error:
                yield _invalid(where, error, ended=line.endswith(("\n", "\r")) or source.endswith("}"))
            except RecursionError:
                yield _too_deep(where)
            else:
                yield from _rows_of(value, source, where, known)


def _spanning_rows(text: TextIO, name: str, known: Set[str]) -> Rows:
    for line, value, source in _spanning_values(text, name):
        where = f"{name}, line {line}"
        if fault := fault_in(source, where):
            yield fault
        else:
            yield from _rows_of(value, source, where, known)


def _spanning_values(text: TextIO, name: str) -> Iterator[tuple[int, object, str]]:
    """The line, value and source of each item of an array, or of each object in a series."""
    buffer, start, line, in_array, ended = "", 0, 1, False, False
    while True:
        gap = _BETWEEN_RECORDS.match(buffer, start)
        assert gap
        line, start = line + gap[0].count("\n"), gap.end()
        if buffer.startswith("]" if in_array else "[", start):
            in_array, start = not in_array, start + 1
            continue
        if ended and start == len(buffer):
            if in_array:
                raise cut_short(name)
            return
        try:
            value, end = _DECODER.raw_decode(buffer, start)
        except RecursionError:
            raise _too_deep(f"{name}, line {line}") from None
        except json.JSONDecodeError as error:
            # The longest token that the buffer's end can split is a pair of escapes.
            at_end = error.msg.startswith("Unterminated") or error.pos >= len(buffer) - 12
            if ended or not at_end:
                line += buffer.count("\n", start, error.pos)
                closed = buffer.rstrip().endswith("]")
                raise _invalid(f"{name}, line {line}", error, ended=closed or not at_end) from None
        else:
            if ended or end < len(buffer):
                yield line, value, buffer[start:end]
                line, start = line + buffer.count("\n", start, end), end
                continue
        if len(buffer) - start > limits.RECORD_CHARACTERS:
            raise limits.too_long(f"{name}, line {line}")
        # Doubling keeps the retries on one long record linear.
        more = text.read(max(_CHUNK_CHARACTERS, len(buffer) - start))
        buffer, start, ended = buffer[start:] + more, 0, not more


def _rows_of(value: object, source: str, where: str, known: Set[str]) -> Rows:
    if source.count("[") + source.count("{") > limits.JSON_DEPTH and _is_too_deep(value):
        yield _too_deep(where)
        return
    if _SURROGATE_ESCAPE.search(source):
        value = json.loads(without_surrogates(json.dumps(value, ensure_ascii=False)))
    for record in _unwrapped(value, known):
        if isinstance(record, dict):
            yield Row(where, record)
        elif isinstance(record, str):
            yield Row(where, {"text": record})
        else:
            yield FahrasError(f'{where}: this is not a record. Write each as an object, such as {{"text": "..."}}.')


def _unwrapped(value: object, known: Set[str]) -> list[object]:
    """The records in an envelope such as {"data": [...]}, else the value alone."""
    if isinstance(value, dict) and known.isdisjoint(map(header_key, value)):
        lists = [item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
        if len(lists) == 1 and not known.isdisjoint(map(header_key, lists[0][0])):
            return lists[0]
    return [value]


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        containers = (
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        )
        level = [inner for container in containers for inner in container]
    return bool(level)


def _too_deep(where: str) -> FahrasError:
    return FahrasError(f"{where}: this record nests deeper than the limit of {limits.JSON_DEPTH} levels. Flatten it.")


def _invalid(where: str, error: json.JSONDecodeError, ended: bool) -> FahrasError:
    if not ended and error.doc.lstrip().startswith(("{", "[", '"')):
        return cut_short(where)
    place = error.doc[error.pos : error.pos + 20]
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return FahrasError(f"{where}: this is not valid JSON ({cause} at {place!r}). Mend or remove the record.")
