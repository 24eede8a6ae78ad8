"""Subcommands whose modules are imported only when they run, so that help and completion are instant."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class LazyGroup(click.Group):
    """Each key of `summaries` names a module of `package` that holds a click command called `command`."""

    def __init__(self, *arguments: Any, package: str, summaries: dict[str, str], **options: Any) -> None:
        # Stand-ins, among which click looks for what a misspelt name meant.
        stand_ins = [click.Command(name, short_help=summary) for name, summary in summaries.items()]
        super().__init__(*arguments, commands=stand_ins, **options)  # type: ignore[misc]
        self._package, self._summaries = package, summaries

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._summaries:
            return None
        command: click.Command = import_module(f"{self._package}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self._summaries.items()))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        return click.Group(commands=self.commands, params=self.params).shell_complete(ctx, incomplete)
