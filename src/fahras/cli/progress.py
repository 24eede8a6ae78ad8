"""Progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_SECONDS_BETWEEN_COUNTS = 0.5


@contextmanager
def progress() -> Iterator[Callable[[str, int], Callable[[int], None]]]:
    """A meter: bars on a terminal, and a line for each step in a log."""
    if not sys.stderr.isatty():
        yield _announce
        return
    with _bars() as bars:
        yield lambda title, total: partial(bars.advance, bars.add_task(title, total=total or None))


class Counter(ExitStack):
    """On a terminal, the documents done and their share of the file. A short run shows nothing."""

    def __init__(self, source: Path | None, shown: bool) -> None:
        super().__init__()
        self._shown = shown and sys.stderr.isatty()
        self._size = source.stat().st_size if self._shown and source and source.is_file() else 0
        self._bytes_read = self._documents_read = 0

    def add_bytes(self, count: int) -> None:
        self._bytes_read += count

    def reading(self, documents: Iterable[T]) -> Iterator[T]:
        for document in documents:
            self._documents_read += 1
            yield document

    def done(self, documents: Iterable[T]) -> Iterable[T]:
        return self._showing(documents) if self._shown else documents

    def _showing(self, documents: Iterable[T]) -> Iterator[T]:
        show, last = None, time.monotonic()
        for count, document in enumerate(documents):
            if count and time.monotonic() - last > _SECONDS_BETWEEN_COUNTS:
                show, last = show or self._start(), time.monotonic()
                total = self._documents_read * self._size / self._bytes_read if self._size else None
                show(description=f"{count:,} documents", completed=count, total=total)
            yield document
        self.close()

    def _start(self) -> Callable[..., None]:
        if not 0 < self._bytes_read < self._size:
            self._size = 0  # a file that is read whole at once, as a workbook is, gives no measure
        bars = self.enter_context(_bars())
        return partial(bars.update, bars.add_task("", total=None))


def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4)


def _announce(title: str, total: int) -> Callable[[int], None]:
    click.echo(f"{title}…", err=True)
    return lambda amount: None
