import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fahras.cli.bases import kb_option
from fahras.cli.documents import argument_text
from fahras.cli.options import workers_option
from fahras.cli.progress import progress
from fahras.errors import FahrasError

if TYPE_CHECKING:
    from fahras.knowledge.base import KnowledgeBase
    from fahras.parallel import Mapper, Meter

SMALL_SOURCES = 300_000
"""Bytes that take less time to build than workers take to start."""
WORTH_PREPARING, WORDS_TO_A_CONCEPT = 5_000, 8
"""A build prepares a base of so many concepts, and only so far, that this stays a small part of its time."""


@click.group("kb")
def command() -> None:
    """Build, inspect and choose knowledge bases.

    Example: fahras kb info
    """


@command.command()
@click.argument("sources", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out", type=click.Path(path_type=Path), help="The base's folder. Without it, the base becomes your default."
)
@click.option("--over", type=click.Path(path_type=Path), help='Layer vocabularies over this base, or over "starter".')
@click.option("--max-articles", type=click.IntRange(min=1), help="Keep only so many of the best-linked articles.")
@click.option(
    "--dimensions", type=click.IntRange(1, 4000), default=1000, show_default=True, help="Of the latent space, at most."
)
@workers_option
@click.option("--spark", metavar="MASTER", help="Run on this Spark cluster, whose workers must see --out.")
@click.option("--mirror", metavar="URL", help="Download from this host instead of Wikimedia's.")
def build(
    sources: tuple[Path, ...],
    out: Path | None,
    over: Path | None,
    max_articles: int | None,
    dimensions: int,
    workers: int | None,
    spark: str | None,
    mirror: str | None,
) -> None:
    """Build a base. An interrupted build resumes when you run it again.

    A source is a MediaWiki XML dump, with its SQL tables and page views if you have them; a JSONL file of articles;
    a vocabulary (CSV, Annif's TSV, SKOS); or a wiki's name, such as arwiki, whose newest dump is then downloaded.
    Wikimedia asks who downloads: put your e-mail address in FAHRAS_CONTACT.

    \b
    Example: fahras kb build arwiki
    Example: fahras kb build topics.csv --over starter --out ours
    """
    from fahras import storage
    from fahras.knowledge import default
    from fahras.knowledge.additions import build_layer
    from fahras.knowledge.base import KIND
    from fahras.knowledge.build import build
    from fahras.knowledge.build.job import Settings

    if over and (max_articles or spark or mirror or dimensions != Settings.dimensions):
        raise click.UsageError("A layer takes its size and its latent space from the base under it: give only --out.")
    folder = out or default.implied_folder(sources, _is_wiki(sources[0]))
    storage.check_replaceable(folder, KIND)
    if over:
        build_layer(sources, over, folder)
    else:
        with progress() as meter:
            files = [file for source in sources for file in _files_of(source, mirror, meter)]
            with _mapper(files, workers, spark) as mapper:
                build(files, folder, Settings(dimensions, max_articles), mapper, meter)
    if out is None:
        default.use(folder)
    base = default.open_base(folder)
    held = f"{base.facts['concepts']:,} concepts, {base.facts['categories']:,} categories"
    if over:
        own = set(base.own_concepts.tolist())
        merged = sum(concept < base.first_own for concept in own)
        held = f"{len(own):,} concepts of your own, {merged:,} of them joined to articles, over {held}"
    how = "It is now your default." if out is None else f"To make it your default: fahras kb use {out}"
    click.echo(f"Built {folder}: {held}. {how}", err=True)
    if not over and len(base) >= WORTH_PREPARING:
        try:
            _prepare(base, workers, WORDS_TO_A_CONCEPT * len(base))
        except FahrasError as error:
            click.echo(f"{error} The base works, but is slower until you run: fahras kb prepare {folder}", err=True)


def _is_wiki(source: Path) -> bool:
    from fahras.knowledge.download import is_wiki_name

    return not source.is_file() and is_wiki_name(str(source))


def _files_of(source: Path, mirror: str | None, meter: "Meter") -> list[Path]:
    from fahras import storage
    from fahras.knowledge.download import WIKIMEDIA, download

    if not _is_wiki(source):
        return [source]
    return download(str(source), storage.cache_folder() / "dumps" / source, mirror or WIKIMEDIA, meter)


