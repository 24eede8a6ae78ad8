"""The matches of some texts and their senses as columns, so that context is weighed for all of them at once."""

import numpy as np

from fahras.entities.matches import SENSE_ROW, Matches, Sense, new_sense
from fahras.knowledge.arrays import Array, offsets_of
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Numbered
from fahras.knowledge.stack import rows_of


class Table:
    def __init__(self, kb: KnowledgeBase, texts: Numbered, matches: Matches) -> None:
        self.texts, self.terms = texts, texts.terms

        # A row for each match.
        self.firsts, self.stops, groups = matches
        self.owners = texts.starts.searchsorted(self.firsts, "right") - 1
        """Its text."""
        sizes = np.fromiter(map(len, groups), np.intp, len(groups)) // SENSE_ROW.itemsize
        self.starts = offsets_of(sizes)
        """Where its senses start, and where the last one's end."""

        # A row for each sense.
        self.rows = rows = np.frombuffer(b"".join(groups), SENSE_ROW)
        self.spans = np.arange(len(sizes)).repeat(sizes)
        """Its match."""
        self.concepts, self.priors = rows["concept"].astype(np.int64), rows["logit"].astype(float)
        self.traits, self.prefixed = rows["traits"].copy(), rows["letters"] > 0
        self.title_terms = np.concatenate([rows_of(kb.title_terms, self.concepts), rows["qualifier"][:, None]], axis=1)

    def senses(self, rows: Array) -> list[Sense]:
        return list(map(new_sense, self.rows.take(rows).tolist()))
