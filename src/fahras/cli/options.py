"""What several commands' options have in common."""

import math
from collections.abc import Callable
from typing import Any

import click

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

WORKERS_HELP = "Processes to use.  [default: one for each core]"
workers_option = click.option("--workers", type=click.IntRange(min=1), help=WORKERS_HELP)


class Between(click.FloatRange):
    """Click's own range lets nan through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def together(*decorators: Decorator) -> Decorator:
    """One decorator that does what these would, written one above the other."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate
