"""Working through documents in batches: in this process at first, and on workers once they prove to be many."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from fahras.errors import FahrasError

if TYPE_CHECKING:
    from fahras.formats.documents import Document

Answer = tuple[Mapping[str, object], Iterable[Sequence[object]]]
"""One document's result: the fields of its JSON line, and the same as rows of a table."""
Work = Callable[[list[str]], Iterable[Answer]]
"""Gives an answer for each text. Workers run it too, so it must be a module's function, or a partial of one."""
Render = Callable[[Mapping[str, object], Iterable[Sequence[object]]], Any]
"""Turns an answer into what is written."""

BATCH_DOCUMENTS = 500
# Workers take about a second to start. They come in if, after a trial, so many times as much is still to do.
TRIAL_SECONDS = 0.4
WORTH_WORKERS = 5

_Batch = list["Document"]
_Job = Callable[[list[str]], list[Any]]


def rendered_answers(
    documents: Iterable["Document"], work: Work, render: Render, workers: int | None
) -> Generator[tuple["Document", Any]]:
    """Each document, in order, with its rendered answer or the FahrasError for which it has none."""
    job = partial(_run, work, render)
    faults: list[FahrasError] = []
    batches = _batches(documents, faults.append)
    started, done = time.process_time(), 0
    for batch in batches:
        yield from zip(batch, job(_texts(batch)), strict=True)
        done += 1
        if workers or time.process_time() - started > TRIAL_SECONDS:
            break
    ahead = list(islice(batches, 1 if workers else WORTH_WORKERS * done))
    if not ahead or (not workers and len(ahead) < WORTH_WORKERS * done):
        workers = 1
    if ahead:
        yield from _on_workers(chain(ahead, batches), job, workers)
    if faults:
        raise faults[0]


def _on_workers(batches: Iterable[_Batch], job: _Job, workers: int | None) -> Iterator[tuple["Document", Any]]:
    from fahras import parallel

    waiting: deque[_Batch] = deque()

    def handed_over() -> Iterator[list[str]]:
        for batch in batches:
            waiting.append(batch)
            yield _texts(batch)

    with parallel.processes(workers or parallel.cores()) as mapper:
        for results in mapper(job, handed_over()):
            yield from zip(waiting.popleft(), results, strict=True)


def _batches(documents: Iterable["Document"], on_fault: Callable[[FahrasError], None]) -> Iterator[_Batch]:
    """A fault that ends the reading is put aside, so that what was read before it is still answered."""
    from fahras import parallel

    def until_fault() -> Iterator["Document"]:
        try:
            yield from documents
        except FahrasError as fault:
            on_fault(fault)

    least = parallel.BATCH_CHARACTERS // BATCH_DOCUMENTS - 1
    return parallel.batches(until_fault(), lambda document: max(len(document.text), least))


def _texts(batch: _Batch) -> list[str]:
    return [document.text for document in batch]


def _run(work: Work, render: Render, texts: list[str]) -> list[Any]:
    try:
        return [render(*answer) for answer in work(texts)]
    except FahrasError as error:
        fault = error
    except MemoryError:
        fault = FahrasError("There is too little memory for this text. Split it into documents.")
    # What fails on an empty text too, such as a damaged model, is no record's fault and ends the run.
    list(work([""]))
    if len(texts) == 1:
        return [fault]
    middle = len(texts) // 2
    return _run(work, render, texts[:middle]) + _run(work, render, texts[middle:])
