"""The --kb option."""

import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from fahras.engine import Fahras

kb_option = click.option(
    "--kb", type=click.Path(path_type=Path), help="A knowledge base's folder, instead of the default one."
)


@cache
def engine_of(kb: Path | None) -> "Fahras":
    """One for each process."""
    from fahras.engine import Fahras

    return Fahras(kb)


def open_engine(kb: Path | None) -> "Fahras":
    engine = engine_of(kb)
    if engine.kb.is_starter and sys.stderr.isatty():
        click.secho("Using the small starter base. For all of Wikipedia: fahras kb build arwiki", err=True, dim=True)
    return engine
