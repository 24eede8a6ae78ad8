"""Fahras in scikit-learn: an analyser for its vectorisers, a vectoriser that learns groups of terms, a classifier."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from fahras.classes import methods
from fahras.engine import AnyPath, Fahras
from fahras.knowledge.arrays import Array
from fahras.knowledge.default import open_base
from fahras.knowledge.reading import check_text
from fahras.reduction.corpus import Corpus, CorpusBuilder
from fahras.reduction.grouping import Grouper
from fahras.reduction.options import DEFAULT_GROUPINGS, EVIDENCE, THRESHOLD, groupings
from fahras.reduction.reading import Read, reader
from fahras.reduction.terms import mentions
from fahras.reduction.vectors import count_groups

__all__ = ["Analyzer", "Classifier", "Reducer"]


class Analyzer(BaseEstimator):  # type: ignore[misc]
    """A text's terms in order, without stop words: `TfidfVectorizer(analyzer=Analyzer())`.

    `by` may hold "stem" and "entity". The other groupings are learnt from a collection, which `Reducer` does.
    """

    def __init__(self, by: Collection[str] = ("stem", "entity"), *, kb: AnyPath | None = None) -> None:
        self.by = by
        self.kb = kb

    def __call__(self, text: str) -> list[str]:
        by = groupings(self.by)
        if not by <= {"stem", "entity"}:
            raise ValueError("Roots and synonyms are grouped by their contexts in a collection. Use Reducer for them.")
        return [
            term.key for term in mentions(*_reader(by, None if self.kb is None else fspath(self.kb))(text), by).terms
        ]


class Reducer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Learns groups of equivalent terms, and counts each group's mentions in a text, as `CountVectorizer` does words.

    `min_df` leaves out the groups that fewer training texts have. Once fitted, `vocabulary_` gives each term's column.
    """

    def __init__(
        self,
        by: Collection[str] = DEFAULT_GROUPINGS,
        *,
        kb: AnyPath | None = None,
        synonyms: Sequence[AnyPath] = (),
        threshold: float = THRESHOLD,
        evidence: int = EVIDENCE,
        min_df: int = 1,
    ) -> None:
        self.by = by
        self.kb = kb
        self.synonyms = synonyms
        self.threshold = threshold
        self.evidence = evidence
        self.min_df = min_df

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Iterable[str], y: object = None) -> csr_matrix:
        if not isinstance(self.min_df, int | np.integer) or self.min_df < 1:
            raise ValueError(f"min_df is a number of texts, at least 1, not {self.min_df!r}.")
        files = [self.synonyms] if isinstance(self.synonyms, str | PathLike) else self.synonyms
        grouper = Grouper(self.by, list(map(Path, files)), self.threshold, self.evidence)
        corpus = self._read(texts)
        heads, groups = grouper.partition(corpus)
        group_of = {term.key: group for term, group in zip(corpus.terms, groups, strict=True)}
        counts = count_groups(corpus, group_of, len(heads))
        kept = np.flatnonzero(counts.getnnz(axis=0) >= self.min_df).tolist()
        if not kept:
            raise ValueError(f"No term is in {self.min_df} or more of the texts. Give more text, or lower min_df.")
        columns = {group: column for column, group in enumerate(kept)}
        self.vocabulary_ = {key: columns[group] for key, group in group_of.items() if group in columns}
        # A key's prefix, as in entity:قطر, tells a name from the word that is spelt like it.
        self.labels_ = [heads[group].key if ":" in heads[group].key else heads[group].label for group in kept]
        return counts[:, kept]

    def transform(self, texts: Iterable[str]) -> csr_matrix:
        """Terms that were not seen in fitting are left out."""
        check_is_fitted(self)
        return count_groups(self._read(texts), self.vocabulary_, len(self.labels_))

    def get_feature_names_out(self, input_features: object = None) -> Array:
        check_is_fitted(self)
        return np.array(self.labels_, dtype=object)

    def __sklearn_tags__(self) -> Any:
        return _for_texts(super().__sklearn_tags__())

    def _read(self, texts: Iterable[str]) -> Corpus:
        _check_column(self, texts)
        by, builder = groupings(self.by), CorpusBuilder()
        read = _reader(by, None if self.kb is None else fspath(self.kb))
        for text in texts:
            builder.add(text, mentions(*read(text), by))
        return builder.build()


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Any method of `fahras train classes`, with its options, on raw texts: `Classifier().fit(texts, labels)`.

    Labels are taken as they are. A text with nothing to go on gets the class that is likeliest beforehand.
    """

    def __init__(
        self, method: str = methods.DEFAULT, *, kb: AnyPath | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
        self.method = method
        self.kb = kb
        self.options = options

    def fit(self, texts: Iterable[str], y: Any) -> Self:
        options = methods.options_for(self.method, self.options or {})
        listed, y = self._listed(texts), column_or_1d(y)
        check_classification_targets(y)
        if len(listed) != len(y):
            raise ValueError(f"There are {len(listed):,} texts and {len(y):,} labels. Give one label for each text.")
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(f"Classifier needs examples of two classes or more, and has {len(classes)}.")
        kb = open_base(None if self.kb is None else Path(self.kb))
        self.classifier_, self.classes_ = methods.fit(listed, labels, len(classes), self.method, kb, options), classes
        return self

    def predict_proba(self, texts: Iterable[str]) -> Array:
        check_is_fitted(self)
        return self.classifier_.scores(self._listed(texts))

    def predict(self, texts: Iterable[str]) -> Array:
        best = self.predict_proba(texts).argmax(axis=1)
        labels: Array = self.classes_[best]
        return labels

    def __sklearn_tags__(self) -> Any:
        return _for_texts(super().__sklearn_tags__())

    def _listed(self, texts: Iterable[str]) -> list[str]:
        _check_column(self, texts)
        listed = list(texts)
        for text in listed:
            check_text(text)
        return listed


def _for_texts(tags: Any) -> Any:
    tags.input_tags.string, tags.input_tags.two_d_array = True, False
    return tags


def _check_column(estimator: object, texts: Iterable[str]) -> None:
    if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
        name = type(estimator).__name__
        raise ValueError(f"{name} takes a list or one column of texts, not one string or a whole table.")


@lru_cache(4)
def _reader(by: frozenset[str], kb: str | None) -> Read:
    """The open base belongs to the process, not to an estimator, so that those clone and pickle as plain data."""
    engine = Fahras(kb)
    return reader(by, engine.kb, engine.read_with_entities)
