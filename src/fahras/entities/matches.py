"""The runs of words that may be names, with their senses."""

from collections.abc import Sequence
from functools import partial
from itertools import starmap
from struct import Struct
from typing import NamedTuple

import numpy as np

from fahras.entities import traits
from fahras.knowledge.arrays import Array

NO_TWIN = -1


class Sense(NamedTuple):
    concept: int
    twin: int
    """A second article on the same subject, whose title is spelled as the words are."""
    qualifier: int
    """The first term of the title's qualifier: مدينة for عمان (مدينة)."""
    grounds: int
    """When fitting, its place in `Priors.grounds`."""
    logit: float
    """The log-odds of the sense in a typical context."""
    traits: int
    letters: int
    """How many letters of the first word are an attached conjunction or preposition."""

    def after(self, letters: int) -> "Sense":
        """The same sense, of words that open with so many letters of particles."""
        return new_sense((*self[:-1], letters))

    @property
    def is_adjective(self) -> bool:
        return bool(self.traits & traits.ADJECTIVE)


new_sense = partial(tuple.__new__, Sense)
SENSE_ROW = np.dtype({"names": Sense._fields, "formats": ["<i4", "<i4", "<i4", "<i4", "<f4", "<u2", "<u2"]})
_pack = Struct("<iiiifHH").pack

Group = bytes
"""A SENSE_ROW for each sense of some words, the likeliest first, so that a text's join into one array."""


def group_of(senses: Sequence[Sense]) -> Group:
    return b"".join(starmap(_pack, senses))


class Matches(NamedTuple):
    """In order of their first word, then of length."""

    firsts: Array
    stops: Array
    groups: list[Group]

    @classmethod
    def of(cls, words: Array, groups: list[Group], phrases: Sequence[tuple[int, int, Group]]) -> "Matches":
        if not phrases:
            return cls(words, words + 1, groups)
        phrase_firsts, phrase_stops, phrase_groups = zip(*phrases, strict=True)
        firsts, stops = np.concatenate([words, phrase_firsts]), np.concatenate([words + 1, phrase_stops])
        order = (firsts << 32 | stops).argsort(kind="stable")
        return cls(firsts[order], stops[order], list(map([*groups, *phrase_groups].__getitem__, order.tolist())))
