"""The six published classifiers. Nothing slow is imported until KernelClassifier is asked for."""

from typing import TYPE_CHECKING

from fahras.classes.kernel.options import METHODS, KernelOptions

if TYPE_CHECKING:
    from fahras.classes.kernel.model import KernelClassifier

__all__ = ["METHODS", "KernelClassifier", "KernelOptions"]


def __getattr__(name: str) -> object:
    if name != "KernelClassifier":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from fahras.classes.kernel.model import KernelClassifier

    return KernelClassifier
