from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fahras.cli.bases import engine_of, kb_option, open_engine
from fahras.cli.documents import Answer, Documents, argument_text, in_batches
from fahras.errors import FahrasError

if TYPE_CHECKING:
    from fahras.classes.kernel.description import Description

_COLUMNS = ("descriptor", "weight", "plain_weight", "count", "start", "end")
_TOP = 20
_FILE = click.Path(path_type=Path)


@click.command("descriptors")
@in_batches
@kb_option
@click.option("--top", type=click.IntRange(min=1), help=f"At most this many terms.  [default: {_TOP}; all in --graph]")
@click.option("--dictionary", "dictionaries", type=_FILE, multiple=True, help="Add your own relations and compounds.")
@click.option("--query", metavar="TEXT", help="Give instead this query's score against each graph, from 0 to 1.")
@click.option("--graph", type=_FILE, help="Save one text's graph in this .graphml or .json file.")
@click.option("--plot", type=_FILE, help="Draw one text's graph in this .png, .svg or .pdf file.")
def command(
    documents: Documents,
    kb: Path | None,
    top: int | None,
    dictionaries: tuple[Path, ...],
    query: str | None,
    graph: Path | None,
    plot: Path | None,
) -> None:
    """Rank a text's terms by their place in its semantic graph: each gains weight from its neighbours.

    Example: fahras descriptors "ارتفعت أسعار النفط، فزادت أرباح شركات النفط والغاز"
    """
    _check_files(documents, dictionaries, graph, plot, top or _TOP)
    engine = open_engine(kb)
    if query is not None:
        query = argument_text([query])
        if not engine.describe(query, dictionaries).descriptors:
            raise click.UsageError("--query has no terms: stop words, numbers and signs do not count.")
    columns = _COLUMNS if query is None else ("score",)
    if not graph and not plot:
        documents.answer_batches(columns, partial(_answers, kb, dictionaries, top or _TOP, query))
        return
    read = list(islice(documents, 2))
    if len(read) != 1:
        raise FahrasError(f"--graph and --plot take one text, but the input has {'several' if read else 'none'}.")
    description = engine.describe(read[0].text, dictionaries)
    answer = _answer(description, top or _TOP, query)
    if plot:
        from fahras.classes.kernel.drawing import draw_graph

        draw_graph(description.best(top or _TOP), plot)
    if graph:
        from fahras.classes.kernel.export import save_graph

        save_graph(description.best(top) if top else description, graph)
    documents.print(columns, [(read[0], answer)])


def _check_files(
    documents: Documents, dictionaries: tuple[Path, ...], graph: Path | None, plot: Path | None, top: int
) -> None:
    from fahras.formats.saving import check_new_file

    if graph:
        from fahras.classes.kernel.export import check_graph_name

        check_graph_name(graph)
    if plot:
        from fahras.classes.kernel.drawing import MOST_DRAWN
        from fahras.formats.pictures import check_plot

        check_plot(plot)
        if top > MOST_DRAWN:
            raise click.UsageError(f"--plot draws at most {MOST_DRAWN} terms. Lower --top.")
    for path in filter(None, (graph, plot)):
        check_new_file(path, documents.replacing, [*filter(None, [documents.source]), *dictionaries])


def _answers(
    kb: Path | None, dictionaries: tuple[Path, ...], top: int, query: str | None, texts: list[str]
) -> Iterator[Answer]:
    return (_answer(engine_of(kb).describe(text, dictionaries), top, query) for text in texts)


def _answer(description: "Description", top: int, query: str | None) -> Answer:
    if query is not None:
        score = description.score(query)
        return {"score": score}, [(score,)]
    best = description.best(top)
    rows = ((d.label, d.weight, d.plain_weight, len(d.spans), *d.spans[0]) for d in best.descriptors)
    return {"descriptors": best.descriptors, "edges": best.edges}, rows
