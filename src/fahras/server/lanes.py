"""Separate, bounded queues for work of different kinds, so that slow work never stands in front of quick work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fahras.server.problems import ProblemError, busy

Result = TypeVar("Result")

TINY_CHARACTERS = 1000
SHORT_CHARACTERS = 30_000


class Lane:
    """Holds at most `places` jobs, running or waiting. With no threads, the event loop runs one at each turn."""

    def __init__(self, threads: int, places: int) -> None:
        self._threads = ThreadPoolExecutor(threads) if threads else None
        self._free, self._turn = places, asyncio.Lock()

    async def run(self, job: Callable[[], Result]) -> Result:
        if not self._free:
            raise busy()
        self._free -= 1
        try:
            if self._threads:
                return await asyncio.wrap_future(self._threads.submit(job))
            async with self._turn:
                await asyncio.sleep(0)  # lets the loop answer or refuse what has come in
                return job()
        except asyncio.CancelledError:
            raise ProblemError(503, "The server is stopping.", {"Retry-After": "5"}) from None
        finally:
            self._free += 1

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown(cancel_futures=True)


class Lanes:
    """Analysis holds the interpreter's lock, so more threads would only make each job slower."""

    def __init__(self) -> None:
        self.tiny = Lane(threads=0, places=256)
        self.short = Lane(threads=1, places=64)
        self.long = Lane(threads=1, places=8)
        self.reading = Lane(threads=3, places=128)
        self.writing = Lane(threads=4, places=64)  # those that write together share one commit

    def for_text(self, characters: int, may_block: bool = False) -> Lane:
        """A post takes less time to analyse than to hand to a thread and back."""
        if characters <= TINY_CHARACTERS and not may_block:
            return self.tiny
        return self.short if characters <= SHORT_CHARACTERS else self.long

    def for_writing(self, characters: int) -> Lane:
        return self.writing if characters <= SHORT_CHARACTERS else self.long

    def close(self) -> None:
        for lane in (self.short, self.long, self.reading, self.writing):
            lane.close()
