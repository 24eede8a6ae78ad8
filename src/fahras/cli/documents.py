"""The input and output options that every command over documents shares."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from fahras.cli.bases import engine_of, open_engine
from fahras.cli.batches import Answer, Work, rendered_answers
from fahras.cli.options import WORKERS_HELP, Command, together
from fahras.cli.progress import Counter
from fahras.cli.skipping import Skipping
from fahras.cli.streams import standard_output
from fahras.errors import FahrasError

if TYPE_CHECKING:
    from fahras.formats.documents import Document
    from fahras.formats.output import Format, Output

__all__ = ["Answer", "Documents", "argument_text", "format_option", "in_batches", "over_documents", "with_output"]

_FILE_NAME = re.compile(r"(?i)[^\s:]+\.(?:txt|csv|tsv|jsonl?|xlsx?|ods|docx|html?|gz|bz2|xz)")

format_option = click.option(
    "--format", "-f", type=click.Choice(["table", "jsonl", "csv"]), default="table", show_default=True
)
_input_options = together(
    click.argument("text", nargs=-1),
    click.option("--input", "-i", "source", type=click.Path(path_type=Path), help="A file or folder of documents."),
    click.option("--text-column", metavar="NAME", help="The column that holds the text, or several: title+abstract."),
    click.option("--id-column", metavar="NAME", help="The column or field that identifies a document."),
    click.option("--lines", is_flag=True, help="Each line of plain text is a document."),
    format_option,
)
with_output = together(
    click.option(
        "--output",
        "-o",
        "destination",
        type=click.Path(path_type=Path),
        help="Write to this .xlsx, .csv, .tsv, .jsonl or .txt file.",
    ),
    click.option("--force", "replacing", is_flag=True, help="Replace the output file if it exists."),
    click.option(
        "--rows",
        "layout",
        type=click.Choice(["documents", "results"]),
        help="In a spreadsheet, a row for each document or for each result.",
    ),
)


@dataclass
class Documents(Skipping):
    """Each field is the value of the option that has its name."""

    text: tuple[str, ...]
    source: Path | None
    text_column: str | None
    id_column: str | None
    lines: bool
    format: "Format"
    destination: Path | None = None
    replacing: bool = False
    layout: Literal["documents", "results"] | None = None
    processes: int | None = None

    def __iter__(self) -> Iterator["Document"]:
        return self._read()

    def pipe(
        self, columns: Sequence[str], kb: Path | None, task: str, answer: Callable[[Any], Answer], **options: Any
    ) -> None:
        """Write what `answer`, a module's function, makes of each result of `Fahras.pipe`."""
        open_engine(kb)
        self.answer_batches(columns, partial(_piped, kb, task, answer, options))

    def answer_batches(self, columns: Sequence[str], work: Work) -> None:
        """Write what `work` makes of the texts, on every core if they are many."""
        output = self._output(columns)
        with Counter(self.source, shown=bool(self.destination) or not sys.stdout.isatty()) as counter:
            documents = counter.reading(self._read(counter.add_bytes))
            with closing(rendered_answers(documents, work, output.render, self.processes)) as answers:
                self._write(output, counter.done(answers))

    def answer(self, columns: Sequence[str], work: Callable[[str], Answer]) -> None:
        """Write what `work` makes of each document's text, in this process."""
        self.print(columns, ((document, work(document.text)) for document in self))

    def print(self, columns: Sequence[str], answers: Iterable[tuple["Document", Answer]]) -> None:
        output = self._output(columns)
        self._write(output, ((document, output.render(*answer)) for document, answer in answers))

    def _read(self, on_progress: Callable[[int], None] | None = None) -> Iterator["Document"]:
        from fahras.formats.documents import Document, read_documents

        if self.text and self.lines:
            return (Document(number, line) for number, line in enumerate(argument_text(self.text).splitlines(), 1))
        if self.text:
            return iter([Document(None, argument_text(self.text))])
        source = self.source or sys.stdin.buffer
        return read_documents(source, self.text_column, self.id_column, self.lines, self.skip, on_progress=on_progress)

    def _output(self, columns: Sequence[str]) -> "Output":
        from fahras.formats.output import Output

        return Output(self.format, tuple(columns), self.layout or ("documents" if self.destination else None))

    def _write(self, output: "Output", results: Iterable[tuple["Document", Any]]) -> None:
        from fahras.formats.saving import check_new_file

        written = only_titled = 0
        joining = ""
        with output.to_file(self.destination) if self.destination else output.to_stream(standard_output()) as writer:
            for document, result in results:
                if not isinstance(result, FahrasError):
                    writer.put(document, result)
                    written += 1
                    if document.origin and document.title and not document.text and not self.text_column:
                        only_titled += 1
                        joining = f"{document.origin.columns.title}+{document.origin.columns.text}"
                elif document.id is None:
                    raise result
                else:
                    self.skip(FahrasError(f"{document.where or f'line {document.id}'}: {result}"))
            if self.destination:  # again, since a run can take hours
                check_new_file(self.destination, self.replacing)
        for note in writer.notes:
            click.echo(note, err=True)
        if only_titled:
            remedy = f"To read titles too, give --text-column {joining!r}."
            click.echo(f"Documents with a title but no text: {only_titled:,}. {remedy}", err=True)
        if self.destination:
            click.echo(f"Wrote {written:,} document{'s' * (written != 1)} to {self.destination}.", err=True)
        self.check_skipped()


