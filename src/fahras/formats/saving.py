"""Writing a file whole or not at all."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from fahras.errors import FahrasError
from fahras.storage import explaining_faults

_PACKERS: dict[str, Callable[..., Any]] = {".gz": partial(gzip.GzipFile, mtime=0), ".bz2": bz2.open, ".xz": lzma.open}


def check_new_file(path: Path, force: bool = False, inputs: Iterable[Path] = ()) -> None:
    """Say before a long run what would stop `path` from being written."""
    if not path.parent.is_dir():
        raise FahrasError(f"{path}: there is no folder {path.parent}. Make it first.")
    if not os.access(path.parent, os.W_OK):
        raise FahrasError(f"{path}: you may not write in {path.parent}. Name a file in another folder.")
    for source in inputs:
        is_same = path.exists() and source.exists() and path.samefile(source)  # as in another letter case
        if is_same or path.resolve().is_relative_to(source.resolve()):
            place = f"inside {source}, which is being read" if source.is_dir() else "being read"
            raise FahrasError(f"{path}: it is {place}. Write the result somewhere else.")
    if path.exists() and not path.is_file():
        raise FahrasError(f"{path}: it is a folder or a device. Name a file.")
    if path.exists() and not force:
        raise FahrasError(f"{path}: it exists, so it is left alone. Name a new file, or replace it with --force.")
    if path.exists():
        try:
            path.open("r+b").close()
        except PermissionError:
            raise FahrasError(f"{path}: it is read-only, or open in Excel. Close it, or name another file.") from None


@contextmanager
def saving_bytes(path: Path) -> Iterator[BinaryIO]:
    """A file, compressed as the suffix says, that takes the place of `path` if the block succeeds."""
    target = path.resolve()  # a link stays a link
    with explaining_faults(path), tempfile.TemporaryDirectory(prefix=".fahras-", dir=target.parent) as scratch:
        draft = Path(scratch, path.name)
        with _PACKERS.get(path.suffix.lower(), open)(draft, "wb") as packed:
            yield packed
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, draft)  # a private file stays private
        draft.replace(target)


@contextmanager
def saving(path: Path) -> Iterator[TextIO]:
    """The same for text in UTF-8."""
    with saving_bytes(path) as packed, io.TextIOWrapper(packed, "utf-8", errors="replace", newline="") as text:
        yield text
