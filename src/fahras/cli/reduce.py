from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fahras.cli.bases import engine_of, kb_option, open_engine
from fahras.cli.documents import Answer, Documents, in_batches
from fahras.cli.options import Between
from fahras.reduction.options import DEFAULT_GROUPINGS, EVIDENCE, GROUPINGS, THRESHOLD, groupings

if TYPE_CHECKING:
    from fahras.reduction import Reduction
    from fahras.reduction.reading import Read

_COLUMNS = ("label", "kind", "weight", "members")


def _groupings(context: click.Context, option: click.Parameter, value: str) -> frozenset[str]:
    try:
        return groupings(value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("reduce", context_settings={"show_default": True})
@in_batches
@kb_option
@click.option(
    "--by",
    default=",".join(DEFAULT_GROUPINGS),
    callback=_groupings,
    metavar="LIST",
    help=f"What to group by, with commas: {', '.join(GROUPINGS)}.",
)
@click.option(
    "--synonyms", type=click.Path(path_type=Path), multiple=True, help="Add a table of synonyms, or a wordnet."
)
@click.option("--collection", is_flag=True, help="Reduce all the documents together, to one result.")
@click.option(
    "--threshold",
    type=Between(0, 1),
    default=THRESHOLD,
    help="How alike the contexts of two synonyms, or of two stems of one root, must be.",
)
@click.option(
    "--evidence",
    type=click.IntRange(min=0),
    default=EVIDENCE,
    help="In how many sentences each of the two must stand without the other.",
)
def command(documents: Documents, kb: Path | None, collection: bool, **options: Any) -> None:
    """Group the terms of a text that mean the same: by stem, root, synonym and entity.

    Example: fahras reduce "زار الأردن في يناير، وعاد إلى المملكة الأردنية الهاشمية في كانون الثاني"
    """
    if options["synonyms"] and "synonym" not in options["by"]:
        raise click.UsageError("--synonyms needs synonym or root-synonym in --by.")
    if isnan(options["threshold"]):
        raise click.BadParameter("It must be a number from 0 to 1.", param_hint="--threshold")
    open_engine(kb)
    noted = documents.format == "table" and not documents.destination
    if collection:
        _reduce_together(documents, kb, options, noted)
        return
    if noted:  # so that the notes come in order
        documents.processes = documents.processes or 1
    documents.answer_batches(_COLUMNS, partial(_reduce_each, kb, options, noted))


def _reduce_together(documents: Documents, kb: Path | None, options: dict[str, Any], noted: bool) -> None:
    from fahras.formats.documents import Document

    ids: list[str | int | None] = []

    def texts() -> Iterator[str]:
        for document in documents:
            ids.append(document.id)
            yield document.text

    documents.print(_COLUMNS, [(Document(None, ""), _answer(_reduced(kb, options, texts()), noted, documents=ids))])


def _reduce_each(kb: Path | None, options: dict[str, Any], noted: bool, texts: list[str]) -> Iterator[Answer]:
    return (_answer(_reduced(kb, options, [text]), noted) for text in texts)


def _reduced(kb: Path | None, options: dict[str, Any], texts: Iterable[str]) -> "Reduction":
    from fahras.reduction import reduce

    return reduce(map(_reader(kb, options["by"]), texts), **options)


@cache
def _reader(kb: Path | None, by: frozenset[str]) -> "Read":
    from fahras.reduction.reading import reader

    engine = engine_of(kb)
    return reader(by, engine.kb, engine.read_with_entities)


def _answer(reduction: "Reduction", noted: bool, **more: object) -> Answer:
    if noted and reduction.words:
        counts = f"{reduction.words:,} words in {len(reduction.groups):,} groups"
        click.echo(f"{counts}: a ratio of {reduction.ratio:.2f}", err=True)
    rows = ((g.label, g.kind, g.weight, list(dict.fromkeys(m.text for m in g.members))) for g in reduction.groups)
    return {"groups": reduction.groups, "ratio": reduction.ratio, "words": reduction.words, **more}, rows
