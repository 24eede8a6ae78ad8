"""The votes of a batch's nearest training texts, and the words that drew them."""

import numpy as np
from scipy.sparse import csr_array

from fahras.classes.classification import Pull
from fahras.classes.kernel.neighbours import Examples
from fahras.classes.kernel.terms import Occurrences
from fahras.knowledge.arrays import Array


class Poll:
    def __init__(
        self, examples: Examples, labels: Array, class_count: int, count: int, found: Occurrences, vectors: csr_array
    ) -> None:
        self._examples, self._found, self._vectors = examples, found, vectors
        self._nearest, self._likenesses = examples.nearest(vectors, count)
        self._voters = labels[self._nearest]
        votes = np.zeros((vectors.shape[0], class_count))
        np.add.at(votes, (np.arange(len(votes))[:, None], self._voters), self._likenesses)
        votes[~votes.any(axis=1)] = np.bincount(labels, minlength=class_count)
        self.scores: Array = votes / votes.sum(axis=1, keepdims=True)

    def pulls(self) -> list[list[Pull] | None]:
        """For each text that drew votes, the words in favour of its best class. A term's occurrences share its part."""
        found, batch, labels = self._found, self._found.batch, self.scores.argmax(axis=1).tolist()
        shares = np.concatenate([self._shares(text, label) for text, label in enumerate(labels)])
        weights = np.bincount(found.tokens, (shares / found.counts)[found.vertices], len(batch.tokens))
        ranked = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights > 0)]
        pulls: list[list[Pull]] = [[] for _ in labels]
        columns = batch.owners, batch.tokens["start"], batch.tokens["end"], weights
        for text, start, end, weight in zip(*(column[ranked].tolist() for column in columns), strict=True):
            pulls[text].append((start, end, weight))
        return [own if votes.any() else None for own, votes in zip(pulls, self._likenesses, strict=True)]

    def _shares(self, text: int, label: int) -> Array:
        """Each term's part in the difference between the scores of this class and of its strongest rival."""
        vector, voters, likenesses = self._vectors[text : text + 1], self._voters[text], self._likenesses[text]
        if not likenesses.any():
            return np.zeros(vector.nnz)
        rival = np.bincount(voters, likenesses * (voters != label)).argmax()
        sides = np.select([likenesses == 0, voters == label, voters == rival], [0, 1, -1])
        return self._examples.shares(vector, self._nearest[text], sides / likenesses.sum())
