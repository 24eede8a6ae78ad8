"""`fahras index`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

import click

from fahras.cli.bases import kb_option
from fahras.cli.documents import Documents, over_documents
from fahras.cli.options import workers_option
from fahras.cli.progress import progress
from fahras.errors import FahrasError

if TYPE_CHECKING:
    from fahras.index import Added, Document, Index

index_option = click.option(
    "--index", "folder", type=click.Path(path_type=Path), help="The index's folder, instead of your default index."
)


def open_index(
    folder: Path | None, kb: Path | None = None, workers: int | None = None, create: bool = False
) -> "Index":
    """Closed when the command ends."""
    from fahras.index import Index
    from fahras.parallel import cores

    return click.get_current_context().with_resource(Index(folder, kb, workers=workers or cores(), create=create))


def pairs(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, list[str]]:
    """The values of each key, from an option that repeats KEY=VALUE."""
    found: dict[str, list[str]] = {}
    for pair in given:
        key, equals, value = pair.partition("=")
        if not (key and equals):
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE.")
        found.setdefault(key, []).append(value)
    return found


@click.group("index")
def command() -> None:
    """Keep documents in an index, for `fahras search`.

    Example: fahras index add --input news.csv
    """


@command.command()
@over_documents
@index_option
@kb_option
@click.option("--id", "name", help="The id of a single document. An id that exists is replaced.")
@click.option("--title", help="The title of a single document.")
@click.option("--date", metavar="YYYY-MM-DD", help="The date of every document that has none.")
@click.option("--meta", multiple=True, metavar="KEY=VALUE", callback=pairs, help="Metadata for every document.")
@click.option("--date-column", metavar="NAME", help="The column or field that holds the date.")
@click.option("--date-format", metavar="FORMAT", help="How dates without the year first are written, as %d/%m/%Y.")
@click.option("--initial-only", is_flag=True, help="Leave keyphrases, tags and concepts to `fahras index enrich`.")
@workers_option
def add(documents: Documents, folder: Path | None, kb: Path | None, workers: int | None, **options: Any) -> None:
    """Add or replace documents. Columns other than the id, text, title, date, tags and keyphrases are metadata.

    Example: fahras index add --input news.csv
    """
    from fahras.index.intake import Intake
    from fahras.parallel import unmetered

    undated: list[str] = []
    intake = Intake(options["date_column"], options["date_format"], lambda where: undated.append(where * (not undated)))
    read = intake.documents(documents)
    with progress() as meter:
        ahead = list(islice(read, 2))  # so that a wrong path makes no index
        if len(ahead) > 1 and (options["name"] or options["title"]):
            raise click.UsageError(
                "--id and --title are for one document. For more, use --id-column and a title column."
            )
        index = open_index(folder, kb, workers, create=True)
        changed = _with_options(chain(ahead, read), options)
        if single := len(ahead) == 1:
            changed = iter(ahead := list(changed))
        added = index.add_many(changed, enrich=not options["initial_only"], meter=unmetered if single else meter)
        if single:
            _print_object(documents.format, {"id": ahead[0].id})
    _report(added, index)
    if undated:
        click.echo(
            f"{len(undated):,} dates could not be read, such as {undated[0]}, and are only metadata. "
            "To filter by them, add the documents again with --date-format, such as %d/%m/%Y.",
            err=True,
        )
    documents.check_skipped("added")


@command.command()
@click.argument("ids", nargs=-1, required=True)
@index_option
def remove(ids: tuple[str, ...], folder: Path | None) -> None:
    """Remove documents by id.

    Example: fahras index remove a17
    """
    open_index(folder).remove(*ids)
    click.echo(f"Removed {len(set(ids)):,}.", err=True)


@command.command()
@click.argument("name", metavar="ID")
@index_option
@click.option("--accept", "accepted_phrases", multiple=True, metavar="PHRASE", help="Give this phrase most weight.")
@click.option("--reject", "rejected_phrases", multiple=True, metavar="PHRASE", help="Give this phrase no extra weight.")
@click.option("--accept-tag", "accepted_tags", multiple=True, metavar="LABEL", help="Give the document this tag.")
@click.option("--reject-tag", "rejected_tags", multiple=True, metavar="LABEL", help="Take this tag off the document.")
@click.option(
    "--sense",
    "senses",
    multiple=True,
    metavar="MENTION=TITLE",
    callback=pairs,
    help="These words name this concept or, without a TITLE, nothing.",
)
def choose(name: str, folder: Path | None, **given: Any) -> None:
    """Accept or reject a document's phrases and tags, or pick a mention's sense. Each option can be repeated.

    Example: fahras index choose a17 --accept-tag اقتصاد --sense عمان=عمّان
    """
    from fahras.index import Choices

    if not any(given.values()):
        raise click.UsageError("Give --accept, --reject, --accept-tag, --reject-tag or --sense.")
    given["senses"] = {mention: titles[-1] for mention, titles in given["senses"].items()}
    index = open_index(folder)
    document = index.get(name)
    index.choose(name, (document.choices or Choices()).updated(Choices(**given)), revision=document.revision)


@command.command()
@click.argument("name", metavar="ID")
@index_option
@click.option("--top", type=click.IntRange(min=1), default=20, show_default=True, help="Terms in each table.")
@click.option("--by", type=click.Choice(["lemma", "root"]), default="lemma", show_default=True, help="What a term is.")
@click.option("--format", "-f", type=click.Choice(["table", "jsonl"]), default="table", show_default=True)
def show(name: str, folder: Path | None, top: int, by: Literal["lemma", "root"], format: str) -> None:
    """Show a document's initial and final index.

    Example: fahras index show a17
    """
    from fahras.formats.terminal import harmless, table_lines

    index = open_index(folder)
    document, terms = index.get(name), index.terms(name, by)
    facts = {"id": document.id, "title": document.title, "date": document.date, "revision": document.revision}
    labels = {"keyphrases": document.keyphrases, "tags": document.tags, "concepts": document.concepts}
    if format == "jsonl":
        _print_object(format, asdict(document) | labels | asdict(terms))
        return
    for key, value in (*facts.items(), *document.metadata.items(), *((k, "، ".join(v)) for k, v in labels.items())):
        if value not in (None, ""):
            click.echo(harmless(f"{key}: {value}"))
    tables: dict[str, list[tuple[object, ...]]] = {
        "Initial index": [(t.term, t.weight, t.count) for t in terms.initial[:top]],
        "Final index": [(t.term, t.weight, t.count, t.raised_by) for t in terms.final[:top]],
    }
    for heading, rows in tables.items():
        columns = ("term", "weight", "count", "raised by")
        click.echo("\n".join(["", heading, *(table_lines(columns[: len(rows[0])], rows) if rows else ["(no terms)"])]))


@command.command("list")
@index_option
@click.option("--top", type=click.IntRange(1, 10**9), default=20, show_default=True, help="At most this many.")
@click.option("--offset", type=click.IntRange(0, 10**12), default=0, help="Skip this many first.")
def list_documents(folder: Path | None, top: int, offset: int) -> None:
    """List the most recently changed documents.

    Example: fahras index list --top 5
    """
    from fahras.formats.terminal import table_lines

    index = open_index(folder)
    if rows := [(d.id, d.revision, d.date, d.title or d.text[:60]) for d in index.latest(top, offset)]:
        click.echo("\n".join(table_lines(("id", "revision", "date", "title"), rows)))
    click.echo(f"{index.folder} holds {len(index):,}.", err=True)


@command.command()
@click.argument("name", metavar="[ID]", required=False)
@index_option
@click.option("--out", type=click.Path(path_type=Path), help="A new file, instead of standard output.")
@click.option("--training", is_flag=True, help="Only accepted tags and phrases, for `fahras train tags|keyphrases`.")
def export(name: str | None, folder: Path | None, out: Path | None, training: bool) -> None:
    """Write every document as JSON Lines, or one document with its index as JSON.

    Example: fahras index export --out archive.jsonl
    """
    from fahras.formats.saving import check_new_file, saving_bytes

    if training and name is not None:
        raise click.UsageError("--training exports the whole index. Leave out the ID.")
    index = open_index(folder)

    def write(stream: BinaryIO) -> None:
        if not training:
            index.export(stream, name)
        elif not index.export_training(stream):
            raise FahrasError(f"{index.folder}: no tag or phrase has been accepted yet. See `fahras index choose`.")

    if out is None:
        write(sys.stdout.buffer)
        return
    if out.exists():
        raise FahrasError(f"{out}: it exists, so it is left alone. Name a new file.")
    check_new_file(out)
    with saving_bytes(out) as draft:
        write(draft)


@command.command("import")
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@index_option
@workers_option
def import_file(path: Path, folder: Path | None, workers: int | None) -> None:
    """Add what `export` wrote, with its choices and suggestions.

    Example: fahras index import archive.jsonl
    """
    index = open_index(folder, None, workers, create=True)
    with progress() as meter:
        added = index.import_file(path, meter=meter)
    _report(added, index)


@command.command()
@index_option
@kb_option
@click.option("--again", is_flag=True, help="Also the documents that have them, as after a change of base.")
@workers_option
def enrich(folder: Path | None, kb: Path | None, again: bool, workers: int | None) -> None:
    """Find the keyphrases, tags and concepts of documents that have only an initial index.

    Example: fahras index enrich --again
    """
    index = open_index(folder, kb, workers)
    with progress() as meter:
        count = index.enrich(again=again, meter=meter)
    click.echo(f"Enriched {count:,}.", err=True)


@command.command()
@index_option
@workers_option
def rebuild(folder: Path | None, workers: int | None) -> None:
    """Make the searchable index again from the stored documents.

    Example: fahras index rebuild
    """
    index = open_index(folder, None, workers)
    index.rebuild()
    click.echo(f"Rebuilt the index of {len(index):,}.", err=True)


def _with_options(documents: Iterator["Document"], options: dict[str, Any]) -> Iterator["Document"]:
    meta = {key: values if len(values) > 1 else values[0] for key, values in options["meta"].items()}
    name, title, date = options["name"], options["title"], options["date"]
    if not (name or title or date or meta):
        return documents
    return (
        replace(d, id=name or d.id, title=title or d.title, date=d.date or date, metadata={**d.metadata, **meta})
        for d in documents
    )


def _print_object(format: str, fields: dict[str, Any]) -> None:
    import orjson

    click.echo(orjson.dumps(fields) if format == "jsonl" else fields["id"])


def _report(added: "Added", index: "Index") -> None:
    click.echo(f"Added {added.new:,} and replaced {added.replaced:,}. {index.folder} holds {len(index):,}.", err=True)
