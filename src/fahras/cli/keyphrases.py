from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fahras.cli.bases import engine_of, kb_option, open_engine
from fahras.cli.documents import Answer, Documents, in_batches

if TYPE_CHECKING:
    from fahras.index import Index
    from fahras.keyphrases import Keyphrase


@click.command("keyphrases")
@in_batches
@kb_option
@click.option("--top", type=click.IntRange(min=1), default=12, show_default=True, help="At most this many phrases.")
@click.option("--method", type=click.Choice(["default", "bayes"]), help="bayes is the published one.")
@click.option("--model", type=click.Path(path_type=Path), help="A folder that `fahras train keyphrases` made.")
@click.option("--index", type=click.Path(path_type=Path), help="Judge how rare a word is by this index's documents.")
def command(documents: Documents, kb: Path | None, index: Path | None, **options: Any) -> None:
    """Find the phrases that sum a text up, best first, each with every place where it or a variant occurs.

    Example: fahras keyphrases --input article.txt
    """
    open_engine(kb)
    documents.answer_batches(("keyphrase", "score", "count", "start", "end"), partial(_work, kb, index, options))


def _work(kb: Path | None, index: Path | None, options: dict[str, Any], texts: list[str]) -> Iterator[Answer]:
    statistics = _index(index, kb).statistics() if index else None
    return map(_answer, engine_of(kb).pipe(texts, task="keyphrases", statistics=statistics, **options))


@cache
def _index(folder: Path, kb: Path | None) -> "Index":
    from fahras.index import Index

    return Index(folder, kb, create=False)


def _answer(phrases: list["Keyphrase"]) -> Answer:
    return {"keyphrases": phrases}, ((p.text, p.score, len(p.spans), *p.spans[0]) for p in phrases)
