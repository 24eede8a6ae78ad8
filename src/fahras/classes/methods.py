"""The default and the published methods behind one interface. Nothing slow is imported until one is used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from fahras.classes.kernel import options as kernel
from fahras.errors import FahrasError

if TYPE_CHECKING:
    from fahras.classes.classification import Pull
    from fahras.knowledge.arrays import Array
    from fahras.knowledge.base import KnowledgeBase

DEFAULT = "default"
METHODS = (DEFAULT, *kernel.METHODS)


class Classifier(Protocol):
    def scores(self, texts: Sequence[str]) -> "Array":
        """A row for each text and a column for each class. Each row sums to 1."""

    def decide(self, texts: Sequence[str]) -> "tuple[Array, list[list[Pull] | None]]":
        """The scores, and the words that decided each text, best first: None if it has nothing to go on."""

    def save(self, folder: Path) -> dict[str, object]:
        """Gives the facts that `load` needs."""


@dataclass(frozen=True, slots=True)
class LinearOptions:
    balanced: bool = False
    """Take every class to be equally likely, however many examples it has."""
    workers: int = 1

    def __post_init__(self) -> None:
        if self.workers < 1:
            raise ValueError(f"workers must be at least 1, not {self.workers}.")


Options = LinearOptions | kernel.KernelOptions


def option_names(method: str) -> set[str]:
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    return {field.name for field in fields(LinearOptions if method == DEFAULT else kernel.KernelOptions)}


def options_for(method: str, given: Mapping[str, Any]) -> Options:
    known = option_names(method)
    if strange := [name for name in given if name not in known]:
        raise TypeError(f"The method {method} has no option {strange[0]!r}, only {', '.join(sorted(known))}.")
    return LinearOptions(**given) if method == DEFAULT else kernel.KernelOptions(**given)


def fit(
    texts: Sequence[str], labels: "Array", class_count: int, method: str, kb: "KnowledgeBase", options: Options
) -> Classifier:
    """`labels` are numbers below `class_count`."""
    if isinstance(options, LinearOptions):
        from fahras.classes.linear.fitting import fit_linear

        return fit_linear(texts, labels, class_count, kb, options)
    from fahras.classes.kernel.model import KernelClassifier
    from fahras.classes.published import Published

    return Published(KernelClassifier.fit(texts, labels, class_count, method, kb, options))


def load(folder: Path, method: str, facts: Mapping[str, Any]) -> Classifier:
    if method not in METHODS:
        raise FahrasError(f"{folder}: this Fahras does not have the model's method, {method}. Upgrade Fahras.")
    if method == DEFAULT:
        from fahras.classes.linear.classifier import LinearClassifier

        return LinearClassifier.load(folder, facts)
    from fahras.classes.kernel.model import KernelClassifier
    from fahras.classes.published import Published

    return Published(KernelClassifier.load(folder, facts))
