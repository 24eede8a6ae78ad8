from dataclasses import asdict
from pathlib import Path
from typing import Literal

import click

from fahras.cli.bases import kb_option, open_engine
from fahras.cli.documents import argument_text, format_option
from fahras.cli.streams import standard_output


@click.command("related")
@click.argument("concept", nargs=-1, required=True)
@kb_option
@click.option("--top", type=click.IntRange(min=1), default=10, show_default=True, help="Concepts, and terms, to show.")
@format_option
def command(concept: tuple[str, ...], kb: Path | None, top: int, format: Literal["table", "jsonl", "csv"]) -> None:
    """Show the concepts and terms that go with a concept, which may be given by any of its names.

    Example: fahras related "ريال مدريد"
    """
    from fahras.formats.documents import Document
    from fahras.formats.output import Output

    found = open_engine(kb).related(argument_text(concept), top)
    kinds = (("concept", found.concepts), ("term", found.terms))
    rows = [(near.label, kind, near.score, near.uri) for kind, neighbours in kinds for near in neighbours]
    with Output(format, ("label", "kind", "score", "uri")).to_stream(standard_output()) as output:
        output.write(Document(found.concept.title, ""), asdict(found), rows)
