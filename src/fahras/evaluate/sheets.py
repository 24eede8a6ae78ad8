"""Sheets on which experts rate tags: writing one, and reading a filled one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from fahras.errors import FahrasError
from fahras.evaluate.trials import DOMAIN_COLUMNS, domain_of
from fahras.formats import limits
from fahras.formats.documents import Document
from fahras.formats.records import Record, read_records
from fahras.formats.rows import as_text, header_key
from fahras.formats.saving import check_new_file, saving_bytes
from fahras.formats.spreadsheets import FORMULA_START, CsvGrid, Grid
from fahras.formats.tagged import GoldTag
from fahras.formats.workbook import writing_workbook
from fahras.tags.tag import Tag

Tagger = Callable[[str], Iterable[Tag | str]]

LONGEST_TEXT = 32_000  # a cell of Excel's holds 32,767 UTF-16 units
COLUMNS = {
    "id": ("المعرف",),
    "domain": DOMAIN_COLUMNS,
    "text": ("النص",),
    "tag": ("الوسم",),
    "relevant": ("rating", "مناسب", "التقييم"),
    "uri": (),
}
_VERDICTS = {
    header_key(word): verdict
    for verdict, words in (
        (True, "1|١|yes|y|true|relevant|نعم|صح|صحيح|مناسب|✓|✔"),
        (False, "0|٠|no|n|false|irrelevant|not relevant|لا|خطأ|غير مناسب|✗|✘"),
    )
    for word in words.split("|")
}
# The apostrophe that the CSV writer puts before what a spreadsheet would compute.
_GUARD = re.compile(f"^'(?={FORMULA_START})")


class Rating(NamedTuple):
    key: str  # the same for all the rows of one text, in every expert's copy
    text: str
    domain: str
    tag: GoldTag
    relevant: bool


def write_sheet(
    path: str | PathLike[str],
    documents: Iterable[Document | str],
    methods: Mapping[str, Tagger],
    *,
    domain_column: str | None = None,
) -> int:
    """Write a new CSV or XLSX file with a row for each tag that any method gives, and count the rows.

    A text's tags are in alphabetical order, so that neither their method nor their rank sways the expert.
    """
    path = Path(path)
    if isinstance(documents, str):
        raise TypeError("write_sheet takes several documents, not one string.")
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise FahrasError(f"{path}: a sheet's name must end in .csv or .xlsx. Rename it.")
    if path.exists():
        raise FahrasError(f"{path}: it exists and may hold ratings, so it is left alone. Name a new file.")
    check_new_file(path)
    rows = list(_rows(documents, methods, domain_column))
    if not rows:
        raise FahrasError("No text was given a tag, so there is nothing to rate. Check the texts and the base.")
    is_workbook = path.suffix.lower() == ".xlsx"
    if is_workbook and len(rows) >= limits.SHEET_ROWS:
        raise FahrasError(f"The sheet would have over Excel's {limits.SHEET_ROWS:,} rows. Rate fewer texts.")
    with saving_bytes(path) as file:
        if is_workbook:
            with writing_workbook(file, wrapped=True) as book:
                _fill(book, rows)
                book.offer("relevant", ["1", "0"])
        else:
            _fill(CsvGrid(file), rows)
    return len(rows)


def read_sheet(path: Path) -> Iterator[Rating]:
    """The rows that have a rating."""
    verdicts: dict[tuple[str, str], bool] = {}
    for row in read_records(path, COLUMNS, ("text", "tag", "relevant")):
        relevant = verdict_of(row.text("relevant"), row.where)
        if relevant is None:
            continue
        text, tag = _cell(row, "text"), GoldTag(" ".join(_cell(row, "tag").split()), _cell(row, "uri").strip())
        if not text.strip() or not any(tag):
            raise FahrasError(f"{row.where}: a rated row has no text or no tag. Fill it in, or clear the rating.")
        # Only the sheet's own keys are trusted: other ids may be row numbers, or rounded by a spreadsheet.
        key = given if re.fullmatch("t[0-9a-f]{12}", given := row.text("id").strip()) else _key(text)
        if verdicts.setdefault((key, tag.uri or tag.label), relevant) != relevant:
            raise FahrasError(f"{row.where}: this tag has the opposite rating above. Give each expert a separate file.")
        yield Rating(key, text, " ".join(_cell(row, "domain").split()), tag, relevant)


def verdict_of(value: object, where: str) -> bool | None:
    """None for a tag that is not rated."""
    word = as_text(value).strip()
    if not word:
        return None
    # Keys drop signs, and -1 or 0.1 is not 1.
    plain = re.sub(r"^([01])[.,]0+$", r"\1", word)
    if header_key(plain) not in _VERDICTS or (len(plain) > 1 and re.search(r"\d", plain)):
        raise FahrasError(f"{where}: the rating {word[:40]!r} is unknown. Write 1 or نعم, 0 or لا, or leave it empty.")
    return _VERDICTS[header_key(plain)]


def as_gold(tag: Tag | str) -> GoldTag:
    return GoldTag(tag) if isinstance(tag, str) else GoldTag(tag.label, tag.uri)


def _rows(
    documents: Iterable[Document | str], methods: Mapping[str, Tagger], domain_column: str | None
) -> Iterator[list[str]]:
    seen = set()
    for number, given in enumerate(documents, 1):
        document = Document(number, given) if isinstance(given, str) else given
        text, where = document.text, f"Document {document.id}"
        if len(text.encode("utf-16-le", "replace")) > 2 * LONGEST_TEXT:
            raise FahrasError(f"{where} is over the {LONGEST_TEXT:,} characters that fit in a cell. Rate an excerpt.")
        if (key := _key(text)) not in seen:
            seen.add(key)
            domain = domain_of(document.fields, domain_column, where)
            tags = {as_gold(tag) for tagger in methods.values() for tag in tagger(text)}
            yield from ([key, domain, text, tag.label, "", tag.uri] for tag in sorted(tags))


def _key(text: str) -> str:
    """It starts with a letter, so that a spreadsheet does not take it for a number."""
    return "t" + blake2b(" ".join(text.split()).encode(errors="replace"), digest_size=6).hexdigest()


def _cell(row: Record, field: str) -> str:
    return _GUARD.sub("", row.text(field))


def _fill(grid: Grid, rows: Sequence[list[str]]) -> None:
    grid.add_table("ratings", list(COLUMNS))
    for row in rows:
        grid.add_row(row)
