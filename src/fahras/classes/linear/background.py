"""What is known of terms before any example is seen: their topics, and their places in a base's latent space.

Both are linear in a text's terms, so their weights fold into the terms' own, and a model needs no base afterwards.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fahras.arabic.normalize import fold, key
from fahras.classes.linear.features import analysed, coded
from fahras.classes.linear.words import Numbered
from importlib.resources import files
from fahras.knowledge.arrays import Array, Ragged, locate
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.default import STARTER, open_base
from fahras.reduction.tables import rows

TOPIC_SHARE = 0.5
"""A term has a topic if so much of its weight in the starter's concepts lies in that category."""
LATENT_TERMS = 40_000
DIMENSIONS = 300


class Background(NamedTuple):
    """A row for each term. A term may have several."""

    terms: Array
    values: "csr_array | Array"

    def rows_of(self, terms: Array) -> csr_array:
        """A matrix that picks each term's first row, if it has one."""
        known, firsts = np.unique(self.terms, return_index=True)
        places, had = locate(known, terms)
        cells = np.ones(had.sum(), np.float32), (np.flatnonzero(had), firsts[places[had]])
        return csr_array(cells, shape=(len(terms), len(self.terms)))


def topics() -> Background:
    """From the starter base, whose few categories are broad enough to tell classes apart."""
    kb = open_base(STARTER)
    terms, weights = (
        np.asarray(kb.profile_terms[np.arange(kb.first_own)]),
        np.asarray(kb.profile_weights[np.arange(kb.first_own)], np.float32),
    )
    concepts, places = np.nonzero((terms >= 0) & (weights > 0))
    profiles = csr_array((weights[concepts, places], (terms[concepts, places], concepts)))
    count = len(kb.category_titles)
    parents = _matrix(Ragged.from_rows(kb.category_parents[row].tolist() for row in range(count)), count)
    own = _matrix(Ragged.from_rows(kb.categories[row].tolist() for row in range(profiles.shape[1])), count)
    under = (own + own @ parents + own @ parents @ parents) > 0
    shares = (profiles @ under).tocsr()
    shares.data = (shares.data >= TOPIC_SHARE * profiles.sum(axis=1).repeat(np.diff(shares.indptr))).astype(np.float32)
    shares.eliminate_zeros()
    placed = np.flatnonzero(np.diff(shares.indptr))
    return Background(_terms(kb, placed), shares[placed])


def synonyms() -> Background:
    sets = [row["words"].split("|") for row in rows("synonyms.tsv")]
    terms, places = np.unique(coded([key(word) for words in sets for word in words]), return_inverse=True)
    columns = np.arange(len(sets)).repeat(list(map(len, sets)))
    return Background(terms, csr_array((np.ones(len(places), np.float32), (places, columns))))


def fields() -> Background:
    """The words of everyday subjects, each with its own subject and the broader one over that."""
    lines = files(__package__).joinpath("subjects.tsv").read_text(encoding="utf-8").splitlines()[1:]
    subjects = [line.split("\t") for line in lines]
    words = Numbered.of([listed.split() for _, _, listed in subjects])
    above = Numbered.of([[name, *broader.split()] for name, broader, _ in subjects])
    terms, places = np.unique(analysed(words.strings)[0], return_inverse=True)
    members = _matrix(Ragged(words.rows.offsets, places[words.rows.values]), len(terms))
    return Background(terms, ((members.T @ _matrix(above.rows, len(above.strings))) > 0).astype(np.float32).tocsr())


def latent(kb: KnowledgeBase) -> Background:
    """The commonest terms' vectors."""
    space, terms = kb.term_space, np.arange(min(len(kb.term_space), LATENT_TERMS))
    vectors = space.bytes[: len(terms), :DIMENSIONS] * (space.scales[terms] * kb.idf[terms])[:, None]
    return Background(_terms(kb, terms), vectors.astype(np.float32))


def _terms(kb: KnowledgeBase, numbers: Array) -> Array:
    return coded([fold(kb.lexicon.label(term)) for term in numbers.tolist()])


def _matrix(members: Ragged, width: int) -> csr_array:
    return csr_array((np.ones(len(members.values), np.float32), members.values, members.offsets), (len(members), width))
