"""What tantivy and the disk raise, told in a way that the user can act on."""

from dataclasses import dataclass
from pathlib import Path

from fahras.errors import FahrasError


class InvertedIndexError(FahrasError):
    """The inverted index could not be read or written. The record is not at fault."""


@dataclass(frozen=True, slots=True)
class Reported:
    """A context manager. `what` says what failed."""

    folder: Path
    what: str

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        # tantivy raises ValueError, or panics on a damaged file. A panic is no Exception, and cannot be imported.
        if error and (isinstance(error, ValueError | OSError) or type(error).__name__ == "PanicException"):
            raise InvertedIndexError(
                f"{self.folder}: {self.what}: {error}. Check the disk's free space and permissions, then run "
                "`fahras index rebuild`."
            ) from error
