"""The record and the inverted index that follows it.

A write goes to the record first, then to tantivy, and last to a marker that says how far tantivy has got. A crash at
any point leaves the marker behind the record, and whoever comes next replays the difference.
"""

import shutil
import threading
import uuid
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
_WORTH_WORKERS = 3000  # documents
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
        self.record, self._turns = Record(path / folder.RECORD), folder.Turns(path)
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
            with self._turns.take():
                return self._recover().view
        if opened.marker.change < change and not self._turns.expected:
            # What is missing was never acknowledged, so a full disk need not stop a reader.
            with suppress(FahrasError), self._turns.take(wait=False) as taken:
                if taken:  # nobody is writing, so the last writer died
                    opened = self._recover()
        return opened.view

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Exclude other writers. What the block commits to the record is searchable when it ends.

        Those who wait get to the record before tantivy's slow commit, so that one commit serves them all.
        """
        with self._turns.expecting():
            with self._turns.take():
                if not self._open():
                    self._recover()
                yield
                change = self.record.change()
            with self._committing:
                if not (opened := self._open()) or opened.marker.change < change:
                    with self._turns.take():
                        self._recover(change)

    @contextmanager
    def writing_many(self) -> Iterator[Follower]:
        """The same for a block that has the follower index each of its writes. Another thread may end it."""
        with self._turns.take():
            marker, inverted, _ = self._recover()
            with self._following(marker, inverted, again=False) as follower:
                yield follower

    def rebuild(self) -> None:
        with self._turns.take():
            self._rebuild()

    def _open(self) -> _Opened | None:
        """None if the inverted index is missing, damaged, another analyser's, or ahead of a restored record."""
        with suppress(InvertedIndexError, TypeError), damage.reported(self.path, "it cannot be opened"):
            marker, opened = _Marker(*orjson.loads((self.path / _MARKER).read_bytes())), self._opened
            if marker.version != terms.VERSION or marker.change > self.record.change():
                return None
            if opened and opened.marker == marker:
                return opened
            if opened and opened.marker.name == marker.name:
                inverted = opened.inverted
                inverted.reload()
            else:
                inverted = _manual(tantivy.Index.open(str(self.path / f"{_PREFIX}{marker.name}")))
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
        fresh = self.path / f"{_PREFIX}{marker.name}"
        with damage.reported(self.path, _NOT_SEARCHABLE):
            try:
                fresh.mkdir()
                self._replay(marker, _manual(tantivy.Index(fields.schema(), str(fresh))), again=False)
            except BaseException:
                shutil.rmtree(fresh, ignore_errors=True)
                raise
            folder.note_analyzer(self.path)
        for old in self.path.glob(_PREFIX + "[0-9a-f]" * len(marker.name)):
            if old != fresh:
                shutil.rmtree(old, ignore_errors=True)

    def _replay(self, marker: _Marker, inverted: tantivy.Index, again: bool) -> None:
        workers = self.workers if self.record.change() - marker.change > _WORTH_WORKERS else 1
        if workers > 1:
            arabic.prepare()
        with parallel.processes(workers) as mapper, self._following(marker, inverted, again) as follower:
            follower.catch_up(mapper)

    @contextmanager
    def _following(self, marker: _Marker, inverted: tantivy.Index, again: bool) -> Iterator[Follower]:
        with damage.reported(self.path, _NOT_SEARCHABLE):
            follower = Follower(self.record, inverted, marker.change, again)
            with follower.committing():
                yield follower
            draft = self.path / f"{_MARKER}.draft"
            draft.write_bytes(orjson.dumps(tuple(marker._replace(change=follower.change))))
            draft.replace(self.path / _MARKER)


def _manual(inverted: tantivy.Index) -> tantivy.Index:
    """Without tantivy's thread that polls for commits."""
    inverted.config_reader("manual")
    return inverted
