"""Vocabularies with no header: Annif's TSV, and a bare list of labels."""

import re
from collections.abc import Iterator, Set
from pathlib import Path

from fahras.errors import FahrasError
from fahras.formats.files import Progress
from fahras.formats.rows import header_key, unquoted
from fahras.formats.subjects import Subject, bare_uri
from fahras.formats.text import numbered_lines

LONGEST_LABEL = 300
_LINES_ABOVE_A_HEADER = 6
_ADDRESS = r"<[^<>\s]+>|(?:https?://|urn:)[^\s\"]+"
_ANNIF_LINE = re.compile(rf'"?({_ADDRESS})"?(?:[ ]*\t([^\t]*).*| +(.*))?')
_CELL_BREAK = re.compile("[,\t;|؛]")
_NOT_A_LABEL = re.compile(r'(?i)"?(?:sep="?$|# |```)')
_LIST_HEADERS = frozenset(
    map(header_key, ("labels", "terms", "names", "tags", "keywords", "subjects", "headings", "topics", "المصطلحات",
                     "الوسوم", "الموضوعات", "المواضيع", "رؤوس الموضوعات", "الكلمات المفتاحية"))
)  # fmt: skip


def has_header(head: str, known: Set[str], label_headers: Set[str]) -> bool:
    """Whether one of the first lines names columns. The sets hold the keys of any column's names, and the label's."""
    above, filled = "", 0
    for line in map(_trimmed, head.splitlines()):
        filled += bool(line)
        if filled > _LINES_ABOVE_A_HEADER or _ANNIF_LINE.fullmatch(line):
            break
        cells = {header_key(cell[:100]) for cell in _CELL_BREAK.split(line[:10_000])}
        # Straight below another label, الاسم is a label too.
        if cells & known if len(cells) > 1 else cells & label_headers and not above:
            return True
        above = line
    return False


def is_annif_tsv(head: str) -> bool:
    return any(_ANNIF_LINE.fullmatch(line) and "\t" in line for line in _filled_lines(head)[:_LINES_ABOVE_A_HEADER])


def is_label_list(head: str, kind: str) -> bool:
    """Whether a text, from a file whose suffix is `kind`, has a single column. In a .txt a comma is text."""
    lines = _filled_lines(head)
    if kind in (".txt", ".tsv", ""):
        return not any("\t" in line or line.startswith(("<", "{")) for line in lines)
    # A table has separators in nearly every row; a list has a comma only inside some labels.
    parted = sum(bool(_CELL_BREAK.search(line)) and unquoted(line) == line for line in lines)
    return kind == ".csv" and 2 * parted < len(lines)


def read_annif_tsv(path: Path, on_progress: Progress | None = None) -> Iterator[Subject]:
    """An address with no label is how Annif keeps a deprecated subject, which is left out."""
    started = False
    for where, line in _lines(path, on_progress):
        if cells := _ANNIF_LINE.fullmatch(line):
            started = True
            if label := unquoted((cells[2] or cells[3] or "").strip()):
                notation = unquoted("".join(line.split("\t")[2:3]).strip())
                yield Subject(bare_uri(cells[1]), checked_label(label, where), notation=notation)
        elif started:
            raise FahrasError(f"{where}: the line does not start with an address. Write <address>, a tab and a label.")


def read_label_list(path: Path, on_progress: Progress | None = None) -> Iterator[Subject]:
    for number, (where, line) in enumerate(_lines(path, on_progress)):
        if "\t" in line:
            raise FahrasError(f"{where}: a list has one label to a line. For more columns, add a header row.")
        if (label := unquoted(line)) and (number or not is_list_header(label)):
            yield Subject("", checked_label(label, where))


def is_list_header(cell: str) -> bool:
    return header_key(cell[:100]) in _LIST_HEADERS


def checked_label(label: str, where: str) -> str:
    if label.startswith('"') and label.count('"') == 1:
        raise FahrasError(f"{where}: a quoted label is never closed. Take the line break or tab out of it.")
    if len(label) > LONGEST_LABEL:
        raise FahrasError(
            f"{where}: a label is over the limit of {LONGEST_LABEL} characters. "
            'Give articles as JSON lines with "title" and "text".'
        )
    return " ".join(label.split())


def _lines(path: Path, on_progress: Progress | None) -> Iterator[tuple[str, str]]:
    return ((where, trimmed) for where, line in numbered_lines(path, on_progress) if (trimmed := _trimmed(line)))


def _filled_lines(head: str) -> list[str]:
    return [line for line in map(_trimmed, head.splitlines()) if line]


def _trimmed(line: str) -> str:
    """A spreadsheet pads rows with separators. Its "sep=" line, a comment and a code fence count as empty."""
    line = line.strip().strip("\ufeff\x1a,;\t ")
    return "" if _NOT_A_LABEL.match(line) else line
