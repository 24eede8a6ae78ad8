from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fahras.cli.bases import engine_of, kb_option
from fahras.cli.options import workers_option
from fahras.cli.progress import progress
from fahras.cli.skipping import Skipping

if TYPE_CHECKING:
    from fahras.entities.linker import Link
    from fahras.knowledge.reading import Reading
    from fahras.tags.learned.train import Training

SMALL_ARCHIVE = 300_000
"""Bytes that take less time to learn from than workers take to start."""


@click.command("tags")
@click.argument("archive", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The model's folder.")
@click.option("--vocabulary", type=click.Path(path_type=Path), help="All the labels, as a table, Annif's TSV or SKOS.")
@kb_option
@click.option("--text-column", metavar="NAME", help="The text's column.  [default: the title and the text]")
@click.option("--tags-column", metavar="NAME", help="The column that holds the tags, or several: topics+places.")
@click.option("--no-new-labels", is_flag=True, help="Never suggest a phrase of the text that is not yet a label.")
@workers_option
def command(
    archive: Path,
    out: Path,
    vocabulary: Path | None,
    kb: Path | None,
    text_column: str | None,
    tags_column: str | None,
    no_new_labels: bool,
    workers: int | None,
) -> None:
    """Learn to tag as ARCHIVE does: JSONL, CSV or a workbook with text and tags, or a corpus in Annif's formats.

    Example: fahras train tags archive.jsonl --out newsroom
    """
    from fahras import parallel
    from fahras.formats.tagged import read_tagged
    from fahras.tags.learned.train import train_tags

    faults = Skipping()
    documents = read_tagged(archive, text_column, tags_column=tags_column, on_error=faults.skip)
    pairs = ((document.text, document.tags) for document in documents)
    small = archive.is_file() and archive.stat().st_size < SMALL_ARCHIVE
    with parallel.processes(workers or (1 if small else parallel.cores())) as mapper, progress() as meter:
        training = train_tags(
            pairs,
            out,
            partial(_read, kb),
            engine_of(kb).kb,
            vocabulary=vocabulary,
            new_labels=not no_new_labels,
            mapper=mapper,
            meter=meter,
        )
    for note in _notes(training):
        click.echo(note, err=True)
    sizes = f"documents: {training.documents:,}, labels: {training.labels:,}"
    click.echo(f"Trained {out} ({sizes}). To use it: fahras tag --model {out} TEXT", err=True)
    faults.check_skipped("used")


def _read(kb: Path | None, text: str) -> "tuple[Reading, list[Link]]":
    return engine_of(kb).read(text)


def _notes(training: "Training") -> Iterator[str]:
    from fahras.formats.records import listed

    counts = {
        "Documents left out for having no tags": training.untagged,
        "Documents left out for having no text": training.empty,
        "Repeated texts, merged with their first copy": training.repeated,
        "Tags merged with another spelling or name of the same label": training.merged_tags,
    }
    yield from (f"{what}: {count:,}." for what, count in counts.items() if count)
    if uris := training.unnamed_uris:
        yield (
            f"URIs with no label: {len(uris):,}, such as {uris[0]}. They stand for themselves, and cannot be matched "
            "in a text. Give their labels with --vocabulary or --kb."
        )
    if labels := training.unlisted:
        yield (
            f"Tags that the vocabulary lacks: {len(labels):,}, such as {listed(labels[:5])}. The model suggests them "
            "too. If they are misspelt or outdated, correct them or make them aliases, and train again."
        )
    if not training.fitted:
        yield "The archive is too small to fit a ranker, so the model has the shipped weights and its scores are rough."
    if training.new_labels:
        yield "This archive often makes new tags of phrases in its texts, so the model does too. See --no-new-labels."
