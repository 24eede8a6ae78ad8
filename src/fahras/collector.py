"""Keeping the garbage collector out of work that makes many containers and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Short-lived tuples set off its walks over every cached word, which took up to a third of the time."""
    if not gc.isenabled():  # whoever paused it, perhaps on another thread, resumes it
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
