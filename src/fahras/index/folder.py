"""An index's folder: making it, recognising it, and taking turns to write in it."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path

from fahras import storage
from fahras.arabic import ANALYZER_VERSION
from fahras.errors import FahrasError
from fahras.index import record

KIND = "document index"
FORMAT = 1
RECORD = "documents.sqlite"

_WRITING, _WAITING, _DRAFT = ".fahras-writing", ".fahras-waiting", ".fahras-draft"
_POLL_SECONDS = 0.005


def default_folder() -> Path:
    return storage.data_folder() / "index"


def prepare(folder: Path, create: bool) -> None:
    """Check that the folder is an index, first making it one if it is absent or empty."""
    if _is_vacant(folder):
        if not create:
            raise FahrasError(f"{folder}: there is no index here. Check the path, or make one with `fahras index add`.")
        # Filled in place, not renamed into place: the folder may be a mount point, and others may be making it too.
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with lock(folder):
                if _is_vacant(folder):
                    _install(folder, with_record=True)
        except (OSError, sqlite3.Error) as error:
            raise unwritable(folder, error) from error
    elif not (folder / storage.MANIFEST).exists():
        raise FahrasError(f"{folder}: it exists and is not a Fahras {KIND}, so it is left alone. Name a new folder.")
    storage.read_manifest(folder, KIND, FORMAT)


def note_analyzer(folder: Path) -> None:
    if storage.read_manifest(folder, KIND, FORMAT).get("analyzer") != ANALYZER_VERSION:
        _install(folder, with_record=False)


@contextmanager
def lock(folder: Path, wait: bool = True) -> Iterator[bool]:
    """Whether this thread is now the only writer. The system frees the lock of a process that dies."""
    from filelock import FileLock, Timeout  # slow to import, and needed only when writing

    def acquire(name: str) -> AbstractContextManager[object]:
        return FileLock(folder / name, thread_local=False).acquire(blocking=wait, poll_interval=_POLL_SECONDS)

    with ExitStack() as held:
        try:
            # Whoever is next holds the outer lock, so a writer that comes straight back cannot starve the others.
            with acquire(_WAITING) if wait else nullcontext():
                held.enter_context(acquire(_WRITING))
            taken = True
        except Timeout:
            taken = False
        except OSError as error:
            raise unwritable(folder, error) from error
        yield taken


class Turns:
    """`lock` for the threads of one process, which queue for it in order instead of polling."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._next, self._writing = folder, threading.Lock(), threading.Lock()
        self.expected: set[object] = set()
        """Not empty while a thread is amid a write of several turns."""

    @contextmanager
    def expecting(self) -> Iterator[None]:
        self.expected.add(writer := object())
        try:
            yield
        finally:
            self.expected.remove(writer)

    def is_wanted(self) -> bool:
        """Whether a thread of any process is waiting for its turn."""
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._folder / _WAITING).acquire(blocking=False):
                return self._next.locked()
        except (Timeout, OSError):
            return True

    @contextmanager
    def take(self, wait: bool = True) -> Iterator[bool]:
        with self._next if wait else nullcontext():
            taken = self._writing.acquire(wait)
        try:
            with lock(self._folder, wait) if taken else nullcontext(False) as alone:
                yield alone
        finally:
            if taken:
                self._writing.release()


def unwritable(folder: Path, error: Exception | str) -> FahrasError:
    return FahrasError(f"{folder}: the index cannot be written: {error}. Check the disk's free space and permissions.")


def _is_vacant(folder: Path) -> bool:
    """Absent, empty, or left half made."""
    if not folder.is_dir():
        return not folder.exists()
    names = {path.name for path in folder.iterdir()} - {_WRITING, _WAITING, ".DS_Store", "lost+found"}
    return not names or (_DRAFT in names and names <= {_DRAFT, RECORD})


def _install(folder: Path, with_record: bool) -> None:
    draft = folder / _DRAFT
    draft.mkdir(exist_ok=True)
    for path in draft.iterdir():
        path.unlink()
    storage.write_manifest(draft, KIND, FORMAT, analyzer=ANALYZER_VERSION)
    with (draft / storage.MANIFEST).open("r+b") as manifest:
        os.fsync(manifest.fileno())
    if with_record:
        record.create(draft / RECORD)
        (draft / RECORD).replace(folder / RECORD)
    (draft / storage.MANIFEST).replace(folder / storage.MANIFEST)
    shutil.rmtree(draft)
