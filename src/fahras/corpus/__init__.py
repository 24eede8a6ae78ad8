"""Building, splitting and describing a corpus. See docs/evaluation.md."""

from fahras.corpus.building import BuildCounts, build_corpus
from fahras.corpus.files import CorpusDocument, read_corpus
from fahras.corpus.splitting import split_corpus
from fahras.corpus.statistics import CorpusStatistics, describe_corpus
from fahras.corpus.zipf import plot_zipf

__all__ = [
    "BuildCounts",
    "CorpusDocument",
    "CorpusStatistics",
    "build_corpus",
    "describe_corpus",
    "plot_zipf",
    "read_corpus",
    "split_corpus",
]
