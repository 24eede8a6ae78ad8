"""The record: every document, in SQLite. All else in an index's folder can be made again from it."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from fahras import parallel
from fahras.errors import FahrasError
from fahras.index.rows import BATCH_SIZE, Row, size_of, storable

_SCHEMA = """
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, change INTEGER NOT NULL UNIQUE, revision INTEGER NOT NULL, updated INTEGER NOT NULL,
    id TEXT NOT NULL UNIQUE, title TEXT NOT NULL, date TEXT, metadata BLOB, choices BLOB, suggestions BLOB,
    text TEXT NOT NULL
);
CREATE TABLE removals (change INTEGER PRIMARY KEY, number INTEGER NOT NULL);
CREATE TABLE state (change INTEGER NOT NULL, base TEXT);
INSERT INTO state VALUES (0, NULL);
"""
_MOST_VALUES = 500
_MAPPED_BYTES = 1 << 31
_RETIRED = "CREATE TABLE IF NOT EXISTS retired (id TEXT PRIMARY KEY, revision INTEGER NOT NULL)"
"""A removed id's revisions go on if it comes back, or a stale writer could pass for a current one."""
_ROWS = f"SELECT {', '.join(Row._fields)} FROM documents"
_PUT = f"""
INSERT INTO documents ({", ".join(Row._fields)}) VALUES (
    ?1, ?2, ?3, ?4, ?5, ?6, ?7, max(?8, coalesce((SELECT revision + 1 FROM retired WHERE id = ?1), 0)), ?9, ?9, ?10
)
ON CONFLICT (id) DO UPDATE SET
    text = ?2, title = ?3, date = ?4, metadata = ?5, choices = coalesce(?6, choices),
    suggestions = coalesce(?7, CASE WHEN text = ?2 AND title = ?3 THEN suggestions END),
    revision = max(revision + 1, ?8), change = ?9, updated = ?10
"""
_new_row = partial(tuple.__new__, Row)  # a third of the time that Row._make takes


