"""The options and the output that every measuring command shares."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from fahras.evaluate import Report

text_option = click.option("--text-column", metavar="NAME", help="The column or field that holds the text.")
domain_option = click.option("--domain-column", metavar="NAME", help='What to group texts by, if not "domain".')
format_option = click.option(
    "--format",
    "-f",
    type=click.Choice(["table", "json", "csv", "markdown", "latex"]),
    default="table",
    show_default=True,
)


def print_report(report: "Report", format: str) -> None:
    forms = {"json": report.to_json, "csv": report.to_csv, "markdown": report.to_markdown, "latex": report.to_latex}
    click.echo(forms[format]() if format in forms else str(report))


def short_names(paths: Sequence[Path]) -> dict[str, Path]:
    """Each path by its last part, or whole if two have the same."""
    names = [path.name for path in paths]
    shown = (path.name if names.count(path.name) == 1 else str(path) for path in paths)
    return {name.encode(errors="replace").decode(): path for name, path in zip(shown, paths, strict=True)}


def prints_report(measure: Callable[..., "Report"]) -> Callable[..., None]:
    """Turn a function that returns a report into a command that prints it, and plots it if asked."""

    @format_option
    @click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw the curves: PNG, SVG or PDF.")
    @wraps(measure)
    def command(format: str, plot: Path | None, **options: Any) -> None:
        from fahras.evaluate import plots
        from fahras.formats.pictures import check_plot

        if plot:
            check_plot(plot)
        report = measure(**options)
        print_report(report, format)
        if plot:
            plots.plot(report, plot)

    return command
