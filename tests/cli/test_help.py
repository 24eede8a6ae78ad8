import re
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.commands import all_commands, check_usage

REFERENCE = Path(__file__).parents[2] / "docs" / "commands.md"
COMMANDS = all_commands()


def options_in(text, page):
    """A table's row gives options by name, or by a bold word that stands for a section of them."""
    yield from re.findall(r"--[a-z][a-z-]*", text)
    for word in re.findall(r"\*\*(\w+)\*\*", text):
        yield from options_in(re.search(rf"(?is)### {word}\n(.*?)\n(#|```)", page)[1], page)


def completions(run, words):
    asked = {"_FAHRAS_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    done = run(**asked, PYTHONPROFILEIMPORTTIME="1")
    assert "numpy" not in done.stderr
    return [line.partition(",")[2] for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_fits_the_command(name):
    examples = re.findall(r"Example: (.+)", COMMANDS[name].help)
    assert any(name in example for example in examples)
    for example in examples:
        check_usage(example)


@pytest.mark.parametrize("name", [name for name, command in COMMANDS.items() if not hasattr(command, "commands")])
def test_the_reference_names_the_command_and_just_its_options(name):
    page = REFERENCE.read_text(encoding="utf-8")
    (row,) = re.findall(rf"(?m)^\| `{name.removeprefix('fahras ')}[^a-z`]*` \|.*", page.partition("## Shared")[0])
    options = {word for option in COMMANDS[name].params for word in (*option.opts, *option.secondary_opts)}
    assert set(options_in(row, page)) == {word for word in options if word.startswith("--")}


def test_completion_reaches_commands_subcommands_options_and_choices(run):
    assert "_FAHRAS_COMPLETE=zsh_complete" in run("--completion", "zsh").stdout
    assert completions(run, "fahras ke") == ["keyphrases"]
    assert completions(run, "fahras --v") == ["--version"]
    assert completions(run, "fahras train t") == ["tags"]
    assert completions(run, "fahras train tags --voc") == ["--vocabulary"]
    assert completions(run, "fahras entities --method n") == ["ngram"]


def test_version(run):
    assert run("--version").stdout.split()[-1] == version("fahras")
