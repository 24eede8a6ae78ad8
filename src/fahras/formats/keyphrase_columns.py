"""The keyphrases in a record's columns."""

from collections.abc import Mapping

from fahras.formats.keywords import distinct
from fahras.formats.records import matching_headers, texts_in
from fahras.formats.rows import as_text

KEYPHRASE_COLUMNS = ("keyphrases", "keywords", "كلمات مفتاحية", "عبارات مفتاحية", "كلمات دلالية", "tags", "وسوم")


def keyphrases_in(fields: Mapping[str, object], column: str | None = None) -> tuple[str | None, list[str]]:
    """The header of a record's keyphrases, if it has one, and the phrases."""
    header = next(iter(matching_headers(tuple(fields), [column] if column else KEYPHRASE_COLUMNS)), None)
    if header is None:
        return None, []
    cell = fields[header]
    if isinstance(cell, list):
        return header, distinct(map(_phrase, cell))
    return header, distinct(texts_in(cell))


def _phrase(item: object) -> str:
    if isinstance(item, dict):
        return as_text(next((item[name] for name in ("text", "label", "name") if name in item), item))
    return as_text(item)
