from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import click

from fahras.cli.bases import kb_option
from fahras.cli.skipping import Skipping
from fahras.errors import FahrasError


@click.command("keyphrases")
@click.argument("corpus", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The model's folder.")
@click.option(
    "--method", type=click.Choice(["default", "bayes"]), default="default", help="bayes is the published one."
)
@kb_option
@click.option("--text-column", metavar="NAME", help="The column or field that holds the text.")
@click.option("--keyphrases-column", metavar="NAME", help="The column or field that holds the keyphrases.")
def command(
    corpus: Path,
    out: Path,
    method: Literal["default", "bayes"],
    kb: Path | None,
    text_column: str | None,
    keyphrases_column: str | None,
) -> None:
    """Learn to choose keyphrases as CORPUS does: JSONL, CSV, a workbook or TREC, with text and keyphrases.

    Example: fahras train keyphrases articles.jsonl --out phrases
    """
    from fahras.corpus.files import read_corpus
    from fahras.keyphrases.training import train_keyphrases
    from fahras.knowledge.default import open_base

    faults = Skipping()

    def examples() -> Iterator[tuple[str, Sequence[str]]]:
        any_phrases = False
        for document in read_corpus(
            corpus, text_column=text_column, keyphrases_column=keyphrases_column, on_error=faults.skip
        ):
            any_phrases = any_phrases or bool(document.keyphrases)
            yield document.text, document.keyphrases
        if not any_phrases:
            raise FahrasError(f"{corpus}: no document has keyphrases. Name their column with --keyphrases-column.")

    training = train_keyphrases(examples(), out, open_base(kb), method)
    click.echo(
        f"Documents used: {training.used:,} of {training.documents:,}. "
        f"Keyphrases that the method finds in their texts: {training.reachable:,} of {training.keyphrases:,}.\n"
        f"Trained {out}. To use it: fahras keyphrases --model {out} TEXT",
        err=True,
    )
    faults.check_skipped("used")
