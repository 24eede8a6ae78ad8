"""What the readers of JSON, CSV and workbooks have in common: rows of named cells."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeVar

import orjson

from fahras.errors import FahrasError


class Row(NamedTuple):
    where: str
    cells: dict[str, object]
    untyped: bool = False  # in CSV, a number is text like any other cell


# A bad record is yielded, not raised, so that the reader can go on to the next.
Rows = Iterator[Row | FahrasError]
OnError = Callable[[FahrasError], None]
_Record = TypeVar("_Record")

_NOT_LETTERS = re.compile(r"[\W_\u0640]+")
_ARTICLE = re.compile(r"(?<![^\W_])ال")
_SPELLINGS = str.maketrans("ةى", "هي")


def sound(results: Iterable[_Record | FahrasError], on_error: OnError | None) -> Iterator[_Record]:
    """The records without the faults among them, which go to `on_error` or are raised."""
    for result in results:
        if not isinstance(result, FahrasError):
            yield result
        elif on_error:
            on_error(result)
        else:
            raise result


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """What stays of a header whatever its case, spacing, hamzas, vowel marks and definite articles."""
    plain = _ARTICLE.sub("", unicodedata.normalize("NFKD", header).casefold())
    return _NOT_LETTERS.sub("", plain).translate(_SPELLINGS) or header.strip()


def unquoted(cell: str) -> str:
    """A cell without the quotation marks that a spreadsheet put around it."""
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(Decimal(str(value))))  # the digits that were written, with none invented after them
    if isinstance(value, list | dict):
        return orjson.dumps(value, default=str).decode()
    return str(value)
