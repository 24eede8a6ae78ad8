from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from fahras.cli.bases import kb_option
from fahras.cli.eval.reporting import prints_report, short_names
from fahras.cli.progress import progress
from fahras.errors import FahrasError

if TYPE_CHECKING:
    from fahras.evaluate import Report
    from fahras.formats.trec_runs import Qrels
    from fahras.index import Hit, Index

_PATH = click.Path(path_type=Path)
_WITH, _WITHOUT = "with-keyphrases", "without-keyphrases"
_METHODS: dict[str, dict[str, Any]] = {
    _WITH: {},
    _WITHOUT: {"keyphrases": False},
    "initial": {"keyphrases": False, "concepts": False},
}


@click.command("search", context_settings={"show_default": True})
@click.argument("folder", required=False, type=_PATH)
@click.option("--split", metavar="NAME", help="Which file of FOLDER/qrels to use, if not test.")
@click.option("--corpus", type=_PATH, help="The documents: any file or folder that Fahras reads.")
@click.option("--index", type=_PATH, help="An index that has the documents already.")
@click.option("--queries", type=_PATH, help="TREC topics, or a table with the columns id and text.")
@click.option("--qrels", type=_PATH, help="Relevance judgements, in TREC's form or BEIR's.")
@kb_option
@click.option("--method", type=click.Choice(list(_METHODS)), multiple=True, help="By default, the first two.")
@click.option("--compare", type=_PATH, multiple=True, help="A TREC run file to score beside them.")
@click.option("--top", type=click.IntRange(1, 10_000), default=10, help="The k of nDCG, precision and recall.")
@click.option("--depth", type=click.IntRange(1, 10_000), default=100, help="Hits for each query.")
@click.option("--runs", type=click.Path(file_okay=False, path_type=Path), help="A folder for TREC run files.")
@click.option("--force", is_flag=True, help="Replace run files that exist.")
@prints_report
def command(folder: Path | None, kb: Path | None, top: int, depth: int, **options: Any) -> "Report":
    """Measure search, with and without keyphrases, on a FOLDER in BEIR's layout or on the files named.

    Example: fahras eval search arcd/ --plot recall-precision.png --runs runs/
    """
    from fahras.evaluate import Run, evaluate_search, judged_queries, run_queries
    from fahras.formats.trec_runs import read_qrels, read_queries, read_run, write_run

    if options["corpus"] and options["index"]:
        raise click.UsageError("Give --corpus or --index, not both.")
    depth, methods = max(depth, top), options["method"] or (_WITH, _WITHOUT)
    qrels = read_qrels(_file("qrels", folder, options))
    queries = judged_queries(read_queries(_file("queries", folder, options)), qrels)
    source = options["index"] or _file("corpus", folder, options)
    others = {f"run {name}": Run(read_run(path)) for name, path in short_names(options["compare"]).items()}
    run_files = _run_files(options["runs"], methods, options["force"])
    with _opened(source, bool(options["index"]), kb) as index, progress() as meter:
        absent = _absent(index, qrels, source)
        searchers = {name: partial(_hits, index, depth, name) for name in methods}
        runs = run_queries(queries, searchers, depth=depth, on_progress=meter("Searching", len(queries)))
        counts = {"documents": len(index), **({"relevant documents that it lacks": absent} if absent else {})}
    if {_WITH, _WITHOUT} <= runs.keys() and runs[_WITH].rankings == runs[_WITHOUT].rankings:
        click.echo("Keyphrases changed no score. If the index has none yet, run `fahras index enrich`.", err=True)
    for name, path in run_files.items():
        write_run(path, f"fahras-{name}", runs[name].rankings)
    report = evaluate_search(qrels, runs | others, top=top, depth=depth)
    return replace(report, counts={**counts, **report.counts})


def _file(part: str, folder: Path | None, options: dict[str, Any]) -> Path:
    from fahras.formats.beir import beir_file

    if options[part]:
        return Path(options[part])
    if folder is None:
        raise click.UsageError("Give a FOLDER in BEIR's layout, or --qrels, --queries and one of --corpus and --index.")
    return beir_file(folder, part, options["split"])


def _run_files(folder: Path | None, methods: tuple[str, ...], force: bool) -> dict[str, Path]:
    from fahras.formats.saving import check_new_file

    if folder is None:
        return {}
    folder.mkdir(parents=True, exist_ok=True)
    files = {name: folder / f"{name}.run" for name in methods}
    for path in files.values():
        check_new_file(path, force)
    return files


@contextmanager
def _opened(source: Path, is_index: bool, kb: Path | None) -> Iterator["Index"]:
    """The user's index, or a temporary one of the corpus, made as `fahras index add` would."""
    from fahras.formats.documents import read_documents
    from fahras.index import Index
    from fahras.index.intake import Intake
    from fahras.parallel import cores

    if is_index:
        with Index(source, kb, create=False) as index:
            yield index
        return
    documents = Intake(None, None, lambda where: None).documents(read_documents(source), by_place=True)
    with TemporaryDirectory(prefix="fahras-") as scratch, Index(Path(scratch, "index"), kb, workers=cores()) as index:
        with progress() as meter:
            added = index.add_many(documents, meter=meter)
        if added.replaced:
            click.echo(f"{source}: {added.replaced:,} documents replaced an earlier one with the same id.", err=True)
        yield index


def _absent(index: "Index", qrels: "Qrels", source: Path) -> int:
    relevant = {document for grades in qrels.values() for document, grade in grades.items() if grade > 0}
    absent = sum(document not in index for document in relevant)
    if absent == len(relevant):
        raise FahrasError(
            f"{source}: it has none of the relevant documents, such as {min(relevant)!r}. "
            "Check that its ids are those of the judgements."
        )
    return absent


def _hits(index: "Index", depth: int, method: str, query: str) -> list["Hit"]:
    return index.search(query, depth, plain=True, snippets=False, **_METHODS[method]).hits
