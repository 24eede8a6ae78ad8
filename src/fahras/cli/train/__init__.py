import click

from fahras.cli.lazy import LazyGroup

COMMANDS = {
    "classes": "Learn to give a text one class.",
    "keyphrases": "Learn to choose keyphrases as your documents' authors did.",
    "tags": "Learn to tag as a tagged archive does.",
}


@click.group("train", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Learn from your own documents.

    Example: fahras train classes news.csv --out sections
    """
