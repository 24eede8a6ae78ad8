"""Tries on disk. Python opens their files, because marisa cannot open an Arabic path on Windows or in a C locale."""

import mmap
from collections.abc import Iterable
from pathlib import Path

import marisa_trie

from fahras.errors import FahrasError


class _MappedTrie(marisa_trie.Trie):  # type: ignore[misc]
    mapping: mmap.mmap
    """The trie keeps no reference of its own to what it reads."""


def open_trie(path: Path) -> marisa_trie.Trie:
    trie = _MappedTrie()
    try:
        trie.mapping = mapped(path)
        trie.map(trie.mapping)
    except (RuntimeError, ValueError):
        raise FahrasError(f"{path.parent}: {path.name} is damaged. Make this folder again.") from None
    return trie


def quick_trie(keys: Iterable[str]) -> marisa_trie.Trie:
    """Larger than marisa's usual one, and quicker to search."""
    return marisa_trie.Trie(keys, num_tries=1, cache_size=marisa_trie.HUGE_CACHE)


def save_trie(trie: marisa_trie.Trie, path: Path) -> None:
    path.write_bytes(trie.tobytes())


def mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
