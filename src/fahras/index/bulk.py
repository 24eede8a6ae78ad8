"""Writing many documents in bounded memory, a batch at a time.

Each commit makes a segment, and a query pays for every segment. So the turn to write is kept from batch to batch, and
given up with a commit as soon as somebody else wants it.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Self

from fahras import arabic, parallel
from fahras.index import vocabulary
from fahras.index.document import Document
from fahras.index.follower import Follower
from fahras.index.results import Added
from fahras.index.rows import BATCH_SIZE, Row, content_of, size_of
from fahras.index.store import Store
from fahras.index.vocabulary import Analysed

if TYPE_CHECKING:
    from fahras.index.enrichment import Enricher

_MOST_UNCOMMITTED = 250  # batches, which a crash would leave to be replayed
_WATCH_SECONDS = 0.05
_WORTH_WORKERS, _WORTH_WORKERS_TO_ENRICH = 4, 2  # batches


def add(store: Store, documents: Iterable[Document], enricher: "Enricher | None", meter: parallel.Meter) -> Added:
    """If a document is bad or `documents` raises, those before it are written first."""
    failures: list[Exception] = []

    def rows() -> Iterator[Row]:
        try:
            yield from map(content_of, documents)
        except Exception as error:
            failures.append(error)

    batches = parallel.batches(rows(), size_of, BATCH_SIZE)
    if enricher:
        batches = map(store.record.with_suggestions_kept, batches)
    new, written = _write(store, batches, enricher, store.record.put, meter("Indexing", 0))
    if failures:
        raise failures[0]
    return Added(new, written - new)


def enrich(store: Store, enricher: "Enricher", again: bool, meter: parallel.Meter) -> int:
    """A document that somebody changes meanwhile keeps what they gave it."""
    stored = store.record.changed(0, store.record.change(), BATCH_SIZE, initial_only=not again)
    batches = ([row._replace(suggestions=None) for row in rows] for rows in stored)
    return _write(store, batches, enricher, store.record.suggest, meter("Finding keyphrases and concepts", 0))[0]


def _write(
    store: Store,
    batches: Iterator[list[Row]],
    enricher: "Enricher | None",
    put: Callable[[list[Row]], int],
    on_progress: Callable[[int], None],
) -> tuple[int, int]:
    """The sum of what `put` returns, and how many documents there were."""
    store.check_writable()
    counted = written = 0
    with _Turn(store) as turn, _analysed(store.workers, batches, enricher) as analysed:
        for rows, known in analysed:
            with turn.follower() as follower:
                counted += put(rows)
                follower.follow(known)
            written += len(rows)
            on_progress(len(rows))
        turn.end()  # it commits while the workers are stopping
    return counted, written


class _Turn:
    """A thread watches for other writers, since the next batch may be long in coming."""

    def __init__(self, store: Store) -> None:
        self._store, self._held, self._batches = store, ExitStack(), 0
        self._follower: Follower | None = None
        self._busy, self._over = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        background = ThreadPoolExecutor(1)
        self._watching = background.submit(self._watch)
        background.shutdown(wait=False)
        return self

    def __exit__(self, *error: object) -> None:
        self.end()
        try:
            self._watching.result()
        finally:
            self._commit()

    def end(self) -> None:
        self._over.set()

    @contextmanager
    def follower(self) -> Iterator[Follower]:
        with self._busy:
            if self._watching.done():
                self._watching.result()
            follower, self._follower = self._follower or self._held.enter_context(self._store.writing_many()), None
            with self._held.pop_all() as held:  # a fault ends the turn without a commit
                yield follower
                self._follower, self._held = follower, held.pop_all()
            self._batches += 1
        if self._batches >= _MOST_UNCOMMITTED:
            self._commit()

    def _watch(self) -> None:
        while not self._over.wait(_WATCH_SECONDS):
            if self._store.turns.is_wanted():
                self._commit()
        self._commit()

    def _commit(self) -> None:
        with self._busy:
            self._follower, self._batches = None, 0
            self._held.close()


@contextmanager
def _analysed(workers: int, batches: Iterator[list[Row]], enricher: "Enricher | None") -> Iterator[Iterator[Analysed]]:
    ahead = list(islice(batches, enough := _WORTH_WORKERS_TO_ENRICH if enricher else _WORTH_WORKERS))
    workers, batches = workers if len(ahead) == enough else 1, chain(ahead, batches)
    arabic.prepare()
    with parallel.processes(workers) as mapper:
        if not enricher:
            yield vocabulary.analysed(batches, mapper)
        elif workers == 1:
            yield map(enricher.enriched, batches)
        else:
            from fahras.index.enrichment import in_worker

            yield iter(mapper(partial(in_worker, enricher.engine.kb.folder), batches))
