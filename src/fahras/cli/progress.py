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
    """On a terminal, the documents done and the share of their file that is read. A short run shows nothing."""

    def __init__(self, source: Path | None, shown: bool) -> None:
        super().__init__()
        self._source, self._shown = source, shown and sys.stderr.isatty()
        self._bytes = 0

    def read(self, more_bytes: int) -> None:
        self._bytes += more_bytes

    def counted(self, documents: Iterable[T]) -> Iterable[T]:
        return self._counting(documents) if self._shown else documents

    def _counting(self, documents: Iterable[T]) -> Iterator[T]:
        show, last = None, time.monotonic()
        for count, document in enumerate(documents):
            if count and time.monotonic() - last > _SECONDS_BETWEEN_COUNTS:
                show, last = show or self._start(), time.monotonic()
                show(description=f"{count:,} documents", completed=self._bytes)
            yield document

    def _start(self) -> Callable[..., None]:
        size = self._source.stat().st_size if self._source and self._source.is_file() else 0
        bars = self.enter_context(_bars())
        # A file that is read whole before its first documents are done, as a workbook is, gives no measure.
        return partial(bars.update, bars.add_task("", total=size if 0 < self._bytes < size else None))


def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)


def _announce(title: str, total: int) -> Callable[[int], None]:
    click.echo(f"{title}…", err=True)
    return lambda amount: None
