"""One commit of the inverted index: what the record has gained since the last."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import tantivy

from fahras.index import fields, vocabulary
from fahras.index.record import Record
from fahras.index.rows import Row
from fahras.index.terms import Terms
from fahras.index.view import numbered
from fahras.parallel import Mapper

_WRITER_BYTES, _WRITER_BYTES_FOR_MANY = 32_000_000, 256_000_000  # tantivy starts another segment when they are full


class Follower:
    """`change` is how far it has got. `again` says that tantivy may already hold some of what comes after that."""

    def __init__(self, record: Record, inverted: tantivy.Index, change: int, again: bool, many: bool) -> None:
        self.change, self._record, self._again = change, record, again
        self._schema = inverted.schema
        self._writer = inverted.writer(_WRITER_BYTES_FOR_MANY if many else _WRITER_BYTES, 1)

    def follow(self, known: Mapping[str, Terms]) -> None:
        """`known` has the terms of the texts that were just written."""
        with self._advancing() as batches:
            for rows in batches:
                self._add(rows, known)

    def catch_up(self, mapper: Mapper) -> None:
        with self._advancing() as batches:
            for rows, known in vocabulary.analysed(batches, mapper):
                self._add(rows, known)

    @contextmanager
    def committing(self) -> Iterator[None]:
        try:
            if self._again:
                self._writer.garbage_collect_files()  # a half-made commit's files have the names that the next wants
            yield
            self._writer.commit()
        finally:
            self._writer.wait_merging_threads()  # and lets go of tantivy's own lock

    @contextmanager
    def _advancing(self) -> Iterator[Iterable[list[Row]]]:
        until = self._record.change()
        yield self._record.changed(self.change, until)
        for number in self._record.removed(self.change, until):
            self._writer.delete_documents_by_query(numbered(self._schema, number))
        self.change = until

    def _add(self, rows: list[Row], known: Mapping[str, Terms]) -> None:
        # All are made first: tantivy's thread takes a run of them far more cheaply than it wakes for each.
        for row, document in zip(rows, [fields.encode(row, known) for row in rows], strict=True):
            if self._again or row.number != row.change:
                self._writer.delete_documents_by_query(numbered(self._schema, row.number))
            self._writer.add_document(document)
