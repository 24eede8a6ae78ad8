"""The `fahras` command."""

import errno
import os
import signal
import sys
from typing import Any

import click

from fahras.cli import streams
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
_REMEDIES = {
    errno.ENOSPC: "Free some space, or write somewhere else.",
    errno.EDQUOT: "Free some space, or write somewhere else.",
    errno.EACCES: "Check its permissions.",
    errno.ELOOP: "Check the path.",
}


class _Commands(LazyGroup):
    def main(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().main(*arguments, **options)
        except Exception as error:
            if (message := _explained(error)) is None:
                raise
            click.echo(f"Error: {message}", err=True)
            sys.exit(1)


def _explained(error: BaseException) -> str | None:
    """What to say of a fault that the user can mend."""
    match error:
        case FahrasError():
            return str(error)
        case MemoryError():
            return "Memory ran out. Give less input at once, or fewer --workers."
        case OSError(errno=number, strerror=cause, filename=path):
            # A cause in words of our own has its remedy already.
            remedy = _REMEDIES.get(number, "") if number and cause == os.strerror(number) else ""
            return f"{f'{path}: ' if path else ''}{cause or error}. {remedy}".rstrip()
        case RuntimeError(__context__=OSError(errno=errno.ELOOP) as loop):  # from Path.resolve, before Python 3.13
            return _explained(loop)
    return None


def _print_completion(context: click.Context, option: click.Parameter, shell: str | None) -> None:
    if shell and not context.resilient_parsing:
        from click.shell_completion import shell_complete

        context.exit(shell_complete(context.command, {}, "fahras", "_FAHRAS_COMPLETE", f"{shell}_source"))


@click.group(
    cls=_Commands,
    package=__name__,
    summaries=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="fahras")
@click.option(
    "--completion",
    type=click.Choice(["bash", "zsh", "fish"]),
    callback=_print_completion,
    expose_value=False,
    is_eager=True,
    help="Print the script with which this shell completes commands.",
)
def fahras() -> None:
    """Fahras says what an Arabic text is about.

    Example: fahras tag "زيدان: أخشى أن يسقط ريال مدريد مجددا"
    """


def main() -> None:
    streams.leave_ascii_locale()
    # Idle BLAS threads spin, and slow the small products of tagging down. A build asks for more where they pay.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # so that drafts are cleared away
    with streams.prepared():
        # On Windows click expands *, ~ and %NAME% itself, which suits lists of files and spoils a text.
        fahras(prog_name="fahras", windows_expand_args=sys.argv[1:2] in (["kb"], ["corpus"], ["eval"]))
