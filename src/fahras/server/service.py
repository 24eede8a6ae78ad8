"""One worker's engine, index and models, and running jobs on them."""

import gc
import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from fahras import storage
from fahras.engine import Fahras
from fahras.errors import FahrasError
from fahras.index import Index
from fahras.knowledge.base import Concept
from fahras.knowledge.default import additions_file
from fahras.server.lanes import Lane, Lanes, Result
from fahras.server.models import Models
from fahras.server.problems import ProblemError
from fahras.server.settings import Settings

_SAMPLE = "زار وزير الخارجية بغداد، ووقّع اتفاقية للتعاون مع جامعة القاهرة."

_log = logging.getLogger("fahras.server")


@dataclass(frozen=True, slots=True)
class Tools:
    """What a job works with. When a concept is added they are replaced, not changed, so running jobs are unharmed."""

    engine: Fahras
    index: Index
    models: Models


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.lanes, self.models = settings, Lanes(), Models(settings.models)
        with Index(settings.index, settings.kb) as index:
            kb, self._index_folder = index.engine.kb, index.folder
        self._base_folder, self._additions = kb.folder, additions_file(kb)
        self._reopening = threading.Lock()
        self._opened_at, self._tools = self._stamp(), self._open()

    async def run(self, lane: Lane, job: Callable[[Tools], Result]) -> Result:
        if lane is self.lanes.tiny and self._opened_at != self._stamp():
            lane = self.lanes.short
        try:
            return await lane.run(lambda: job(self._tools if lane is self.lanes.tiny else self._current()))
        except FahrasError as error:
            if not PurePath(str(error)).is_absolute():  # a message about a stored thing starts with its path
                raise
            _log.error("%s", error)
        except OSError as error:
            _log.error("%s: %s.", error.filename or "A file", error.strerror)
        raise ProblemError(500, "The server could not use its files. Its log says why.")

    def add_concept(self, title: str, **details: Any) -> Concept:
        with _using_additions():
            concept = Fahras(self._base_folder).add_concept(title, **details)
        self._current()
        return concept

    def close(self) -> None:
        self.lanes.close()
        self._tools.index.close()

    def _current(self) -> Tools:
        """With the concepts that any worker, or `fahras kb add`, has added."""
        if self._opened_at != self._stamp():
            with self._reopening:
                if self._opened_at != (stamp := self._stamp()):
                    self._tools = self._open()
                    self._opened_at = stamp
                    settle_memory()
        return self._tools

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self._additions.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _open(self) -> Tools:
        """Using each part once finds a damaged model now, and spares the first request the loading."""
        with _using_additions():
            engine = Fahras(self._base_folder)
        engine.analyze(_SAMPLE)
        for model in self.models.of("tags"):
            engine.tag(_SAMPLE, model=model.folder)
        for model in self.models.of("keyphrases"):
            engine.keyphrases(_SAMPLE, model=model.folder)
        for model in self.models.of("classes"):
            engine.classify(_SAMPLE, model.folder)
        return Tools(engine, Index(self._index_folder, engine), self.models)


def settle_memory() -> None:
    """Frees replaced engines, whose cycles hold their mapped files open, and spares the collector what remains."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def _using_additions() -> AbstractContextManager[None]:
    """Compiling them deletes their earlier form, which another worker may be about to open."""
    return storage.locked(storage.cache_folder() / "served-additions")
