"""The tree of commands, and a check that a command line fits it."""

import re
import shlex

import click

from fahras.cli import fahras


def all_commands(command=fahras, name="fahras"):
    found = {name: command}
    if isinstance(command, click.Group):
        for word in command.list_commands(None):
            found |= all_commands(command.get_command(None, word), f"{name} {word}")
    return found


def check_usage(line):
    """Without running it, that its command exists, and takes these options and these choices."""
    words = shlex.split(re.split(r" [|<>&;] | && |\)", line)[0], comments=True)
    command, words = fahras, words[words.index("fahras") + 1 :]
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        command = command.get_command(None, words.pop(0))
        assert command, line
    given = command.make_parser(click.Context(command)).parse_args(words)[0]
    for option in command.params:
        values = given.get(option.name)
        if isinstance(option.type, click.Choice) and isinstance(values, str | list):
            assert set([values] if isinstance(values, str) else values) <= set(option.type.choices), line
