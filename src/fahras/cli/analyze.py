from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fahras.cli.bases import kb_option
from fahras.cli.documents import Answer, Documents, in_batches

if TYPE_CHECKING:
    from fahras.engine import Analysis


@click.command("analyze")
@in_batches
@kb_option
@click.option("--top", type=click.IntRange(min=1), default=10, show_default=True, help="Tags, and keyphrases, at most.")
def command(documents: Documents, kb: Path | None, top: int) -> None:
    """Give a text's tags, entities and keyphrases, from one reading of it.

    Example: fahras analyze --input articles.jsonl --format jsonl
    """
    documents.pipe(("result", "label", "kind", "score", "uri"), kb, "analyze", _answer, top=top)


def _answer(found: "Analysis") -> Answer:
    rows = chain(
        (("tag", tag.label, tag.kind, tag.score, tag.uri) for tag in found.tags),
        (("entity", e.concept or e.text, e.type, e.score, e.uri) for e in found.entities),
        (("keyphrase", phrase.text, None, phrase.score, None) for phrase in found.keyphrases),
    )
    return {"tags": found.tags, "entities": found.entities, "keyphrases": found.keyphrases}, rows
