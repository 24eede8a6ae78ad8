"""The matches of some texts and their senses as columns, so that context is weighed for all of them at once."""

from operator import getitem, itemgetter

import numpy as np

from fahras.entities.matches import SENSE_ROW, Matches
from fahras.entities.senses import Sense
from fahras.knowledge.arrays import Array, offsets_of
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Numbered

_senses, _rows = itemgetter(0), itemgetter(1)


class Table:
    def __init__(self, kb: KnowledgeBase, texts: Numbered, matches: Matches) -> None:
        self.texts, self.terms = texts, texts.terms

        # A row for each match.
        self.firsts, self.stops, self._groups = matches
        self.owners = texts.starts.searchsorted(self.firsts, "right") - 1
        """Its text."""
        packed = list(map(_rows, self._groups))
        sizes = np.fromiter(map(len, packed), np.intp, len(packed)) // SENSE_ROW.itemsize
        self.starts = offsets_of(sizes)
        """Where its senses start, and where the last one's end."""

        # A row for each sense.
        rows = np.frombuffer(b"".join(packed), SENSE_ROW)
        self.spans = np.arange(len(sizes)).repeat(sizes)
        """Its match."""
        self.concepts, self.priors = rows["concept"].copy(), rows["logit"].copy()
        self.traits, self.prefixed = rows["traits"].copy(), rows["prefixed"]
        self.title_terms = np.concatenate([kb.title_terms[self.concepts], rows["qualifier"][:, None]], axis=1)

    def senses(self, rows: Array) -> list[Sense]:
        spans = self.spans[rows]
        groups = map(_senses, map(self._groups.__getitem__, spans.tolist()))
        return list(map(getitem, groups, (rows - self.starts[spans]).tolist()))
