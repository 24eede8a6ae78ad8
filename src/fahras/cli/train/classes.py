from pathlib import Path
from typing import Any

import click

from fahras.classes.methods import DEFAULT, METHODS
from fahras.cli.bases import kb_option
from fahras.cli.class_options import column_options, method_options, notes, options_by_method
from fahras.cli.progress import progress
from fahras.cli.skipping import Skipping

_FEW_EXAMPLES = 5
_UNEVEN = 20
"""One class has so many times the examples of another."""


@click.command("classes")
@click.argument("examples", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The model's folder.")
@click.option("--method", type=click.Choice(METHODS), default=DEFAULT, help="All but default are published ones.")
@kb_option
@column_options
@method_options
def command(
    examples: Path,
    out: Path,
    method: str,
    kb: Path | None,
    text_column: str | None,
    label_column: str | None,
    **options: Any,
) -> None:
    """Learn to classify from EXAMPLES: JSONL, CSV or a workbook with text and label, or a folder for each class.

    Example: fahras train classes news.csv --out sections
    """
    from fahras.classes.train import train_classes
    from fahras.formats.records import listed
    from fahras.knowledge.default import open_base

    options = options_by_method([method], options, text_column)[method]
    faults = Skipping()
    with progress() as meter:
        meter("Training", 0)
        training = train_classes(
            examples,
            out,
            open_base(kb),
            method=method,
            text_column=text_column,
            label_column=label_column,
            on_error=faults.skip,
            **options,
        )
    lines, sizes = list(notes(training)), training.classes
    if small := [label for label, size in sizes.items() if size < _FEW_EXAMPLES]:
        lines.append(f"Classes with fewer than {_FEW_EXAMPLES} examples, which are hard to learn: {listed(small)}.")
    if method == DEFAULT and not options.get("balanced") and max(sizes.values()) >= _UNEVEN * min(sizes.values()):
        lines.append("The classes differ much in size. If the small ones matter as much as the large, add --balanced.")
    if training.accuracy is not None:
        lines.append(f"Accuracy on held-out examples: {training.accuracy:.3f}.")
    counts = f"documents: {training.documents:,}, classes: {len(sizes):,}"
    click.echo(
        "\n".join([*lines, f"Trained {out} ({counts}). To use it: fahras classify --model {out} TEXT"]), err=True
    )
    faults.check_skipped("used")
