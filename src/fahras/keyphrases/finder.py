"""Keyphrases by either method, with the shipped model or the user's."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal

from fahras import storage
from fahras.errors import FahrasError
from fahras.keyphrases import bayes
from fahras.keyphrases.candidates import noun_phrases
from fahras.keyphrases.features import describe
from fahras.keyphrases.keyphrase import Keyphrase
from fahras.keyphrases.names import KnownNames
from fahras.keyphrases.ranker import Ranker
from fahras.keyphrases.rarity import Statistics
from fahras.keyphrases.syntax import parse
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Reading
from fahras.weights import Weights

Method = Literal["default", "bayes"]

KIND = "keyphrase model"
FORMAT = 2
SHIPPED = Path(__file__).parent / "data"
WEIGHTS = "weights.tsv"


class KeyphraseFinder:
    """`method` is by default the model's. Threads may share a finder."""

    def __init__(self, kb: KnowledgeBase, method: Method | None = None, model: Path | None = None) -> None:
        version = FORMAT
        if model:
            manifest = storage.read_manifest(model, KIND, FORMAT)
            trained, version = manifest["method"], manifest["format"]
            if method not in (None, trained):
                raise FahrasError(
                    f"{model}: this model is for the {trained} method, not {method}. Leave the method out."
                )
            method = trained
        self._names, folder = KnownNames(kb), model or SHIPPED
        try:
            self._model = (
                bayes.NaiveBayes.load(folder) if method == "bayes" else Ranker(_weights(folder, version), self._names)
            )
        except (ValueError, KeyError, TypeError) as error:
            raise FahrasError(f"{folder}: this {KIND} is damaged. Train it again.") from error

    def of_many(
        self, readings: Sequence[Reading], top: int, statistics: Statistics | None = None
    ) -> list[list[Keyphrase]]:
        """For each text at most `top`, best first. They do not depend on the other texts."""
        if top < 0:
            raise ValueError(f"top must not be negative, as {top} is.")
        model, results = self._model, []
        if isinstance(model, bayes.NaiveBayes):
            alone = (parse([reading]) for reading in readings)
            return [model.keyphrases(syntax, *bayes.measure(syntax, statistics), self._names, top) for syntax in alone]
        for _, batch in groupby(readings, lambda reading: id(reading.numbered.seen)):
            syntax = parse(list(batch))
            found = noun_phrases(syntax)
            results += model.keyphrases(syntax, found, describe(syntax, found, statistics), top)
        return results


def _weights(folder: Path, version: int) -> Weights:
    weights = Weights.read(folder / WEIGHTS)
    if version == FORMAT:
        return weights
    # Format 1 had more features. What its training added to the weights of its day is added to today's.
    then, now = Weights.read(SHIPPED / "format-1-weights.tsv"), Weights.read(SHIPPED / WEIGHTS)
    return Weights({name: weight + weights.get(name, 0) - then.get(name, 0) for name, weight in now.items()})