def over_documents(command: Command) -> Command:
    """Give a command the options of input, gathered with those of `with_output` into its first argument."""

    @_input_options
    @wraps(command)
    def gathered(**options: Any) -> None:
        documents = Documents(**{f.name: options.pop(f.name) for f in fields(Documents) if f.name in options})
        _check_input(documents)
        _settle_output(documents)
        command(documents, **options)

    return gathered


in_batches = together(
    over_documents,
    with_output,
    click.option("--workers", "processes", type=click.IntRange(min=1), help=WORKERS_HELP),
)


def argument_text(words: Sequence[str]) -> str:
    from fahras.formats.text import without_surrogates

    return without_surrogates(" ".join(words))


def _piped(
    kb: Path | None, task: Any, answer: Callable[[Any], Answer], options: dict[str, Any], texts: list[str]
) -> Iterator[Answer]:
    return map(answer, engine_of(kb).pipe(texts, task=task, **options))


def _check_input(documents: Documents) -> None:
    if documents.text and documents.source:
        raise click.UsageError("Give a text or --input, not both.")
    if not documents.text and not documents.source and sys.stdin.isatty():
        raise click.UsageError("Give a text as an argument, on standard input, or with --input FILE.")
    if documents.text and all(map(_is_path, documents.text)):
        raise click.UsageError(f"{documents.text[0]} names a file or folder. To read one, put --input before it.")


def _settle_output(documents: Documents) -> None:
    """Say before a long run what would stop its result from being written."""
    if path := documents.destination:
        from fahras.formats.output import format_of
        from fahras.formats.saving import check_new_file

        asked, documents.format = documents.format, format_of(path)
        source = click.get_current_context().get_parameter_source("format")
        if asked != documents.format and source is not click.core.ParameterSource.DEFAULT:
            raise click.UsageError(f"The name {path.name} asks for another format than {asked}. Leave --format out.")
        check_new_file(path, documents.replacing, [documents.source] if documents.source else [])
        if not documents.text and not documents.source and _is_standard_input(path):
            raise FahrasError(f"{path}: it is being read. Write the result somewhere else.")
    if documents.layout and documents.format in ("table", "jsonl"):
        raise click.UsageError("--rows is for spreadsheets. Give --format csv, or --output with a .xlsx or .csv file.")


def _is_standard_input(path: Path) -> bool:
    return path.exists() and os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))


def _is_path(text: str) -> bool:
    """A plain word is text even if a folder has that name. Unlike Path, os.path accepts text of any length."""
    if _FILE_NAME.fullmatch(text):
        return True
    return not {".", "/", "\\"}.isdisjoint(text) and any(map(str.isalnum, text)) and os.path.exists(text)  # noqa: PTH110
