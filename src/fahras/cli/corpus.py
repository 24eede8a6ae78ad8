"""The `fahras corpus` commands."""

from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import Any, Literal

import click

from fahras.cli.options import Command
from fahras.cli.skipping import Skipping

_PATH = click.Path(path_type=Path)
_end_tags_option = click.option("--end-tags", is_flag=True, help="In a .trec file, write <ENDTEXT> for </TEXT>.")
_force_option = click.option("--force", is_flag=True, help="Replace a file that exists.")


def _reads_documents(work: Command) -> Command:
    """Gather the options of `read_corpus` into the first argument. Bad records are reported and skipped."""

    @click.option("--text-column", metavar="NAME", help="The column or field that holds the text.")
    @click.option("--id-column", metavar="NAME", help="The column or field that identifies a document.")
    @click.option("--keyphrases-column", metavar="NAME", help="The column or field that holds the keyphrases.")
    @click.option("--lines", is_flag=True, help="Each line of plain text is a document.")
    @wraps(work)
    def gathered(**options: Any) -> None:
        faults = Skipping()
        reading = {name: options.pop(name) for name in ("text_column", "id_column", "keyphrases_column", "lines")}
        work({"on_error": faults.skip, **reading}, **options)
        faults.check_skipped()

    return gathered


def _test_size(context: click.Context, option: click.Parameter, value: str) -> Fraction:
    try:
        size = Fraction("" if "e" in value.lower() else value.removesuffix("%")) / (100 if "%" in value else 1)
    except (ValueError, ZeroDivisionError):
        size = Fraction(0)
    if not 0 < size < 1 and not (size and value.isdecimal()):
        raise click.BadParameter("Give a share such as 0.2, 20% or 1/3, or a number of documents.")
    return size


@click.group("corpus")
def command() -> None:
    """Build, split and describe a corpus.

    Example: fahras corpus build saved-pages/ --out news.jsonl
    """


@command.command()
@click.argument("sources", nargs=-1, required=True, type=_PATH)
@click.option("--out", "-o", type=_PATH, required=True, help="A .jsonl or .trec file, which may be compressed.")
@click.option("--min-words", type=click.IntRange(min=0), default=1, help="Leave out shorter texts.")
@click.option("--require-keyphrases", is_flag=True, help="Leave out documents that have none.")
@click.option("--keep-duplicates", is_flag=True, help="Keep a document whose text an earlier one has.")
@click.option("--id-prefix", metavar="NAME", help="Give the documents the ids NAME-1, NAME-2 and so on.")
@_end_tags_option
@_force_option
@_reads_documents
def build(reading: dict[str, Any], sources: tuple[Path, ...], out: Path, **options: Any) -> None:
    """Gather SOURCES into one file, or convert one.

    SOURCES are files and folders: saved web pages, DOCX, text, tables and TREC files. Nothing is downloaded.

    Example: fahras corpus build saved-pages/ --require-keyphrases --out news.trec
    """
    from fahras.corpus import build_corpus

    counts = build_corpus(*sources, out=out, **options, **reading)
    click.echo(f"Wrote {_documents(counts.written)} to {out}, {counts.with_keyphrases:,} with keyphrases.", err=True)
    if counts.left_out():
        click.echo(f"Left out: {counts.left_out()}.", err=True)
    if counts.renamed:
        click.echo(f"Repeated ids, which now end in ~2, ~3 and so on: {counts.renamed:,}.", err=True)


@command.command(context_settings={"show_default": True})
@click.argument("source", type=_PATH)
@click.option("--train", type=_PATH, required=True, help="The .jsonl or .trec file for the training documents.")
@click.option("--test", type=_PATH, required=True, help="The same for the test documents.")
@click.option("--test-size", default="1/3", callback=_test_size, metavar="SIZE", help="A share, or a number.")
@click.option("--seed", type=int, default=0, help="The same seed always gives the same split.")
@click.option("--by", metavar="NAME", help="Split each value of this column in the same proportion.")
@_end_tags_option
@_force_option
@_reads_documents
def split(reading: dict[str, Any], source: Path, train: Path, test: Path, **options: Any) -> None:
    """Split SOURCE at random into training and test documents.

    Example: fahras corpus split news.jsonl --train train.jsonl --test test.jsonl --test-size 0.2
    """
    from fahras.corpus import split_corpus

    trained, tested = split_corpus(source, train=train, test=test, **options, **reading)
    click.echo(f"Wrote {_documents(trained)} to {train} and {tested:,} to {test}.", err=True)


@command.command(context_settings={"show_default": True})
@click.argument("sources", nargs=-1, required=True, type=_PATH)
@click.option("--by", type=click.Choice(["word", "lemma", "root"]), default="word", help="What to count.")
@click.option("--top", type=click.IntRange(min=0), default=10, help="How many of the commonest to list.")
@click.option("--format", "-f", type=click.Choice(["table", "json"]), default="table")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw a Zipf plot: PNG, SVG or PDF.")
@_reads_documents
def stats(
    reading: dict[str, Any],
    sources: tuple[Path, ...],
    by: Literal["word", "lemma", "root"],
    top: int,
    format: str,
    plot: Path | None,
) -> None:
    """Count the documents, words and keyphrases of SOURCES.

    Example: fahras corpus stats news.jsonl --plot zipf.png
    """
    from fahras.corpus import describe_corpus, plot_zipf, read_corpus
    from fahras.formats.pictures import check_plot

    if plot:
        check_plot(plot)
    statistics = describe_corpus(read_corpus(*sources, **reading), by)
    click.echo(statistics.to_json(top) if format == "json" else statistics.to_table(top))
    if plot:
        plot_zipf(statistics, plot)


def _documents(count: int) -> str:
    return f"{count:,} document{'s' * (count != 1)}"
