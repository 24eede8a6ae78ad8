"""Each class's own dictionary, grown from its texts (section 4.2.2)."""

import numpy as np
from scipy.sparse import csr_array

from fahras.classes.kernel.dictionary import Dictionary
from fahras.classes.kernel.passages import Passages
from fahras.knowledge.arrays import Array, Ragged, top

ENTRIES = 300
PARTNERS = 30
FEWEST_TEXTS = 2
UNLABELLED = -1


def class_dictionaries(passages: Passages, labels: Array, class_count: int) -> list[Dictionary]:
    """A class's entries are the lemmas that most set it apart. Each is related to those that it most often meets."""
    numbers, lemma_of = passages.lemmas()
    lemmas, labelled = list(numbers), (labels != UNLABELLED).nonzero()[0]
    rows = Ragged.from_rows(set(lemma_of[passages.tokens[text]["form"]].tolist()) for text in labelled.tolist())
    presence = csr_array((np.ones(len(rows.values)), rows.values, rows.offsets), shape=(len(rows), len(lemmas)))
    everywhere = np.bincount(rows.values, minlength=len(lemmas))
    dictionaries = []
    for label in range(class_count):
        own = presence[labels[labelled] == label]
        entries = _telling(own.sum(axis=0), own.shape[0], everywhere, len(rows))
        links = ((lemmas[entries[a]], lemmas[entries[b]]) for a, b in _companions(own[:, entries]))
        dictionaries.append(Dictionary.of((), ((source, target, "related") for source, target in links)))
    return dictionaries


def _telling(inside: Array, class_size: int, everywhere: Array, size: int) -> Array:
    """By the correlation between holding the lemma and being of the class."""
    correlations = (inside * size - everywhere * class_size) / np.sqrt(np.maximum(everywhere * (size - everywhere), 1))
    eligible = ((inside >= FEWEST_TEXTS) & (correlations > 0)).nonzero()[0]
    return np.asarray(eligible[top(correlations[eligible], ENTRIES)])


def _companions(presence: csr_array) -> list[tuple[int, int]]:
    """Each column, with the columns that agree with it best by Dice."""
    together = (presence.T @ presence).toarray()
    dice = together / np.add.outer(together.diagonal(), together.diagonal()) * (together >= FEWEST_TEXTS)
    np.fill_diagonal(dice, 0)
    return [(entry, other) for entry, row in enumerate(dice) for other in top(row, PARTNERS).tolist() if row[other]]
