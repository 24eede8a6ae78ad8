"""One commit of the inverted index: what the record has gained since the last."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from fahras.index import merging, vocabulary
from fahras.index.fields import fields_of
from fahras.index.inversion import inverted
from fahras.index.record import Record
from fahras.index.rows import Row
from fahras.index.segment import Segment
from fahras.parallel import Mapper

_MOST_WAITING = 2 * merging.LARGEST


class Follower:
    """`change` is how far `segments` have got. Without a `folder`, new ones stay in memory."""

    def __init__(self, record: Record, segments: Sequence[Segment], change: int, folder: Path | None) -> None:
        self.change, self._record, self._folder = change, record, folder
        self._segments = list(segments)
        self._waiting: list[Segment] = []

    def follow(self, known: Mapping[str, bytes]) -> None:
        """`known` has the keys of the texts that were just written."""
        with self._advancing() as batches:
            for rows in batches:
                self._add(rows, known)

    def catch_up(self, mapper: Mapper) -> None:
        with self._advancing() as batches:
            for rows, known in vocabulary.analysed(batches, mapper):
                self._add(rows, known)

    def flushed(self) -> list[Segment]:
        """All the segments, as far as `change`."""
        if self._waiting:
            segments, self._waiting = merging.extended(self._segments, self._waiting), []
            self._segments = [each.saved(self._folder) if self._folder and not each.name else each for each in segments]
        return self._segments

    @contextmanager
    def _advancing(self) -> Iterator[Iterable[list[Row]]]:
        until = self._record.change()
        yield self._record.changed(self.change, until)
        if removed := self._record.removed(self.change, until):
            self._waiting.append(inverted([], removed))
        self.change = until

    def _add(self, rows: list[Row], known: Mapping[str, bytes]) -> None:
        replaced = [row.number for row in rows if row.number != row.change]
        self._waiting.append(inverted([fields_of(row, known) for row in rows], replaced))
        if sum(segment.size for segment in self._waiting) > _MOST_WAITING:
            self.flushed()
