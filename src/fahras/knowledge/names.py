"""The name table: what each title, alias and anchor can mean."""

from collections.abc import Callable, Sequence
from enum import IntFlag
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fahras.knowledge.arrays import Array, Ragged, Strings
from fahras.tries import open_trie

NAME_ROW = np.dtype(
    [("concept", "<i4"), ("origin", "<u2"), ("anchors", "<i4"), ("linked", "<i4"), ("linkable", "<i4"), ("uses", "<i4")]
)


class Origin(IntFlag):
    """Why a name is held to mean a concept."""

    TITLE = 1
    ALIAS = 2
    """A redirect, or an alias that the source lists."""
    UNQUALIFIED = 4
    """The title without its bracketed qualifier."""
    LEAD = 8
    """The article's first sentence calls it so."""
    SENSE = 16
    """A disambiguation page lists it."""
    ANCHOR = 32
    SHORT = 64
    """A surname, or the title without a word such as نادي."""
    FAMILIAR = 128
    """The starter base knows the concept by this name."""
    PART = 256
    """The first or last words of the title."""


class Name(NamedTuple):
    spelling: str
    """The spellings of its words, with a space between."""
    concept: int
    origin: int
    anchors: int
    """Links with this text to this concept."""
    linked: int
    """Links with this text to anything."""
    linkable: int
    """Articles that contain this text and have links."""
    uses: int
    """Occurrences of this text in all articles."""


_new_name = partial(tuple.__new__, Name)


class Names:
    """The trie holds every name's key and each of its leading parts, so a search stops as soon as it leaves it."""

    def __init__(self, parts: Sequence[Path]) -> None:
        self._tables = [
            (open_trie(part / "names.marisa"), Ragged.open(part, "names"), Strings(part, "name-spellings"))
            for part in parts
        ]
        tries = [keys for keys, _, _ in self._tables]
        self.opens: Callable[[str], bool] = (
            tries[0].__contains__ if len(tries) == 1 else lambda key: any(key in keys for keys in tries)
        )
        """Whether some name's key is this, or begins with these words' keys."""

    def goes_on(self, key: str) -> bool:
        """Whether some name's key begins with these words' keys, and has more."""
        return any(next(trie.iterkeys(key + " "), None) for trie, _, _ in self._tables)

    def probe(self, keys: Sequence[str]) -> tuple[Array, Array]:
        """For each of many keys, whether it `opens` a name, and whether any is filed under it."""
        opening, filed = np.zeros((2, len(keys)), bool)
        for trie, rows, _ in self._tables:
            found = np.fromiter(map(trie.get, keys, repeat(-1)), np.intp, len(keys))
            opening |= found >= 0
            filed |= rows.offsets[found + 1] > rows.offsets[found]
        return opening, filed

    def filed_under(self, key: str, origins: int = -1) -> list[Name] | None:
        """Those with any of these origins. None if no name's key so much as begins with these words' keys."""
        found: list[Name] | None = None
        for keys, rows, spellings in self._tables:
            if (row := keys.get(key)) is not None:
                start, stop = rows.offsets.item(row), rows.offsets.item(row + 1)
                named = enumerate(rows.values[start:stop].tolist(), start) if stop > start else ()
                found = [_new_name((spellings[place], *name)) for place, name in named if name[1] & origins] + (
                    found or []
                )
        return found
