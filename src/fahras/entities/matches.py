"""The runs of words that may be names, with their senses."""

from collections.abc import Sequence
from struct import Struct
from typing import NamedTuple

import numpy as np

from fahras.entities.senses import Sense
from fahras.knowledge.arrays import Array

SENSE_ROW = np.dtype([("concept", "<i8"), ("qualifier", "<i8"), ("logit", "<f8"), ("traits", "<u2"), ("prefixed", "?")])
_pack = Struct("<qqdH?").pack

Group = tuple[Sequence[Sense], bytes]
"""The senses of some words, the likeliest first; and a SENSE_ROW for each, so that a text's join into one array."""


def group_of(senses: Sequence[Sense]) -> Group:
    return senses, b"".join(
        [_pack(each.concept, each.qualifier, each.logit, each.traits, each.letters) for each in senses]
    )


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
