"""The fitted weights of a ranker's named features."""

from collections.abc import Mapping
from operator import mul
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fahras.errors import FahrasError

Floats = NDArray[np.float64]


class Weights(dict[str, float]):
    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:])
            return cls({feature: float(weight) for feature, weight in rows})
        except ValueError:
            raise FahrasError(f"{path}: it is damaged. Train the model again.") from None

    def write(self, path: Path) -> None:
        rows = (f"{feature}\t{weight:.3f}\n" for feature, weight in self.items())
        path.write_text("feature\tweight\n" + "".join(rows), encoding="utf-8")

    def total(self, features: Mapping[str, float]) -> float:
        total: float = sum(map(mul, map(self.__getitem__, features), features.values()))
        return total

    def totals(self, columns: Mapping[str, ArrayLike]) -> Floats:
        totals: Floats = np.array([self[feature] for feature in columns]) @ np.array(list(columns.values()), float)
        return totals


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
