"""How much each word counts in each text. It is part of the stored format."""

from typing import NamedTuple

import numpy as np

from fahras.classes.linear.features import PAIRED_WORDS
from fahras.classes.linear.words import Texts
from fahras.knowledge.arrays import Array, run_starts

LEAD_BONUS = 4.0
LEAD_WORDS = 15
"""A word counts for more near the start, by a bonus that falls to a third in so many words."""


class Bags(NamedTuple):
    """An entry for each distinct word of each text, in order of the texts."""

    texts: Array
    words: Array
    values: Array
    """Those of one text have unit length."""
    firsts: Array
    """The entry's first occurrence, counted through all the texts' words."""
    entries: Array
    """The entry of each occurrence."""


def bags_of(texts: Texts) -> Bags:
    rows = texts.words.rows
    owners = rows.owners
    keys = owners * len(texts.words.strings) + rows.values
    order = keys.argsort(kind="stable")
    starts = run_starts(keys[order])
    entries = np.empty(len(keys), np.int32)
    entries[order] = np.arange(len(starts), dtype=np.int32).repeat(np.diff(starts, append=len(keys)))
    firsts, places = order[starts], np.arange(len(keys)) - rows.offsets[owners]
    counts = np.bincount(entries, 1 + LEAD_BONUS * np.exp(-places / LEAD_WORDS))
    values = np.sqrt(counts / np.bincount(owners[firsts], counts)[owners[firsts]]).astype(np.float32)
    return Bags(owners[firsts], rows.values[firsts], values, firsts, entries)


def link_scales(texts: Texts) -> Array:
    """The value of each of a text's other features."""
    scales: Array = np.clip(texts.words.rows.lengths, 1, PAIRED_WORDS).astype(np.float32) ** -0.5
    return scales
