"""`fahras search`."""

import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fahras.cli.bases import kb_option
from fahras.cli.documents import Answer, Documents, over_documents, with_output
from fahras.cli.index import index_option, open_index, pairs

if TYPE_CHECKING:
    from fahras.index import Hit, Results

_COLUMNS = ("document", "score", "title", "snippet")
_FILTERS = {"--tag", "--where", "--since", "--until", "--count"}
_EXCLUSION = re.compile("-(?!-|$|[hifo]$|f(table|jsonl|csv)$)")


class _Search(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A query may start with a minus sign, or be left out when options alone choose the documents."""
        with_values = {name for p in self.params if isinstance(p, click.Option) and not p.is_flag for name in p.opts}
        # click takes whatever starts with "-" for an option, and a space in front of a query's word means nothing.
        args = [
            f" {word}" if _EXCLUSION.match(word) and before not in with_values else word
            for before, word in pairwise(["", *args])
        ]
        given = {word.partition("=")[0] for word in args}
        if given.isdisjoint({"--input", "-i"}) and ("--like" in given or (given & _FILTERS and sys.stdin.isatty())):
            args = ["", *args]
        return super().parse_args(ctx, args)


@click.command("search", cls=_Search)
@over_documents
@with_output
@index_option
@kb_option
@click.option("--top", type=click.IntRange(min=1), default=10, show_default=True, help="At most this many hits.")
@click.option("--offset", type=click.IntRange(min=0), default=0, help="Skip this many hits first.")
@click.option("--plain", is_flag=True, help="Read quotes and minus signs as text.")
@click.option("--like", metavar="ID", help="Documents like this one, instead of a query.")
@click.option("--tag", multiple=True, metavar="LABEL", help="Only documents with this tag. Repeat it to need more.")
@click.option("--where", multiple=True, metavar="KEY=VALUE", callback=pairs, help="Only documents with this metadata.")
@click.option("--since", metavar="DATE", help="Only documents from this year, month or day on, as 2024-03.")
@click.option("--until", metavar="DATE", help="Only documents up to the end of this year, month or day.")
@click.option("--count", multiple=True, metavar="NAME", help="Count hits by tags, date.year, date.month or a key.")
@click.option("--sort", type=click.Choice(["relevance", "date"]), default="relevance", show_default=True)
@click.option("--keyphrases/--no-keyphrases", default=True, help="Give keyphrases more weight.  [default: yes]")
@click.option("--concepts/--no-concepts", default=True, help="Find a concept by its other names.  [default: yes]")
def command(documents: Documents, folder: Path | None, kb: Path | None, top: int, **given: Any) -> None:
    """Search an index. "Quoted words" must occur in a row, and a -word must not occur.

    Example: fahras search '"ريال مدريد" زيدان -برشلونة' --since 2024
    """
    from fahras.index import Filter
    from fahras.index.searching import Options

    if given["like"] is not None and (documents.source or any(documents.text)):
        raise click.UsageError("Give a query or --like, not both.")
    index = open_index(folder, kb)
    where = Filter(given["tag"], given["where"], given["since"], given["until"])
    options = Options(offset=given["offset"], where=where, sort=given["sort"], total=True, count_by=given["count"])
    reading = {name: given[name] for name in ("plain", "keyphrases", "concepts")}

    def work(query: str) -> Answer:
        if given["like"] is None:
            results = index.search(query, top, **reading, **options)
        else:
            results = index.similar(given["like"], top, **options)
        if documents.format != "jsonl":
            for note in _notes(results, documents.source is None):
                click.echo(note, err=True)
        marked = documents.format == "table"
        return asdict(results), ((h.id, h.score, h.title, _marked(h) if marked else h.snippet) for h in results.hits)

    documents.answer(_COLUMNS, work)


def _notes(results: "Results", with_total: bool) -> Iterator[str]:
    from fahras.formats.terminal import harmless

    if with_total and results.total:
        yield f"{results.total:,} found."
    for name, counts in results.counts.items():
        yield harmless(f"{name}: " + ("، ".join(f"{value} ({count:,})" for value, count in counts.items()) or "none"))


def _marked(hit: "Hit") -> str:
    text = hit.snippet
    for start, end in reversed(hit.highlights):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text
