"""A stored class model, of any method."""

from collections.abc import Sequence
from pathlib import Path

from fahras import storage
from fahras.classes import methods
from fahras.classes.classification import Classification, Pull, Term

KIND = "class model"
FORMAT = 1
_DIGITS = 6


class ClassModel:
    """A model holds all that it took from the analyser and from a base, so it needs no base."""

    def __init__(self, folder: Path) -> None:
        manifest = storage.read_manifest(folder, KIND, FORMAT)
        self.labels: list[str] = manifest["labels"]
        self.method: str = manifest["method"]
        self.classifier = methods.load(folder, self.method, manifest["classifier"])

    def classify(self, texts: Sequence[str]) -> list[Classification]:
        if isinstance(texts, str):
            raise TypeError("classify takes several texts. Put one text in a list.")
        if not len(texts):
            return []
        scores, pulls = self.classifier.decide(texts)
        ranks = (-scores).argsort(axis=1, kind="stable")
        rounded = scores.astype(float).round(_DIGITS)
        return list(map(self._classification, texts, rounded.tolist(), ranks.tolist(), pulls))

    def _classification(
        self, text: str, scores: list[float], ranks: list[int], pulls: list[Pull] | None
    ) -> Classification:
        if pulls is None:
            return Classification(None, {}, [])
        terms = [Term(text[start:end], start, end, round(weight, _DIGITS)) for start, end, weight in pulls]
        return Classification(self.labels[ranks[0]], {self.labels[rank]: scores[rank] for rank in ranks}, terms)
