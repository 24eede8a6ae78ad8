"""The matches of some texts and their senses as columns, so that context is weighed for all of them at once."""

from functools import cached_property

import numpy as np

from fahras.entities.matches import SENSE_ROW, Matches, Sense, new_sense
from fahras.knowledge.arrays import Array, offsets_of
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Numbered
from fahras.knowledge.stack import rows_of


class Table:
    def __init__(self, kb: KnowledgeBase, texts: Numbered, matches: Matches) -> None:
        self._kb, self.texts = kb, texts

        # A row for each match.
        self.firsts, self.stops, groups = matches
        self.owners = texts.starts.searchsorted(self.firsts, "right") - 1
        """Its text."""
        sizes = np.fromiter(map(len, groups), np.intp, len(groups)) // SENSE_ROW.itemsize
        self.starts = offsets_of(sizes)
        """Where its senses start, and where the last one's end."""

        # A row for each sense.
        self.rows = np.frombuffer(b"".join(groups), SENSE_ROW)
        self.spans = np.arange(len(sizes)).repeat(sizes)
        """Its match."""
        self.priors = self.rows["logit"].astype(float)

    @cached_property
    def terms(self) -> Array:
        """Of each word. This and the rest are wanted only for context."""
        return self.texts.terms

    @cached_property
    def concepts(self) -> Array:
        return self.rows["concept"].astype(np.int64)

    @cached_property
    def traits(self) -> Array:
        return self.rows["traits"].copy()

    @cached_property
    def title_terms(self) -> Array:
        return np.concatenate([rows_of(self._kb.title_terms, self.concepts), self.rows["qualifier"][:, None]], axis=1)

    def senses(self, rows: Array) -> list[Sense]:
        return list(map(new_sense, self.rows.take(rows).tolist()))
