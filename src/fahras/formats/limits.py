"""How much input is too much. docs/formats.md states the same figures.

XML also has those of its parsers, on nesting, on the size of a text node and on the growth of entities.
"""

from fahras.errors import FahrasError

# One text, line, table row or JSON record.
RECORD_CHARACTERS = 50_000_000
# Lists and objects inside one JSON record.
JSON_DEPTH = 100
# All the parts of an XLSX, ODS or DOCX file, unpacked.
OFFICE_BYTES = 2_000_000_000
# The tags in those parts: FREE_TAGS, or past that, TAGS_PER_BYTE for each byte of the file. Real files have under 3.
FREE_TAGS = 5_000_000
TAGS_PER_BYTE = 10
# The tags of a web page.
PAGE_TAGS = 200_000
# Excel's own limits. That on columns holds for CSV too.
SHEET_ROWS = 1_048_576
COLUMNS = 16_384
CELL_CHARACTERS = 32_767
# Those of one sheet, with the empty ones between the others.
SHEET_CELLS = 100_000_000
# Any compressed file may unpack to FREE_EXPANSION_BYTES; past that, to EXPANSION_RATIO times its own size.
FREE_EXPANSION_BYTES = 100_000_000
EXPANSION_RATIO = 500
# Templates inside templates. Deeper ones give no text.
TEMPLATE_DEPTH = 40


def too_long(where: str) -> FahrasError:
    return FahrasError(
        f"{where}: this text or record is over the limit of {RECORD_CHARACTERS:,} characters. Split it into parts."
    )


def too_wide(where: str) -> FahrasError:
    return FahrasError(f"{where}: over the limit of {COLUMNS:,} columns. Remove some.")


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION_BYTES, packed * EXPANSION_RATIO):
        raise FahrasError(
            f"{name}: it unpacks to over {EXPANSION_RATIO} times its size, which is the limit. "
            "If you trust it, unpack it first, or save it as CSV or text."
        )
