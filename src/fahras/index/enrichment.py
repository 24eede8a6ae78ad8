"""The second stage: a document's keyphrases, tags and linked concepts. Nothing else needs a knowledge base.

They depend on the document and the base alone, so they are the same however and whenever it is added.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fahras import parallel
from fahras.arabic import Word, tokens
from fahras.arabic.tokens import Span
from fahras.collector import collector_paused
from fahras.engine import Fahras
from fahras.entities.linker import Link, choose
from fahras.index.fields import texts_of
from fahras.index.rows import Row, as_json, size_of
from fahras.index.terms import Terms, fields_of, terms_of
from fahras.index.vocabulary import Analysed, gathered
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import Reading
from fahras.tags.categories import rank_categories
from fahras.tags.selection import label_key

if TYPE_CHECKING:
    from fahras.keyphrases import KeyphraseFinder

KEYPHRASES = 12
TAGS = 5
_LEAST_SALIENCE = 0.2  # tags are filtered and counted by, perhaps without anybody having looked at them
_LEAST_CATEGORY = 0.5
_READ_CHARACTERS = 1_000_000
# Below that of `entities`: a doubtful link costs a search little, and a missed one loses the document.
_LINK_THRESHOLD = 0.08
_READ_AT_ONCE = 200_000
_FIELDS: Facts[Word] = Facts(lambda word: fields_of(word).split("\t"), object, object)


class Enricher:
    def __init__(self, engine: Fahras) -> None:
        self.engine = engine

    def enriched(self, rows: Sequence[Row]) -> Analysed:
        """Those that have suggestions keep them."""
        done: list[Row] = []
        known: dict[str, Terms] = {}
        with collector_paused():
            for batch in parallel.batches(rows, size_of, _READ_AT_ONCE):
                found = iter(self._enriched([row for row in batch if not row.suggestions], known))
                done += [row if row.suggestions else next(found) for row in batch]
            known |= {text: terms_of(text) for row in rows if row.suggestions for text in texts_of(row)}
        return done, known

    def read_query(self, query: str) -> tuple[list[str], list[str]]:
        """Its terms, and its concepts' titles."""
        [(reading, links)] = self.engine.read_many([query], _LINK_THRESHOLD, in_context=False)  # a query has little
        titles = [self._title(link.sense.concept) for link in choose(links, _LINK_THRESHOLD)]
        return " ".join(map(fields_of, reading.words)).split(), titles

    def _enriched(self, rows: list[Row], known: dict[str, Terms]) -> list[Row]:
        """Adds the terms of their texts to `known`, from the words as the engine has read them."""
        if not rows:
            return []
        leads = [f"{row.title}\n" if row.title else "" for row in rows]
        texts = [lead + row.text[:_READ_CHARACTERS] for lead, row in zip(leads, rows, strict=True)]
        read = self.engine.read_many(texts, _LINK_THRESHOLD)
        phrases = self._phrases.of_many([reading for reading, _ in read], KEYPHRASES)
        words, numbers, done = read[0][0].numbered.seen.words, {}, []
        for row, lead, (reading, links), keyphrases in zip(rows, leads, read, phrases, strict=True):
            first, chosen = bisect_left(reading.offsets, len(lead)) // 2, [phrase.text for phrase in keyphrases]
            numbers[row.title] = reading.numbered.words[:first]
            numbers[row.text[:_READ_CHARACTERS]] = reading.numbered.words[first:-1]
            joined = " ".join(chosen)
            numbers[joined] = np.fromiter(map(words.__getitem__, tokens.words(joined)), np.intp)
            done.append(row._replace(suggestions=as_json(self._suggestions(reading, links, chosen, len(lead)), row.id)))
        numbered = list(numbers.values())
        known.update(zip(numbers, gathered(words.columns(_FIELDS, np.concatenate(numbered)), numbered), strict=True))
        return done

    @cached_property
    def _phrases(self) -> "KeyphraseFinder":
        from fahras.keyphrases import KeyphraseFinder  # a search has no use for it

        return KeyphraseFinder(self.engine.kb)

    def _title(self, concept: int) -> str:
        return self.engine.kb.titles[concept]

    def _suggestions(self, reading: Reading, links: list[Link], phrases: list[str], lead: int) -> object:
        """The text starts after `lead` characters. A concept that only the title names has no spans."""
        chosen = choose(links, _LINK_THRESHOLD)
        concepts: dict[str, list[Span]] = {}
        for link in chosen:
            start, end = reading.span(link.first, link.stop)
            mentions = concepts.setdefault(self._title(link.sense.concept), [])
            if start >= lead:
                mentions.append((start - lead, end - lead))
        tags = self._tags(_salient(chosen, [link for link in links if link.sense.is_adjective]))
        return {"keyphrases": phrases, "tags": tags, "concepts": concepts}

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
    return _enricher(base).enriched(rows)


@cache
def _enricher(base: Path) -> Enricher:
    """A worker lives for one run."""
    return Enricher(Fahras(base))
