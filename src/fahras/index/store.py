"""The record and the inverted index that follows it.

A write goes to the record first, then to tantivy, and last to a marker that says how far tantivy has got. A crash at
any point leaves the marker behind the record, and whoever comes next replays the difference.
"""

import shutil
import tempfile
import threading
import uuid
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import orjson
import tantivy

from fahras import arabic, parallel
from fahras.errors import FahrasError
from fahras.index import damage, fields, folder, terms
from fahras.index.damage import InvertedIndexError
from fahras.index.follower import Follower
from fahras.index.record import Record
from fahras.index.view import View

_MARKER = "terms.json"
_PREFIX = "terms-"
_PRIVATE = ("meta.json", ".managed.json")
"""tantivy lets only their owner read these, which would shut out the others who may read the index."""
_MANY = 3000  # documents
_NOT_SEARCHABLE = "the documents are kept, but could not be made searchable"


class _Marker(NamedTuple):
    name: str
    version: str
    change: int


class _Opened(NamedTuple):
    marker: _Marker
    inverted: tantivy.Index
    view: View


class Store:
    def __init__(self, path: Path, workers: int) -> None:
        self.path, self.workers = path, workers
        self.record = Record(path / folder.RECORD)
        # Even to read, tantivy writes a lock file. So a read-only folder's record is followed by a private copy.
        self._home = path if self.record.is_writable else Path(tempfile.mkdtemp(prefix="fahras-index-"))
        if self._home != path:
            weakref.finalize(self, shutil.rmtree, self._home, ignore_errors=True)
        self.turns = folder.Turns(self._home)
        self._opened: _Opened | None = None
        self._committing = threading.Lock()

    def close(self) -> None:
        self._opened = None
        self.record.close()

    def view(self) -> View:
        """Everything that has been acknowledged. It waits for a writer only if there is no usable inverted index."""
        change, opened = self.record.change(), self._opened
        if opened and opened.marker.change == change:
            return opened.view
        if not (opened := self._open()):
            with self.turns.take():
                if self._home != self.path and not self._open():
                    self._copy()
                return self._recover().view
        if opened.marker.change < change and not self.turns.expected:
            # What is missing was never acknowledged, so a full disk need not stop a reader.
            with suppress(FahrasError), self.turns.take(wait=False) as taken:
                if taken:  # nobody is writing, so the last writer died
                    opened = self._recover()
        return opened.view

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Exclude other writers. What the block commits to the record is searchable when it ends.

        Those who wait get to the record before tantivy's slow commit, so that one commit serves them all.
        """
        self.check_writable()
        with self.turns.expecting():
            with self.turns.take():
                if not self._open():
                    self._recover()
                yield
                change = self.record.change()
            with self._committing:
                if not (opened := self._open()) or opened.marker.change < change:
                    with self.turns.take():
                        self._recover(change)

    @contextmanager
    def writing_many(self) -> Iterator[Follower]:
        """The same for a block that has the follower index each of its writes. Another thread may end it."""
        self.check_writable()
        with self.turns.take():
            marker, inverted, _ = self._recover()
            with self._following(marker, inverted, again=False, many=True) as follower:
                yield follower

    def rebuild(self) -> None:
        self.check_writable()
        with self.turns.take():
            self._rebuild()

    def check_writable(self) -> None:
        if not self.record.is_writable:
            raise folder.unwritable(self.path, "it is read-only")

    def _copy(self) -> None:
        """What cannot be copied whole is rebuilt."""
        with suppress(OSError):
            shutil.copyfile(self.path / _MARKER, self._home / _MARKER)
            for path in self.path.glob(f"{_PREFIX}*/*"):
                (copy := self._home / path.relative_to(self.path)).parent.mkdir(exist_ok=True)
                shutil.copyfile(path, copy)

    def _open(self) -> _Opened | None:
        """None if the inverted index is missing, damaged, another analyser's, or ahead of a restored record."""
        with suppress(InvertedIndexError, TypeError), damage.Reported(self.path, "it cannot be opened"):
            marker, opened = _Marker(*orjson.loads((self._home / _MARKER).read_bytes())), self._opened
            if marker.version != terms.VERSION or marker.change > self.record.change():
                return None
            if opened and opened.marker == marker:
                return opened
            if opened and opened.marker.name == marker.name:
                inverted = opened.inverted
                inverted.reload()
            else:
                inverted = _manual(tantivy.Index.open(str(self._home / f"{_PREFIX}{marker.name}")))
            self._opened = opened = _Opened(marker, inverted, View(inverted, self.path))
            return opened
        return None

    def _recover(self, change: int | None = None) -> _Opened:
        """With the turn taken: an inverted index that has reached `change`, or the record's last."""
        opened, change = self._open(), self.record.change() if change is None else change
        if opened and opened.marker.change < change:
            # If tantivy cannot go on from what a crash left, it is rebuilt below.
            with suppress(InvertedIndexError):
                self._replay(opened.marker, opened.inverted, again=True)
            opened = self._open()
        if not opened or opened.marker.change < change:
            self._rebuild()
            opened = self._open()
        if not opened:
            raise FahrasError(f"{self.path}: the rebuilt index cannot be opened. Check the disk and its permissions.")
        return opened

    def _rebuild(self) -> None:
        """Aside, so that others go on reading the old one."""
        marker = _Marker(uuid.uuid4().hex[:12], terms.VERSION, 0)
        fresh = self._home / f"{_PREFIX}{marker.name}"
        with damage.Reported(self.path, _NOT_SEARCHABLE):
            try:
                fresh.mkdir()
                self._replay(marker, _manual(tantivy.Index(fields.schema(), str(fresh))), again=False)
            except BaseException:
                shutil.rmtree(fresh, ignore_errors=True)
                raise
            if self.record.is_writable:
                folder.note_analyzer(self.path)
        for old in self._home.glob(_PREFIX + "[0-9a-f]" * len(marker.name)):
            if old != fresh:
                shutil.rmtree(old, ignore_errors=True)

    def _replay(self, marker: _Marker, inverted: tantivy.Index, again: bool) -> None:
        many = self.record.change() - marker.change > _MANY
        workers = self.workers if many else 1
        if workers > 1:
            arabic.prepare()
        with parallel.processes(workers) as mapper, self._following(marker, inverted, again, many) as follower:
            follower.catch_up(mapper)

    @contextmanager
    def _following(self, marker: _Marker, inverted: tantivy.Index, again: bool, many: bool) -> Iterator[Follower]:
        with damage.Reported(self.path, _NOT_SEARCHABLE):
            follower = Follower(self.record, inverted, marker.change, again, many)
            with follower.committing():
                yield follower
            draft = self._home / f"{_MARKER}.draft"
            draft.write_bytes(orjson.dumps(tuple(marker._replace(change=follower.change))))
            for name in _PRIVATE:
                with suppress(OSError):  # some file systems have no modes
                    shutil.copymode(draft, self._home / f"{_PREFIX}{marker.name}" / name)
            draft.replace(self._home / _MARKER)


def _manual(inverted: tantivy.Index) -> tantivy.Index:
    """Without tantivy's thread that polls for commits."""
    inverted.config_reader("manual")
    return inverted
