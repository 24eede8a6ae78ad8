"""The options that choose which ways of tagging to run."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from fahras.cli.bases import kb_option, open_engine
from fahras.cli.eval.reporting import short_names
from fahras.cli.options import Between, together

if TYPE_CHECKING:
    from fahras.evaluate.sheets import Tagger

tagger_options = together(
    kb_option,
    click.option("--method", type=click.Choice(["default", "lsa"]), multiple=True, help="Repeat it to compare."),
    click.option("--model", type=click.Path(path_type=Path), multiple=True, help="A model from `fahras train tags`."),
    click.option("--top", type=click.IntRange(1, 100), default=10, show_default=True, help="Tags for each text."),
    click.option("--threshold", type=Between(0, 1), help="Only tags that score at least this."),
)


def open_taggers(
    kb: Path | None,
    method: tuple[Literal["default", "lsa"], ...],
    model: tuple[Path, ...],
    top: int,
    threshold: float | None,
) -> dict[str, "Tagger"]:
    tag = partial(open_engine(kb).tag, top=top, threshold=threshold)
    taggers: dict[str, Tagger] = {name: partial(tag, method=name) for name in method}
    taggers |= {f"model {name}": partial(tag, model=folder) for name, folder in short_names(model).items()}
    return taggers or {"default": tag}
