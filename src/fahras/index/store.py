"""The record and the inverted index that follows it.

A write goes to the record first, then to a new segment, and last to a marker that names the segments and says how far
they have got. A crash at any point leaves the marker behind the record, and whoever comes next replays the difference.
"""

import shutil
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import orjson

from fahras import arabic, parallel
from fahras.errors import FahrasError
from fahras.index import folder, terms
from fahras.index.damage import InvertedIndexError, Reported
from fahras.index.follower import Follower
from fahras.index.record import Record
from fahras.index.segment import Segment
from fahras.index.view import View

_MARKER = "terms.json"
_PREFIX = "terms-"
_WORTH_WORKERS = 3000  # documents
_NOT_SEARCHABLE = "the documents are kept, but could not be made searchable"


class _Marker(NamedTuple):
    name: str
    version: str
    change: int
    segments: list[str]


class _Opened(NamedTuple):
    marker: _Marker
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
            if not self.record.is_writable:
                return self._in_memory().view
            with self._turns.take():
                return self._recover().view
        if opened.marker.change < change and self.record.is_writable and not self._turns.expected:
            # What is missing was never acknowledged, so a full disk need not stop a reader.
            with suppress(FahrasError), self._turns.take(wait=False) as taken:
                if taken:  # nobody is writing, so the last writer died
                    opened = self._recover()
        return opened.view

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Exclude other writers. What the block commits to the record is searchable when it ends.

        Those who wait get to the record before the inverted index's commit, so that one commit serves them all.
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
        with self._turns.take(), self._following(self._recover()) as follower:
            yield follower

    def rebuild(self) -> None:
        with self._turns.take():
            self._rebuild()

    def _open(self) -> _Opened | None:
        """None if the inverted index is missing, damaged, another analyser's, or ahead of a restored record."""
        tried = None
        with suppress(OSError, ValueError, TypeError):
            # A writer may merge segments away between the reading of a marker and their opening.
            while tried != (marker := _Marker(*orjson.loads((self.path / _MARKER).read_bytes()))):
                if marker.version != terms.VERSION or marker.change > self.record.change():
                    break
                tried, opened = marker, self._opened
                if opened and opened.marker == marker:
                    return opened
                mapped = {each.name: each for each in opened.view.segments} if opened else {}
                with suppress(InvertedIndexError), Reported(self.path, "it cannot be opened"):
                    files = self._files(marker)
                    segments = [mapped.get(name) or Segment.open(files / name) for name in marker.segments]
                    self._opened = opened = _Opened(marker, View(segments, self.path))
                    return opened
        return None

    def _in_memory(self) -> _Opened:
        """For a folder that can only be read, and whose inverted index is of no use."""
        with self._committing:
            opened = self._opened
            if not opened or opened.marker.change > self.record.change():
                opened = self._empty()
            follower = Follower(self.record, opened.view.segments, opened.marker.change, None)
            with Reported(self.path, _NOT_SEARCHABLE):
                self._catch_up(follower)
                view = View(follower.flushed(), self.path)
            self._opened = opened = _Opened(opened.marker._replace(change=follower.change), view)
            return opened

    def _recover(self, change: int | None = None) -> _Opened:
        """With the turn taken: an inverted index that has reached `change`, or the record's last."""
        opened, change = self._open(), self.record.change() if change is None else change
        if opened and opened.marker.change < change:
            # If a segment that has to be merged is damaged, all are rebuilt below.
            with suppress(InvertedIndexError), self._following(opened) as follower:
                self._catch_up(follower)
            opened = self._open()
        if not opened or opened.marker.change < change:
            self._rebuild()
            opened = self._open()
        if not opened:
            raise FahrasError(f"{self.path}: the rebuilt index cannot be opened. Check the disk and its permissions.")
        return opened

    def _rebuild(self) -> None:
        """Aside, so that others go on reading the old one."""
        empty = self._empty()
        fresh = self._files(empty.marker)
        with Reported(self.path, _NOT_SEARCHABLE):
            try:
                fresh.mkdir()
                with self._following(empty) as follower:
                    self._catch_up(follower)
            except BaseException:
                shutil.rmtree(fresh, ignore_errors=True)
                raise
            folder.note_analyzer(self.path)
        for old in self.path.glob(_PREFIX + "[0-9a-f]" * len(empty.marker.name)):
            if old != fresh:
                shutil.rmtree(old, ignore_errors=True)

    def _catch_up(self, follower: Follower) -> None:
        workers = self.workers if self.record.change() - follower.change > _WORTH_WORKERS else 1
        if workers > 1:
            arabic.prepare()
        with parallel.processes(workers) as mapper:
            follower.catch_up(mapper)

    @contextmanager
    def _following(self, opened: _Opened) -> Iterator[Follower]:
        files = self._files(opened.marker)
        with Reported(self.path, _NOT_SEARCHABLE):
            yield (follower := Follower(self.record, opened.view.segments, opened.marker.change, files))
            names = [segment.name for segment in follower.flushed()]
            draft = self.path / f"{_MARKER}.draft"
            draft.write_bytes(orjson.dumps(tuple(opened.marker._replace(change=follower.change, segments=names))))
            draft.replace(self.path / _MARKER)
            for path in {*files.iterdir()} - {files / name for name in names}:
                with suppress(OSError):  # Windows keeps a file that a reader has mapped, until a later commit
                    path.unlink()

    def _empty(self) -> _Opened:
        return _Opened(_Marker(uuid.uuid4().hex[:12], terms.VERSION, 0, []), View([], self.path))

    def _files(self, marker: _Marker) -> Path:
        if not marker.name.isalnum():  # whatever a commit does not name in this folder is deleted
            raise ValueError(f"{_MARKER} names another folder")
        return self.path / f"{_PREFIX}{marker.name}"
