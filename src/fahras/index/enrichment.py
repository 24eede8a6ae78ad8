"""The second stage: a document's keyphrases, tags and linked concepts. Nothing else needs a knowledge base.

They depend on the document and the base alone, so they are the same however and whenever it is added.
"""

import math
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fahras import parallel
from fahras.arabic import analyze_word
from fahras.arabic.tokens import Span
from fahras.collector import collector_paused
from fahras.engine import Fahras
from fahras.entities.linker import Link, choose
from fahras.index.fields import texts_of
from fahras.index.rows import Row, as_json, size_of
from fahras.index.terms import Terms, TermsOfChunks
from fahras.index.vocabulary import Analysed
from fahras.knowledge.reading import Reading
from fahras.tags.categories import rank_categories
from fahras.tags.selection import label_key

if TYPE_CHECKING:
    from fahras.keyphrases import Keyphrase, KeyphraseFinder

KEYPHRASES = 12
TAGS = 5
_LEAST_SALIENCE = 0.2  # tags are filtered and counted by, perhaps without anybody having looked at them
_LEAST_CATEGORY = 0.5
_READ_CHARACTERS = 1_000_000
# Below that of `entities`: a doubtful link costs a search little, and a missed one loses the document.
_LINK_THRESHOLD = 0.08
_READ_AT_ONCE = 200_000


class Enricher:
    def __init__(self, engine: Fahras) -> None:
        self.engine = engine
        self._terms = TermsOfChunks(analyze_word)  # whose cache has the words that the engine has just read

    def enriched(self, rows: Sequence[Row]) -> list[Row]:
        """Those that have suggestions keep them."""
        lacking = [row for row in rows if not row.suggestions]
        leads = [f"{row.title}\n" if row.title else "" for row in lacking]
        texts = [lead + row.text[:_READ_CHARACTERS] for lead, row in zip(leads, lacking, strict=True)]
        read = self.engine.read_many(texts, _LINK_THRESHOLD)
        phrases = self._phrases.of_many([reading for reading, _ in read], KEYPHRASES) if read else []
        found = (
            as_json(self._suggestions(reading, links, keyphrases, len(lead)), row.id)
            for row, lead, (reading, links), keyphrases in zip(lacking, leads, read, phrases, strict=True)
        )
        return [row if row.suggestions else row._replace(suggestions=next(found)) for row in rows]

    def analysed(self, rows: Sequence[Row]) -> Analysed:
        done: list[Row] = []
        known: dict[str, Terms] = {}
        with collector_paused():
            for batch in map(self.enriched, parallel.batches(rows, size_of, _READ_AT_ONCE)):
                done += batch
                known |= {text: self._terms.terms_of(text) for row in batch for text in texts_of(row)}
        return done, known

    def concepts(self, query: str) -> list[str]:
        [(_, links)] = self.engine.read_many([query], _LINK_THRESHOLD, in_context=False)  # a query has little
        return [self._title(link.sense.concept) for link in choose(links, _LINK_THRESHOLD)]

    @cached_property
    def _phrases(self) -> "KeyphraseFinder":
        from fahras.keyphrases import KeyphraseFinder  # a search has no use for it

        return KeyphraseFinder(self.engine.kb)

    def _title(self, concept: int) -> str:
        return self.engine.kb.titles[concept]

    def _suggestions(self, reading: Reading, links: list[Link], phrases: list["Keyphrase"], lead: int) -> object:
        """The text starts after `lead` characters. A concept that only the title names has no spans."""
        chosen = choose(links, _LINK_THRESHOLD)
        concepts: dict[str, list[Span]] = {}
        for link in chosen:
            start, end = reading.span(link.first, link.stop)
            mentions = concepts.setdefault(self._title(link.sense.concept), [])
            if start >= lead:
                mentions.append((start - lead, end - lead))
        tags = self._tags(_salient(chosen, [link for link in links if link.sense.is_adjective]))
        return {"keyphrases": [phrase.text for phrase in phrases], "tags": tags, "concepts": concepts}

    def _tags(self, salient: list[tuple[int, float]]) -> list[str]:
        """The concepts and, so that there is something broad to filter by, the category that they share."""
        kb, labels = self.engine.kb, [self._title(concept) for concept, _ in salient]
        for category in rank_categories(kb, salient, 1) if len(salient) > 1 else ():
            label = kb.category_titles[category.number]
            if category.score >= _LEAST_CATEGORY and label_key(label) not in map(label_key, labels):
                return [*labels[: TAGS - 1], label]
        return labels


def _salient(names: list[Link], adjectives: list[Link]) -> list[tuple[int, float]]:
    """The concepts that are named most surely, often and early. `Fahras.tag` takes longer than all of indexing."""
    in_names = {place for link in names for place in range(link.first, link.stop)}
    mentions: dict[int, list[Link]] = {}
    for link in [*names, *(link for link in adjectives if link.first not in in_names)]:
        mentions.setdefault(link.sense.concept, []).append(link)
    salience = {}
    for concept, links in mentions.items():
        chances = [link.chance for link in links]
        salience[concept] = max(chances) ** 0.3 * sum(chances) ** 0.7 * (1 + 1 / (1 + links[0].first / 5))
    best = sorted(salience, key=salience.__getitem__, reverse=True)[:TAGS]
    return [(concept, math.tanh(salience[concept])) for concept in best if salience[concept] > _LEAST_SALIENCE]


def in_worker(base: Path, rows: Sequence[Row]) -> Analysed:
    return _enricher(base).analysed(rows)


@cache
def _enricher(base: Path) -> Enricher:
    """A worker lives for one run."""
    return Enricher(Fahras(base))
