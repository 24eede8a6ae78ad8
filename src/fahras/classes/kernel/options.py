"""The published methods' names and settings. Nothing slow is imported."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

METHODS = ("okapi", "okapi-rbf", "ngram", "ngram-rbf", "ngram-okapi", "ngram-okapi-rbf")
PERCENTILE = 100.0


@dataclass(frozen=True, slots=True)
class KernelOptions:
    neighbours: int | None = None
    """How many training texts vote. By default 10, or half the smallest class if that is fewer."""
    min_documents: int | None = None
    """Terms in fewer training texts are cut. By default 2, or 1 for a very small training set."""
    components: int | None = None
    """Reduce the vectors to this many principal components."""
    percentile: float = PERCENTILE
    """The share of a text's edges, nearest first, that pass weight. This and the next four are for -rbf methods."""
    dictionaries: Sequence[Path] = ()
    grow: bool = True
    """Whether each class grows a dictionary from its training texts."""
    unlabelled: Sequence[str] = field(default=(), repr=False)
    """Texts to classify during training. The confident ones add to their classes' dictionaries."""
    confidence: float = 0.8
    """The score from which an unlabelled text counts."""
    workers: int = 1

    def __post_init__(self) -> None:
        for name in ("neighbours", "min_documents", "components", "workers"):
            if (value := getattr(self, name)) is not None and (not isinstance(value, Integral) or int(value) < 1):
                raise ValueError(f"{name} must be a whole number, at least 1, not {value}.")
        if not 0 <= self.percentile <= 100:
            raise ValueError(f"percentile must be from 0 to 100, not {self.percentile}.")
        if not 0 <= self.confidence <= 1:
            raise ValueError(f"confidence must be from 0 to 1, not {self.confidence}.")
        if isinstance(self.dictionaries, str | Path) or isinstance(self.unlabelled, str):
            raise TypeError("dictionaries and unlabelled each take a list, not one item.")
