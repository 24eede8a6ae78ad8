"""Finds the header in a sheet's rows, and names the cells below it."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from fahras.errors import FahrasError
from fahras.formats.rows import Row, Rows, as_text, header_key

SAMPLE_ROWS = 50
_LONGEST_HEADER = 100
_MOST_FULL_TITLES = 5


class Header(NamedTuple):
    """Ordered so that, of several readings of a file, the greatest is the likeliest."""

    known: int  # cells that the caller looks for
    agreeing: int  # rows that fill as many cells, if that is more than one
    filled: int
    position: int


def filled(cells: Iterable[object]) -> int:
    return sum(1 for cell in cells if cell is not None and (not isinstance(cell, str) or cell.strip()))


def find_header(sample: Sequence[Sequence[object]], known: Set[str]) -> Header:
    """The row that names most of the known columns, else the first that is as full as most rows are."""
    widths = [filled(cells) for cells in sample]
    if not widths:
        return Header(0, 0, 0, 0)
    names = [_known_in(cells, known) for cells in sample]
    usual = max(Counter(widths).items(), key=lambda item: (item[1], item[0]))[0]
    position = next(index for index, width in enumerate(widths) if width >= usual)
    # A name that recurs in different rows is a value, such as "tweet" in a column of kinds.
    distinct_rows = dict(zip(map(tuple, sample), names, strict=True))
    uses = Counter(name for found in distinct_rows.values() for name in found)
    counts = [sum(uses[name] == 1 for name in found) for found in names]
    possible = (index for index in range(len(sample)) if _may_be_titles(widths[:index], widths[index]))
    best = max(possible, key=counts.__getitem__)
    if counts[best] > len(names[position]):
        position = best
    agreeing = widths.count(widths[position]) if widths[position] > 1 else 0
    return Header(len(names[position]), agreeing, widths[position], position)


def name_cells(
    header: Sequence[object], below: Iterable[tuple[str, Sequence[object]] | FahrasError], untyped: bool = False
) -> Rows:
    """Rows under their header's names. A column with no name is kept only where it has a value."""
    names = _distinct_names(header)
    for item in below:
        if isinstance(item, FahrasError):
            yield item
            continue
        where, cells = item
        if cells == header:
            continue  # files that were joined end to end
        named: dict[str, object] = dict.fromkeys(filter(None, names), "")
        for index, cell in enumerate(cells):
            if cell is not None and cell != "":
                named[(index < len(names) and names[index]) or f"column {index + 1}"] = cell
        yield Row(where, named, untyped)


def _known_in(cells: Sequence[object], known: Set[str]) -> Set[str]:
    """A cell such as "Title:" labels the one beside it, not a column."""
    texts = (as_text(cell)[:_LONGEST_HEADER] for cell in cells)
    return known & {header_key(text) for text in texts if not text.rstrip().endswith(":")}


def _may_be_titles(widths_above: Sequence[int], header_width: int) -> bool:
    """Titles fill fewer cells than the header, though a few may fill as many as a narrow table's does."""
    as_full = sum(width >= header_width for width in widths_above)
    return as_full <= (_MOST_FULL_TITLES if header_width <= 2 else 0)


def _distinct_names(header: Sequence[object]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for cell in header:
        name = as_text(cell).strip()
        seen[name] += 1
        names.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return names
