"""Every noun phrase of a batch of texts, with the variants of each brought together.

A run of words is a cell of a grid: its row is its length less one, and its column is its first word's place.
"""

from typing import NamedTuple

import numpy as np

from fahras.keyphrases.grammar import Class, Joint
from fahras.keyphrases.syntax import LONGEST, Syntax
from fahras.knowledge.arrays import Array

NO_PHRASE = -1
LINKS = {Joint.AND: 5, Joint.ATTACHED_PREPOSITION: 6, Joint.SURNAME: 7, Joint.PREPOSITION: 8}
"""What each of these joints costs a phrase, which can afford any one."""
BUDGET = max(LINKS.values())

_COSTS = np.array([LINKS.get(joint, 0) if joint < Joint.LOOSE else BUDGET + 1 for joint in Joint])
_COSTS[Joint.PREPOSITION] //= 2  # a free preposition has a joint on each side
_CLASSES, _JOINTS = np.ogrid[: len(Class), : len(Joint)]
_QUALIFIES = np.isin(_CLASSES, (Class.ADJECTIVE, Class.THE_ADJECTIVE)) & (_JOINTS == Joint.ADJECTIVE)
_BUDGETS = np.where(((_CLASSES < Class.NUMBER) | (_CLASSES == Class.NAME_OPENING)) & ~_QUALIFIES, BUDGET, -1)
"""Of a phrase, by its first word's class and the joint before that."""
_CLOSING_COSTS = np.array([0 if kind < Class.PREPOSITION else BUDGET + 1 for kind in Class])
_ALONE = np.array([kind < Class.OWNED for kind in Class])
_MIXERS = np.tril(np.full((LONGEST, LONGEST), 0x2545F4914F6CDD1D).cumprod(axis=1))


class Candidates(NamedTuple):
    """The first three have an entry for each occurrence, sorted by phrase and then by place; the next two, for each
    phrase. No phrase is of two texts. Phrases are in the order of their hashes."""

    rows: Array
    firsts: Array
    links: Array
    """The cost of the link within, or zero."""
    heads: Array
    """The phrase's first occurrence."""
    counts: Array
    grid: Array
    """The phrase in each cell, or NO_PHRASE, as in a margin below and to the right."""


def noun_phrases(syntax: Syntax) -> Candidates:
    spent = _COSTS[syntax.joints].cumsum()
    costs = _runs(spent + _CLOSING_COSTS[syntax.classes]) - spent[:-LONGEST]
    classes = syntax.classes[:-LONGEST]
    allowed = costs <= _BUDGETS[classes, syntax.joints[:-LONGEST]]
    allowed[0] &= _ALONE[classes]
    return gather(syntax, allowed, costs)


def gather(syntax: Syntax, allowed: Array, costs: Array) -> Candidates:
    """Group the runs that a grid marks."""
    cells = allowed.ravel().nonzero()[0]
    keys = run_keys(syntax).ravel()[cells]
    order = keys.argsort(kind="stable")
    cells, keys = cells[order], keys[order]
    differs = np.empty(len(keys) + 1, bool)
    differs[0] = differs[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=differs[1:-1])
    bounds = differs.nonzero()[0]
    heads, counts = bounds[:-1], bounds[1:] - bounds[:-1]
    rows, firsts = np.divmod(cells, allowed.shape[1])
    grid = np.empty((LONGEST + 1, len(syntax.terms)), np.intp)
    grid.fill(NO_PHRASE)
    grid[rows, firsts] = np.arange(len(heads)).repeat(counts)
    return Candidates(rows, firsts, costs.ravel()[cells], heads, counts, grid)


def run_keys(syntax: Syntax) -> Array:
    """A grid of hashes of the runs' terms, plus the start of their text. Variants of a phrase have the same one."""
    keys: Array = _MIXERS @ _runs(syntax.terms)
    keys += syntax.origins[:-LONGEST]
    return keys


def _runs(values: Array) -> Array:
    """A view, as a grid, of the value of each run's last word. NumPy's own sliding window is slow to set up."""
    return np.ndarray((LONGEST, len(values) - LONGEST), values.dtype, values, 0, values.strides * 2)
