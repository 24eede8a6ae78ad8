"""Training a class model into a folder."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from fahras import storage
from fahras.arabic import ANALYZER_VERSION
from fahras.classes import methods
from fahras.classes.examples import Source, read_examples
from fahras.classes.model import FORMAT, KIND
from fahras.formats.rows import OnError
from fahras.knowledge.base import KnowledgeBase


@dataclass(frozen=True, slots=True)
class Training:
    method: str
    documents: int
    classes: dict[str, int]
    """How many examples each has."""
    unlabelled: int
    empty: int
    merged: dict[str, str]
    """Labels, each with the commoner spelling that it was taken for."""
    accuracy: float | None
    """On examples that were held out to calibrate the default method's scores, if they were enough."""


def train_classes(
    examples: Source,
    out: str | PathLike[str],
    kb: KnowledgeBase,
    *,
    method: str = methods.DEFAULT,
    text_column: str | None = None,
    label_column: str | None = None,
    on_error: OnError | None = None,
    **options: Any,
) -> Training:
    """`options` are the fields of `LinearOptions` or, for a published method, of `KernelOptions`.

    A record that cannot be read goes to `on_error` if that is given, and is raised if not.
    """
    settings = methods.options_for(method, options)
    storage.check_replaceable(Path(out), KIND)
    given = read_examples(examples, text_column, label_column, on_error)
    given.check_learnable()
    classifier = methods.fit(given.texts, given.labels, len(given.classes), method, kb, settings)
    with storage.writing(Path(out), KIND) as draft:
        facts: dict[str, Any] = classifier.save(draft)
        storage.write_manifest(
            draft,
            KIND,
            FORMAT,
            analyzer=ANALYZER_VERSION,
            method=method,
            labels=given.classes,
            examples=list(given.sizes.values()),
            classifier=facts,
        )
    return Training(
        method, len(given.texts), given.sizes, given.unlabelled, given.empty, given.merged, facts.get("accuracy")
    )
