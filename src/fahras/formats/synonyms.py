"""Synonym sets, from a table or from a wordnet in the Open Multilingual Wordnet's tab format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import digits
from typing import NamedTuple

from fahras.errors import FahrasError
from fahras.formats.grid import SAMPLE_ROWS
from fahras.formats.json_rows import is_json
from fahras.formats.records import Record, head_of, listed, read_records, texts_in
from fahras.formats.rows import header_key
from fahras.formats.text import BLANKS, numbered_lines

_COLUMNS = {
    "words": ("synonyms", "synonym", "الكلمات", "المرادفات", "المترادفات", "المرادف"),
    "word": ("term", "lemma", "headword", "الكلمة", "المصطلح"),
    "pos": ("part of speech", "النوع", "قسم الكلام"),
}
_HEADERS = frozenset(header_key(name) for field in ("word", "words") for name in (field, *_COLUMNS[field]))
# These headers are as likely to be words of a set.
_COMMON = frozenset(map(header_key, ("كلمة", "مصطلح")))
_SEPARATOR = re.compile("[|\t,،;؛]")
_ARABIC = re.compile("[\u0621-\u064a]")
_PARTS_OF_SPEECH = {
    header_key(name): names[0]
    for names in (
        ("noun", "n", "اسم"),
        ("verb", "v", "فعل"),
        ("adjective", "a", "s", "adj", "صفة"),
        ("adverb", "r", "adv", "ظرف"),
    )
    for name in names
}
_WORDNET_LINE = re.compile(
    r"^[ \ufeff]*([0-9]{8}-([nvasr]))[ ]*\t[ ]*([^\t\r\n]+)\t([^\t\r\n]*)", re.MULTILINE | re.IGNORECASE
)


class SynonymSet(NamedTuple):
    pos: str
    """Empty if the file does not say."""
    words: tuple[str, ...]


def read_synonyms(path: Path) -> list[SynonymSet]:
    """The sets of at least two single words. Phrases are left out, since terms are words."""
    sets = [
        SynonymSet(pos, words)
        for pos, written in listed_sets(path)
        if len(words := tuple(dict.fromkeys(word.strip() for word in written if len(word.split()) == 1))) > 1
    ]
    if not sets:
        raise FahrasError(f"{path}: no set has two single words. Put a set in each row, with | between its words.")
    return sets


def listed_sets(path: Path) -> Iterable[tuple[str, list[str]]]:
    """Each set's part of speech and its members as written, phrases too."""
    head = head_of(path)
    if _WORDNET_LINE.search(head.replace("\r", "\n")):
        return _wordnet(path)
    if _is_bare_list(head):
        return (_without_pos(_cells(line)) for _, line in _lines(path))
    return map(_row, read_records(path, _COLUMNS))


def _row(record: Record) -> tuple[str, list[str]]:
    # A set may be spread over columns: synonym 1, synonym 2.
    columns = [name for name in record.raw if _holds_words(name)]
    if not columns:
        raise FahrasError(
            f'{record.where}: there is no "words" column, only {listed(record.raw)}. Name one of them so.'
        )
    pos = record.text("pos").strip()
    if pos and header_key(pos) not in _PARTS_OF_SPEECH:
        raise FahrasError(
            f"{record.where}: {pos[:40]!r} is no part of speech. Write noun, verb, adjective or adverb, or nothing."
        )
    return _PARTS_OF_SPEECH.get(header_key(pos), ""), [word for name in columns for word in texts_in(record.raw[name])]


def _holds_words(header: str) -> bool:
    return header_key(header).rstrip(digits) in _HEADERS


def _is_bare_list(head: str) -> bool:
    """Whether the file has no header, and its first line of several cells is a set of Arabic words."""
    lines = [_cells(line) for line in head.splitlines()[:SAMPLE_ROWS] if not _is_comment(line)]
    if is_json(head) or any(_holds_words(cell) for cells in lines for cell in cells if header_key(cell) not in _COMMON):
        return False
    words = next((_without_pos(cells)[1] for cells in lines if len(cells) > 1), [])
    return len(words) > 1 and all(map(_ARABIC.search, words))


def _cells(line: str) -> list[str]:
    return [cell for piece in _SEPARATOR.split(line) if (cell := piece.strip(f'"{BLANKS}'))]


def _without_pos(cells: list[str]) -> tuple[str, list[str]]:
    """Only an English name marks a part of speech here: اسم and فعل may be words of the set."""
    pos = _PARTS_OF_SPEECH.get(cells[0].lower(), "") if cells and cells[0].isascii() else ""
    return pos, cells[bool(pos) :]


def _wordnet(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Only lemmas are read: not definitions, examples, roots or plurals."""
    synsets: dict[str, list[str]] = defaultdict(list)
    for where, line in _lines(path):
        if found := _WORDNET_LINE.match(line):
            if found[3].strip().lower().rpartition(":")[2] == "lemma":
                synsets[found[1].lower()].append(found[4])
        elif synsets:
            raise FahrasError(f"{where}: a wordnet's line is a synset, a type and a word, with tabs between. Fix it.")
    return ((_PARTS_OF_SPEECH[synset[-1]], words) for synset, words in synsets.items())


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    return ((where, line) for where, line in numbered_lines(path) if not _is_comment(line))


def _is_comment(line: str) -> bool:
    return line.lstrip(BLANKS).startswith("#")
