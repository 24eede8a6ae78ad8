from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fahras.classes.methods import DEFAULT, METHODS
from fahras.cli.bases import kb_option
from fahras.cli.class_options import column_options, method_options, notes, options_by_method
from fahras.cli.eval.reporting import format_option, print_report, short_names
from fahras.cli.progress import progress

if TYPE_CHECKING:
    from fahras.classes.examples import Examples

_path = click.Path(path_type=Path)
_count = click.IntRange(min=1)


@click.command("classes")
@click.argument("examples", type=_path)
@click.option("--method", type=click.Choice([*METHODS, "all"]), multiple=True, help="Repeat it to compare.")
@click.option("--model", type=_path, multiple=True, help="Train nothing: test this model on EXAMPLES.")
@click.option("--test", type=_path, help="Test on these examples instead of cross-validating.")
@click.option("--folds", type=click.IntRange(2, 100), help="Parts for cross-validation.  [default: 5]")
@click.option("--per-class", type=_count, help="Train on a sample of this many texts of each class.")
@click.option("--repeats", type=_count, help="Draw the samples and folds this many times, and pool the answers.")
@click.option("--seed", type=click.IntRange(min=0), help="Of the samples and folds.  [default: 0]")
@click.option("--classes", metavar="A,B,...", multiple=True, help="Keep to these classes.")
@format_option
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw the confusions: PNG, SVG or PDF.")
@kb_option
@column_options
@method_options
def command(
    examples: Path,
    method: tuple[str, ...],
    model: tuple[Path, ...],
    test: Path | None,
    classes: tuple[str, ...],
    format: str,
    plot: Path | None,
    kb: Path | None,
    text_column: str | None,
    label_column: str | None,
    **options: Any,
) -> None:
    """Train on EXAMPLES, labelled as for `fahras train classes`, and give precision, recall and F1 by class.

    Example: fahras eval classes news.csv --method default --method okapi-rbf --plot confusion.png
    """
    from fahras.classes.model import ClassModel
    from fahras.evaluate.classes import evaluate_class_models, evaluate_classes
    from fahras.evaluate.confusion import plot_confusion
    from fahras.formats.pictures import check_plot
    from fahras.knowledge.default import open_base

    if model and (method or test or any(value not in (None, ()) for value in options.values())):
        raise click.UsageError("--model tests a trained model on EXAMPLES. Leave out --test and what is for training.")
    if test and options["folds"]:
        raise click.UsageError("Give --test or --folds, not both.")
    if plot:
        check_plot(plot)
    given = {name: options.pop(name) for name in ("folds", "per_class", "repeats", "seed")}
    rounds = {name: value for name, value in given.items() if value is not None}
    methods = options_by_method(METHODS if "all" in method else method or [DEFAULT], options, text_column)
    labelled = _read(examples, text_column, label_column, classes)
    if model:
        report = evaluate_class_models(labelled, {name: ClassModel(path) for name, path in short_names(model).items()})
    else:
        testing = _read(test, text_column, label_column, classes) if test else None
        with progress() as meter:
            report = evaluate_classes(labelled, open_base(kb), methods, test=testing, meter=meter, **rounds)
    print_report(report, format)
    if plot:
        plot_confusion(report, plot)


def _read(path: Path, text_column: str | None, label_column: str | None, classes: tuple[str, ...]) -> "Examples":
    from fahras.classes.examples import read_examples

    examples = read_examples(path, text_column, label_column)
    for note in notes(examples):
        click.echo(f"{path}: {note}", err=True)
    # A class's own name may hold a comma.
    lists = ([given] if given in examples.classes else given.replace("،", ",").split(",") for given in classes)
    wanted = [name for names in lists for name in names if name.strip()]
    return examples.only(wanted) if wanted else examples
