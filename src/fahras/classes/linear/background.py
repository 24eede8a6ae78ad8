"""What is known of terms before any example is seen: their subjects, and their places in a base's latent space.

Each is linear in a text's terms, so its weights fold into the terms' own, and a model needs no base afterwards.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fahras.arabic.normalize import fold
from fahras.classes.linear.features import analysed, coded
from fahras.classes.linear.words import Numbered
from fahras.knowledge.arrays import Array, Ragged, locate
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.default import STARTER, open_base

CATEGORY_CUT = 0.5
"""A term is in a category if so much of its weight in the starter's concepts lies there."""
LATENT_TERMS = 40_000
DIMENSIONS = 120
_SUBJECTS = Path(__file__).with_name("subjects.tsv")


class Background(NamedTuple):
    """A row of values for each of the sorted codes of `terms`."""

    terms: Array
    values: "csr_array | Array"

    def rows_of(self, terms: Array) -> csr_array:
        """A matrix that picks each term's row, if it has one."""
        places, had = locate(self.terms, terms)
        return ones_at(Ragged(np.append(0, had.cumsum()), places[had]), len(self.terms))


def ones_at(cells: Ragged, width: int) -> csr_array:
    ones = np.ones(len(cells.values), np.float32)
    return csr_array((ones, cells.values.astype(np.int32), cells.offsets.astype(np.int32)), (len(cells), width))


def nothing() -> Background:
    return Background(np.zeros(0, np.uint64), np.zeros((0, 0), np.float32))


def subjects() -> Background:
    """The model-written words of everyday subjects, each with its subject and the broader ones over that."""
    lines = [line.split("\t") for line in _SUBJECTS.read_text(encoding="utf-8").splitlines()[1:]]
    words = Numbered.of([listed.split() for _, _, listed in lines])
    above = Numbered.of([[name, *broader.split()] for name, broader, _ in lines])
    terms, places = np.unique(analysed(words.strings)[0], return_inverse=True)
    members = ones_at(Ragged(words.rows.offsets, places[words.rows.values]), len(terms))
    return Background(terms, csr_array(members.T @ ones_at(above.rows, len(above.strings))).sign())


def categories() -> Background:
    """Always the starter's, which are few and broad enough for several examples to share one."""
    kb = open_base(STARTER)
    concepts, count = np.arange(kb.first_own), len(kb.category_titles)
    terms, weights = kb.profile_terms[concepts], kb.profile_weights[concepts].astype(np.float32)
    cells = np.nonzero((terms >= 0) & (weights > 0))
    profiles = csr_array((weights[cells], (terms[cells], cells[0])), (len(kb.lexicon), len(concepts)))
    parents = ones_at(Ragged.from_rows(kb.category_parents[row].tolist() for row in range(count)), count)
    own = ones_at(Ragged.from_rows(kb.categories[row].tolist() for row in range(len(concepts))), count)
    shares = profiles @ (own + own @ parents + own @ parents @ parents).sign()
    shares.data = (shares.data >= CATEGORY_CUT * profiles.sum(axis=1).repeat(np.diff(shares.indptr))).astype(np.float32)
    shares.eliminate_zeros()
    codes, rows = _coded(kb, np.flatnonzero(np.diff(shares.indptr)))
    return Background(codes, shares[rows])


def latent(kb: KnowledgeBase) -> Background:
    """The commonest terms' vectors."""
    space = kb.term_space
    codes, rows = _coded(kb, np.arange(min(len(space), LATENT_TERMS)))
    vectors = space.bytes[rows, :DIMENSIONS] * (space.scales[rows] * kb.idf[rows])[:, None]
    return Background(codes, vectors.astype(np.float32))


def _coded(kb: KnowledgeBase, terms: Array) -> tuple[Array, Array]:
    """The sorted codes of a base's terms, and the commonest term that has each."""
    codes, firsts = np.unique(coded([fold(kb.lexicon.label(term)) for term in terms.tolist()]), return_index=True)
    return codes, terms[firsts]
