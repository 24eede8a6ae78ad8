"""What a model remembers of its archive. Every table is mapped."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fahras.knowledge.arrays import Array, Ragged, Strings, grouped, load, ranges, save
from fahras.tags.learned.words import TermTable, earliness

TRAITS = ("words", "one_word", "proper", "has_concept", "is_place", "is_person")
WEAKEST_HABIT = 0.04
"""A label that follows a mention less often than this is forgotten, which bounds the table of habits."""
HABIT_SMOOTHING = 2


class Weighted(NamedTuple):
    """A sparse matrix that needs only NumPy, since importing SciPy would double the start-up time."""

    rows: Ragged
    weights: Array

    @classmethod
    def open(cls, folder: Path, name: str) -> "Weighted":
        return cls(Ragged.open(folder, name), load(folder, f"{name}-weights"))

    def save(self, folder: Path, name: str) -> None:
        self.rows.save(folder, name)
        save(folder, f"{name}-weights", self.weights)

    def cells(self, rows: Array) -> tuple[Array, Array, Array]:
        """For each cell of these rows: the row's place in `rows`, the column and the weight."""
        starts = self.rows.offsets[rows]
        lengths = self.rows.offsets[rows + 1] - starts
        places = ranges(starts, lengths)
        return np.arange(len(rows)).repeat(lengths), self.rows.values[places], self.weights[places]


class Archive:
    """A label is *named* in a document that spells it or links to its concept; *salience* says how early."""

    def __init__(self, folder: Path) -> None:
        self.labels, self.uris = Strings(folder, "labels"), Strings(folder, "uris")
        self.listed = load(folder, "listed")
        self.traits = load(folder, "traits")
        # Labels with one concept have one number here.
        self.synonyms = load(folder, "synonyms")

        self.terms = TermTable(folder)
        self.term_documents = load(folder, "term-documents")
        # For each term, how many labels start with it, end with it, and hold it.
        self.term_labels = load(folder, "term-labels")
        self.label_terms = Ragged.open(folder, "label-terms")
        self.labels_by_rarest_term = Ragged.open(folder, "rarest-terms")

        self.postings = Weighted.open(folder, "postings")
        self.tags = Ragged.open(folder, "tags")
        self.log_lengths = load(folder, "log-lengths")
        self.examples = Ragged.open(folder, "examples")
        # For each label: documents tagged, named, and both; its total salience, and that where it is a tag.
        self.tallies = load(folder, "tallies")
        # For each label, the total of its salience in the documents that have each tag.
        self.habits = Weighted.open(folder, "habits")

    @cached_property
    def tag_counts(self) -> Array:
        return self.tags.lengths

    def __len__(self) -> int:
        return len(self.tags)


def salience(mentions: Array) -> tuple[Array, Array]:
    """The labels that are named, ascending, and the salience of each."""
    labels, places = grouped(mentions["label"])
    values = np.zeros(len(labels), np.float32)
    np.maximum.at(values, places, mentions["chance"] * earliness(mentions["first"]))
    return labels, values
