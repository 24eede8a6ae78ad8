"""The `fahras eval` commands."""

import click

from fahras.cli.lazy import LazyGroup

COMMANDS = {
    "tags": "Measure tags against gold tags or experts' ratings.",
    "entities": "Measure entities against people's links and names.",
    "keyphrases": "Measure keyphrases against those that people chose.",
    "classes": "Measure classifiers by cross-validation or on a test file.",
    "search": "Measure search, with and without keyphrases, against relevance judgements.",
    "sheet": "Write a sheet on which experts rate tags.",
}


@click.group("eval", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Measure results against people's judgements.

    Example: fahras eval tags gold.jsonl --method default --method lsa
    """