def _mapper(files: list[Path], workers: int | None, spark: str | None) -> AbstractContextManager["Mapper"]:
    from fahras import parallel

    if spark:
        from fahras.spark import executors

        return executors(spark)
    small = sum(file.stat().st_size for file in files if file.is_file()) < SMALL_SOURCES
    return parallel.processes(workers or (1 if small else parallel.cores()))


@command.command()
@click.argument("title")
@click.option("--alias", "aliases", multiple=True, help="Another name. Repeat it for more.")
@click.option("--type", type=click.Choice(["person", "place", "organization", "work", "event", "concept"]))
@click.option("--description", default="", help="A sentence or two, rich in related words.")
@click.option("--category", "categories", multiple=True, help="Repeat it for more.")
@click.option("--uri", default="", help="Your own identifier.")
@kb_option
def add(title: str, kb: Path | None, **details: Any) -> None:
    """Add a concept to a base, or aliases to one of its concepts, without building it again.

    Example: fahras kb add "محمد صلاح" --alias "أبو مكة"
    """
    from fahras.engine import Fahras

    given = [title, details["description"], details["uri"], *details["aliases"], *details["categories"]]
    if any(argument_text([text]) != text for text in given):
        raise click.UsageError("An argument is not UTF-8. Check your terminal's encoding.")
    engine = Fahras(kb)
    before = engine.kb
    concept = engine.add_concept(title, **details)
    known = (found := before.find(concept.title)) is not None and before.titles[found] == concept.title
    click.echo(f"{'Updated' if known else 'Added'} {concept.title} ({concept.type}): {concept.uri}", err=True)


@command.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@kb_option
@click.option("--topics", type=click.IntRange(min=0), default=10, show_default=True, help="Latent concepts to show.")
@click.option("--format", "-f", type=click.Choice(["table", "jsonl"]), default="table", show_default=True)
def info(folder: Path | None, kb: Path | None, topics: int, format: str) -> None:
    """Show what a base holds, and its leading latent concepts with their top terms and articles.

    Example: fahras kb info --topics 5
    """
    import orjson

    from fahras.knowledge.default import open_base
    from fahras.knowledge.summary import leading_topics, summary
    from fahras.preparation import prepared_count

    base = open_base(folder or kb)
    facts, leading = summary(base) | {"prepared_words": prepared_count(base)}, leading_topics(base, topics)
    if format == "jsonl":
        click.echo(orjson.dumps(facts | {"topics": leading}))
        return
    for name, value in facts.items():
        click.echo(f"{name.replace('_', ' '):<18} " + (f"{value:,}" if isinstance(value, int) else str(value)))
    for number, topic in enumerate(leading, 1):
        click.echo(f"\nLatent concept {number} (singular value {topic.singular_value})")
        click.echo(f"  terms     {'، '.join(topic.terms)}\n  articles  {'، '.join(topic.articles)}")


@command.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@kb_option
@workers_option
def prepare(folder: Path | None, kb: Path | None, workers: int | None) -> None:
    """Work out the commonest words for a base, so that new texts are read faster. No result changes.

    Building a large base does this. Do it again after you add concepts or upgrade Fahras.

    Example: fahras kb prepare
    """
    from fahras.knowledge.default import open_base

    _prepare(base := open_base(folder or kb), workers)
    click.echo(f"{base.folder} is prepared.", err=True)


def _prepare(base: "KnowledgeBase", workers: int | None, most: int = sys.maxsize) -> None:
    from fahras import parallel, preparation

    with progress() as meter, parallel.processes(workers or parallel.cores()) as mapper:
        preparation.prepare(base, min(most, preparation.WORDS), mapper, meter)


@command.command()
@click.argument("folder", type=click.Path(path_type=Path))
def use(folder: Path) -> None:
    """Make a base your default. "starter" goes back to the one in the package.

    Example: fahras kb use wiki
    """
    from fahras.knowledge import default

    default.use(folder)
    click.echo(f"Your default base is now {folder}.", err=True)
