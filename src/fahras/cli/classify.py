from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fahras.cli.documents import Answer, Documents, in_batches
from fahras.cli.options import Between

if TYPE_CHECKING:
    from fahras.classes.model import ClassModel


@click.command("classify")
@in_batches
@click.option("--model", required=True, type=click.Path(path_type=Path), help="A folder from `fahras train classes`.")
@click.option("--top", type=click.IntRange(min=1), help="Show this many classes.  [default: 1; in JSON, all]")
@click.option("--threshold", type=Between(0, 1), default=0, help="Give no label that scores less than this.")
@click.option("--kb", type=click.Path(), help="Has no effect: a model holds what it took from its base.")
def command(documents: Documents, model: Path, top: int | None, threshold: float, kb: str | None) -> None:
    """Give a text's class, with its score and the words that decided.

    Example: fahras classify --model sections "ارتفعت أسعار النفط في الأسواق الآسيوية"
    """
    _model(model)
    documents.answer_batches(("label", "score", "terms"), partial(_answers, model, top, threshold))


@cache
def _model(folder: Path) -> "ClassModel":
    """One for each process."""
    from fahras.classes.model import ClassModel

    return ClassModel(folder)


def _answers(model: Path, top: int | None, threshold: float, texts: list[str]) -> Iterator[Answer]:
    for found in _model(model).classify(texts):
        shown = [(label, score) for label, score in islice(found.scores.items(), top or 1) if score >= threshold]
        words = "، ".join(term.text for term in found.terms)
        rows = [(label, score, "" if place else words) for place, (label, score) in enumerate(shown)]
        scores = dict(islice(found.scores.items(), top))
        yield {"label": found.label if shown else None, "scores": scores, "terms": found.terms}, rows
