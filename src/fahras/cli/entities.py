from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from fahras.cli.bases import kb_option
from fahras.cli.documents import Answer, Documents, in_batches

if TYPE_CHECKING:
    from fahras.entities.entity import Entity


@click.command("entities")
@in_batches
@kb_option
@click.option(
    "--method", type=click.Choice(["default", "ngram"]), default="default", help="ngram is the published one."
)
def command(documents: Documents, kb: Path | None, method: Literal["default", "ngram"]) -> None:
    """Find the people, places, bodies and concepts that a text names, in text order.

    Example: fahras entities "وصل إلى بغداد وأقام ببغداد"
    """
    columns = ("mention", "start", "end", "concept", "type", "score", "uri")
    documents.pipe(columns, kb, "entities", _answer, method=method)


def _answer(found: list["Entity"]) -> Answer:
    return {"entities": found}, ((e.text, e.start, e.end, e.concept, e.type, e.score, e.uri) for e in found)
