"""The second stage: a document's keyphrases, tags and linked concepts. Nothing else needs a knowledge base.

They depend on the document and the base alone, so they are the same however and whenever it is added.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import orjson

from fahras.arabic.tokens import Span
from fahras.engine import Fahras
from fahras.entities.linker import choose
from fahras.index.rows import Row
from fahras.tags.selection import select
from fahras.tags.tagger import Tagger

KEYPHRASES = 12
TAGS = 5
_TAG_THRESHOLD = 0.1  # these tags are filtered and counted by, perhaps without anybody having looked at them
_READ_CHARACTERS = 1_000_000
# Below that of `entities`: a doubtful link costs a search little, and a missed one loses the document.
_LINK_THRESHOLD = 0.08

Titled = tuple[str, str]
"""A title and a text."""


class Enricher:
    def __init__(self, engine: Fahras) -> None:
        self.engine, self._tagger = engine, Tagger(engine.kb)

    def as_json(self, documents: Sequence[Titled]) -> list[bytes]:
        """The `Suggestions` of each."""
        out = []
        for title, text in documents:
            lead = f"{title}\n" if title else ""
            reading, links = self.engine.read(lead + text[:_READ_CHARACTERS])
            concepts: dict[str, list[Span]] = {}
            for link in choose(links, _LINK_THRESHOLD):
                start, end = reading.span(link.first, link.stop)
                mentions = concepts.setdefault(self.engine.kb.titles[link.sense.concept], [])
                if start >= len(lead):
                    mentions.append((start - len(lead), end - len(lead)))
            tags = select(self._tagger.tags(reading, links, TAGS), TAGS, _TAG_THRESHOLD)
            keyphrases = self.engine.keyphrases(reading, KEYPHRASES)
            out.append(
                orjson.dumps(
                    {"keyphrases": [p.text for p in keyphrases], "tags": [t.label for t in tags], "concepts": concepts}
                )
            )
        return out

    def concepts(self, query: str) -> list[str]:
        return [
            self.engine.kb.titles[link.sense.concept] for link in choose(self.engine.read(query)[1], _LINK_THRESHOLD)
        ]


def enriched(
    batches: Iterable[list[Row]], suggest: Callable[[Iterable[list[Titled]]], Iterable[list[bytes]]]
) -> Iterator[Row]:
    """Each row with suggestions: its own, or what `suggest`, which may read ahead, finds."""
    waiting: deque[list[Row]] = deque()

    def lacking() -> Iterator[list[Titled]]:
        for rows in batches:
            waiting.append(rows)
            yield [(row.title, row.text) for row in rows if not row.suggestions]

    for found in map(iter, suggest(lacking())):
        yield from (row if row.suggestions else row._replace(suggestions=next(found)) for row in waiting.popleft())


def in_worker(base: Path, documents: Sequence[Titled]) -> list[bytes]:
    return _enricher(base).as_json(documents)


@cache
def _enricher(base: Path) -> Enricher:
    """A worker lives for one run."""
    return Enricher(Fahras(base))
