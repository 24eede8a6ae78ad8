"""Bad records, which are reported one by one and fail the run only at its end."""

import sys

import click

from fahras.errors import FahrasError


class Skipping:
    skipped = 0

    def skip(self, error: FahrasError) -> None:
        self.skipped += 1
        click.echo(f"Skipped: {error}", sys.stderr)  # err=True would write across a progress bar

    def check_skipped(self, done: str = "done") -> None:
        if self.skipped:
            raise FahrasError(f"{self.skipped:,} of the records had to be skipped; the rest were {done}.")
