"""What tantivy and the disk raise, told in a way that the user can act on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fahras.errors import FahrasError


class InvertedIndexError(FahrasError):
    """The inverted index could not be read or written. The record is not at fault."""


@contextmanager
def reported(folder: Path, what: str) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # tantivy raises ValueError, or panics on a damaged file. A panic is no Exception, and cannot be imported.
        if not isinstance(error, ValueError | OSError) and type(error).__name__ != "PanicException":
            raise
        raise InvertedIndexError(
            f"{folder}: {what}: {error}. Check the disk's free space and permissions, then run `fahras index rebuild`."
        ) from error
