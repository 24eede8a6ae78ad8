"""The inverted index at one moment."""

import math
from pathlib import Path

import tantivy

from fahras.index import damage
from fahras.index.fields import field_of
from fahras.index.terms import LEMMA, as_term

_MOST_COUNTS_KEPT = 200_000


class View:
    """Also an index's statistics, as `Fahras.keyphrases` takes them."""

    def __init__(self, inverted: tantivy.Index, folder: Path) -> None:
        self.schema, self.searcher = inverted.schema, inverted.searcher()
        self.documents = self.searcher.num_docs
        self._counts: dict[str, int] = {}
        self._frequencies: dict[str, int] = {}
        self.reading = damage.Reported(folder, "the index could not be searched")
        """Around every use of `searcher`."""

    def document_frequency(self, term: str) -> int:
        """How many documents have a word with this lemma."""
        return self.count(as_term(LEMMA, term))

    def count(self, term: str) -> int:
        """Exact, where `frequency` includes replaced and removed documents until their segments merge."""
        count = self._counts.get(term)
        if count is None:
            if len(self._counts) >= _MOST_COUNTS_KEPT:
                self._counts.clear()
            with self.reading:
                count = self._counts[term] = self.matches(self.term(term, "basic"))
        return count

    def frequency(self, term: str) -> int:
        frequency = self._frequencies.get(term)
        if frequency is None:
            if len(self._frequencies) >= _MOST_COUNTS_KEPT:
                self._frequencies.clear()
            frequency = self._frequencies[term] = self.searcher.doc_freq(field_of(term), term)
        return frequency

    def matches(self, query: tantivy.Query) -> int:
        return int(self.searcher.search(query, 1, count=True).count)  # type: ignore[attr-defined]

    def term(self, term: str, reading: str = "freq") -> tantivy.Query:
        return tantivy.Query.term_query(self.schema, field_of(term), term, reading)

    def numbered(self, number: int) -> tantivy.Query:
        return numbered(self.schema, number)

    def idf(self, frequency: int) -> float:
        """BM25's."""
        return math.log(1 + (max(self.documents - frequency, 0) + 0.5) / (frequency + 0.5))


def numbered(schema: tantivy.Schema, number: int) -> tantivy.Query:
    return tantivy.Query.term_query(schema, "number", number, "basic")
