"""The `fahras` command."""

import os
import sys
from typing import Any

import click

from fahras.cli.lazy import LazyGroup
from fahras.errors import FahrasError

COMMANDS = {
    "tag": "Say what a text is about.",
    "entities": "Find the people, places, bodies and concepts that a text names.",
    "keyphrases": "Find the phrases that sum a text up.",
    "analyze": "Give tags, entities and keyphrases together.",
    "related": "Show the concepts and terms that go with a concept.",
    "words": "Give each word's lemma, root, pattern and part of speech.",
    "reduce": "Group the terms of a text that mean the same.",
    "classify": "Give a text's class, by a model that `train classes` made.",
    "descriptors": "Rank a text's terms by their place in its semantic graph.",
    "index": "Add, remove, show and export the documents of an index.",
    "search": "Search an index.",
    "serve": "Start the editor and the HTTP service.",
    "corpus": "Build, split and describe a corpus.",
    "kb": "Build, inspect and choose knowledge bases.",
    "train": "Learn from your own documents.",
    "eval": "Measure results against people's judgements.",
}


class _Commands(LazyGroup):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FahrasError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly on this one
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from error


@click.group(
    cls=_Commands,
    package=__name__,
    summaries=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="fahras")
def fahras() -> None:
    """Fahras says what an Arabic text is about.

    Try: fahras tag "زيدان: أخشى أن يسقط ريال مدريد مجددا"
    """


def main() -> None:
    # Idle BLAS threads spin, and slow the small products of tagging down. A build asks for more where they pay.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    fahras(prog_name="fahras")