def create(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(_SCHEMA)


class Record:
    """Any number of threads may read. Whoever writes holds the folder's lock."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._idle: list[sqlite3.Connection] = []
        self.is_writable = os.access(path.parent, os.W_OK) and (os.access(path, os.W_OK) or not path.exists())

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def __del__(self) -> None:
        self.close()

    def change(self) -> int:
        """How many changes there have been."""
        return int(self._select("SELECT change FROM state")[0][0])

    def count(self) -> int:
        return int(self._select("SELECT count(*) FROM documents")[0][0])

    def base(self) -> Path | None:
        path = self._select("SELECT base FROM state")[0][0]
        return Path(path) if path else None

    def get(self, id: str) -> Row | None:
        return next(map(_new_row, self._select(f"{_ROWS} WHERE id = ?", storable(id))), None)

    def numbered(self, numbers: Sequence[int]) -> dict[int, Row]:
        rows: dict[int, Row] = {}
        for start in range(0, len(numbers), _MOST_VALUES):
            some = numbers[start : start + _MOST_VALUES]
            found = self._select(f"{_ROWS} WHERE number IN ({'?,' * (len(some) - 1)}?)", *some)
            rows.update({row.number: row for row in map(_new_row, found)})
        return rows

    def with_suggestions_kept(self, rows: list[Row]) -> list[Row]:
        """Those that lack suggestions get the stored ones, if their title and text are as stored."""
        select = "SELECT id, title, text, suggestions FROM documents WHERE id IN (SELECT value FROM json_each(?))"
        found = self._select(select, orjson.dumps([row.id for row in rows]).decode())
        kept = {(id, title, text): suggestions for id, title, text, suggestions in found}
        return [
            row._replace(suggestions=row.suggestions or kept.get((row.id, row.title, row.text))) if kept else row
            for row in rows
        ]

    def latest(self, count: int, offset: int) -> list[Row]:
        order = "SELECT number FROM documents ORDER BY change DESC LIMIT ? OFFSET ?"
        return list(
            map(_new_row, self._select(f"{_ROWS} WHERE number IN ({order}) ORDER BY change DESC", count, offset))
        )

    def snapshot(self) -> Iterator[Row]:
        """Every document as it was at one moment, in the order of first adding."""
        with self._connection() as connection, closing(connection.execute(f"{_ROWS} ORDER BY number")) as rows:
            yield from map(_new_row, rows)

    def changed(
        self, after: int, until: int, size: int = BATCH_SIZE, initial_only: bool = False
    ) -> Iterator[list[Row]]:
        """In batches. No read stays open between them, since that would let the write-ahead log grow."""
        select = f"{_ROWS} WHERE change > ? AND change <= ?{' AND suggestions IS NULL' * initial_only} ORDER BY change"
        while True:
            with self._connection() as connection, closing(connection.execute(select, (after, until))) as rows:
                batch = next(parallel.batches(map(_new_row, rows), size_of, size), None)
            if not batch:
                return
            after = batch[-1].change
            yield batch

    def removed(self, after: int, until: int) -> list[int]:
        return [
            row[0] for row in self._select("SELECT number FROM removals WHERE change > ? AND change <= ?", after, until)
        ]

    def put(self, rows: Sequence[Row]) -> int:
        """Returns how many were new."""
        now = int(time.time())
        with self._changing(len(rows)) as (connection, first):
            connection.executemany(_PUT, ((*row[:8], change, now) for change, row in enumerate(rows, first)))
            return int(connection.execute("SELECT count(*) FROM documents WHERE number >= ?", (first,)).fetchone()[0])

    def suggest(self, rows: Sequence[Row]) -> int:
        """Store the suggestions of the documents that have not changed since they were read. Returns how many."""
        with self._changing(len(rows)) as (connection, first):
            values = ((change, row.suggestions, row.change) for change, row in enumerate(rows, first))
            return connection.executemany(
                "UPDATE documents SET change = ?, suggestions = ? WHERE change = ?", values
            ).rowcount

    def remove(self, ids: Iterable[str]) -> int:
        changes = list(map(storable, dict.fromkeys(ids)))
        with self._changing(len(changes)) as (connection, first):
            connection.executemany(
                "INSERT INTO removals SELECT ?, number FROM documents WHERE id = ?", enumerate(changes, first)
            )
            retire = "INSERT OR REPLACE INTO retired SELECT id, revision FROM documents WHERE id = ?"
            connection.executemany(retire, zip(changes))
            return connection.executemany("DELETE FROM documents WHERE id = ?", zip(changes)).rowcount

    def remember_base(self, folder: Path) -> None:
        with self._changing(0) as (connection, _):
            connection.execute("UPDATE state SET base = ?", (str(folder),))

    def _select(self, statement: str, *values: object) -> list[Any]:
        with self._connection() as connection:
            return connection.execute(statement, values).fetchall()

    @contextmanager
    def _changing(self, count: int) -> Iterator[tuple[sqlite3.Connection, int]]:
        """A transaction, on disk when the block ends, and the first of the `count` change numbers set aside for it."""
        with self._connection() as connection, connection:
            connection.execute("UPDATE state SET change = change + ?", (count,))
            connection.execute(_RETIRED)  # the first release had no such table
            yield connection, connection.execute("SELECT change FROM state").fetchone()[0] - count + 1

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                if self.is_writable:
                    self._idle.append(connection)
                else:
                    connection.close()  # somebody else may write, so how to open it is decided afresh each time
        except sqlite3.DatabaseError as error:
            raise FahrasError(
                f"{self._path}: {error}. Check the disk's free space and permissions; if the file is damaged or "
                "missing, restore it from a backup or import an export into a new index."
            ) from error

    def _connect(self) -> sqlite3.Connection:
        # Reading through the write-ahead log needs its files, which only a writer can make. Without them all is here.
        is_logged = self._path.with_name(f"{self._path.name}-wal").exists()
        mode = "rw" if self.is_writable else "ro" if is_logged else "ro&immutable=1"
        connection = sqlite3.connect(f"{self._path.as_uri()}?mode={mode}", 60, uri=True, check_same_thread=False)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA mmap_size = {_MAPPED_BYTES}")  # a hit's row is read without copying its page
        return connection
