"""A published method's classifier, answering as the default one does."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fahras.arabic.normalize import key
from fahras.classes.classification import MOST_TERMS, Pull
from fahras.classes.kernel.model import KernelClassifier
from fahras.knowledge.arrays import Array


@dataclass(frozen=True, slots=True)
class Published:
    kernel: KernelClassifier

    def scores(self, texts: Sequence[str]) -> Array:
        return self.kernel.scores(texts)

    def decide(self, texts: Sequence[str]) -> tuple[Array, list[list[Pull] | None]]:
        scores, pulls = self.kernel.decide(texts)
        return scores, [found and _merged(text, found) for text, found in zip(texts, pulls, strict=True)]

    def save(self, folder: Path) -> dict[str, object]:
        return self.kernel.save(folder)


def _merged(text: str, occurrences: list[Pull]) -> list[Pull]:
    words: dict[str, Pull] = {}
    for start, end, weight in sorted(occurrences):
        word = key(text[start:end])
        first, last, before = words.get(word, (start, end, 0.0))
        words[word] = first, last, before + weight
    return sorted(words.values(), key=lambda pull: -pull[2])[:MOST_TERMS]
