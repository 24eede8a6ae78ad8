"""Writing many documents in bounded memory: in rounds, between which other writers take their turn.

A round is enriched and analysed before its turn is taken, and committed while the next is being prepared.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from fahras import arabic, parallel
from fahras.index import vocabulary
from fahras.index.document import Document
from fahras.index.results import Added
from fahras.index.rows import BATCH_SIZE, Row, content_of, size_of
from fahras.index.store import Store
from fahras.index.vocabulary import Analysed

if TYPE_CHECKING:
    from fahras.index.enrichment import Enricher

_ROUND_BATCHES = 25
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
    counted = written = 0
    committing: Future[int] | None = None
    with _analysed(store.workers, batches, enricher) as analysed, ThreadPoolExecutor(1) as background:
        while turn := list(islice(analysed, _ROUND_BATCHES))[::-1]:
            if committing:
                on_progress(committing.result())
            written += (count := sum(len(rows) for rows, _ in turn))
            with ExitStack() as held:
                follower = held.enter_context(store.writing_many())
                while turn:
                    rows, known = turn.pop()
                    counted += put(rows)
                    follower.follow(known)
                committing = background.submit(_commit, held.pop_all(), count)
        if committing:
            on_progress(committing.result())
    return counted, written


def _commit(held: ExitStack, count: int) -> int:
    held.close()
    return count


@contextmanager
def _analysed(workers: int, batches: Iterator[list[Row]], enricher: "Enricher | None") -> Iterator[Iterator[Analysed]]:
    ahead = list(islice(batches, enough := _WORTH_WORKERS_TO_ENRICH if enricher else _WORTH_WORKERS))
    workers, batches = workers if len(ahead) == enough else 1, chain(ahead, batches)
    arabic.prepare()
    with parallel.processes(workers) as mapper:
        if not enricher:
            yield vocabulary.analysed(batches, mapper)
        elif workers == 1:
            yield map(enricher.analysed, batches)
        else:
            from fahras.index.enrichment import in_worker

            yield iter(mapper(partial(in_worker, enricher.engine.kb.folder), batches))
