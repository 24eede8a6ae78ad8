"""What the stages of a build share. They talk through files alone, so they can resume, and tasks run anywhere."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import orjson

from fahras.parallel import Mapper, Meter

Item = TypeVar("Item")
Result = TypeVar("Result")


class Folders(NamedTuple):
    work: Path
    base: Path

    def write(self, name: str, value: object) -> None:
        draft = self.work / f"{name}.draft"
        draft.write_bytes(orjson.dumps(value))
        draft.replace(self.work / f"{name}.json")

    def has(self, name: str) -> bool:
        return (self.work / f"{name}.json").exists()

    def read(self, name: str) -> Any:
        return orjson.loads((self.work / f"{name}.json").read_bytes())


@dataclass(frozen=True)
class Settings:
    dimensions: int = 1000
    max_articles: int | None = None
    tables: dict[str, list[str]] = field(default_factory=dict)
    """The paths of SQL tables and page views, by name. A build finds them among its sources."""


@dataclass(frozen=True)
class Job:
    folders: Folders
    settings: Settings
    mapper: Mapper
    meter: Meter

    @property
    def shards(self) -> range:
        return range(self.folders.read("read-facts")["shards"])

    def each(self, title: str, task: Callable[[Folders, Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        return self.metered(title, self.mapper(partial(task, self.folders), items), len(items))

    def run(self, title: str, task: Callable[[Folders, Item], None], items: Sequence[Item]) -> None:
        for _ in self.each(title, task, items):
            pass

    def metered(self, title: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        advance = self.meter(title, total)
        for item in items:
            yield item
            advance(1)
