"""The options that `train classes` and `eval classes` share."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fahras.classes.methods import option_names
from fahras.cli.options import Between, together, workers_option

if TYPE_CHECKING:
    from fahras.classes.examples import Examples
    from fahras.classes.train import Training

_MERGERS_SHOWN = 10
_file = click.Path(path_type=Path)
_count = click.IntRange(min=1)

column_options = together(
    click.option("--text-column", metavar="NAME", help="The column or field that holds the text."),
    click.option("--label-column", metavar="NAME", help="The column or field that holds the label."),
)
method_options = together(
    click.option(
        "--balanced", is_flag=True, default=None, help="Take every class to be equally likely (default method)."
    ),
    click.option("--neighbours", type=_count, help="How many training texts vote (published methods)."),
    click.option("--min-documents", type=_count, help="Cut terms that fewer texts have (published methods)."),
    click.option("--pca", "components", type=_count, help="Keep this many principal components (published methods)."),
    click.option("--percentile", type=Between(0, 100), help="The share of edges that pass weight (-rbf)."),
    click.option("--dictionary", "dictionaries", type=_file, multiple=True, help="Your semantic dictionary (-rbf)."),
    click.option("--no-grow", "grow", flag_value=False, default=None, help="Grow no dictionary for a class (-rbf)."),
    click.option("--grow-from", "unlabelled", type=_file, help="Unlabelled texts that feed the dictionaries (-rbf)."),
    click.option("--confidence", type=Between(0, 1), help="The score from which such a text counts (-rbf)."),
    workers_option,
)


def options_by_method(
    methods: Sequence[str], options: Mapping[str, Any], text_column: str | None
) -> dict[str, dict[str, Any]]:
    """Each method with those of `method_options` that were given and that it has."""
    from fahras import parallel
    from fahras.formats.documents import read_documents

    given = {name: value for name, value in options.items() if value not in (None, ())}
    for parameter in click.get_current_context().command.params:
        if parameter.name in given and not any(parameter.name in option_names(method) for method in methods):
            raise click.UsageError(f"{parameter.opts[0]} does not apply to --method {' or '.join(methods)}.")
    if "unlabelled" in given:
        given["unlabelled"] = [document.text for document in read_documents(given["unlabelled"], text_column)]
    given.setdefault("workers", parallel.cores())
    return {method: {name: given[name] for name in given.keys() & option_names(method)} for method in methods}


def notes(read: "Examples | Training") -> Iterator[str]:
    """What was left out of a file, or merged."""
    if read.unlabelled:
        yield f"Left out for having no label: {read.unlabelled:,}."
    if read.empty:
        yield f"Left out for having no text: {read.empty:,}."
    for label, chosen in list(read.merged.items())[:_MERGERS_SHOWN]:
        yield f"The label {label!r} was taken for {chosen!r}."
    if len(read.merged) > _MERGERS_SHOWN:
        yield f"Other labels that were taken for a commoner spelling: {len(read.merged) - _MERGERS_SHOWN:,}."
