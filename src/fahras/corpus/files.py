"""A corpus's documents, read from any source and written as JSON lines or in TREC's form."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from os import PathLike
from pathlib import Path

import orjson

from fahras.errors import FahrasError
from fahras.formats.document_columns import TITLE_COLUMNS
from fahras.formats.documents import read_documents
from fahras.formats.files import suffix
from fahras.formats.keyphrase_columns import keyphrases_in
from fahras.formats.records import matching_headers
from fahras.formats.rows import OnError, as_text
from fahras.formats.saving import check_new_file, saving
from fahras.formats.trec import TREC_SUFFIXES, trec_document

AnyPath = str | PathLike[str]

_JSON_LINES = (".jsonl", ".ndjson")
_OWN_NAMES = ("id", "docno", "title", "headline", "text", "keyphrases", "keywords")


@dataclass(frozen=True, slots=True)
class CorpusDocument:
    """`fields` are whatever else the source says, such as a date or a section."""

    id: str
    text: str
    title: str = ""
    keyphrases: Sequence[str] = ()
    fields: Mapping[str, object] = field(default_factory=dict)

    def digest(self) -> bytes:
        """The same for texts that differ only in white space."""
        return blake2b(" ".join(self.text.split()).encode(errors="replace"), digest_size=16).digest()


def read_corpus(
    *sources: AnyPath,
    text_column: str | None = None,
    id_column: str | None = None,
    keyphrases_column: str | None = None,
    lines: bool = False,
    on_error: OnError | None = None,
) -> Iterator[CorpusDocument]:
    """Stream the documents of files and folders. A bad record goes to `on_error` if that is given."""
    column_found = False
    for source in sources:
        for document in read_documents(Path(source), text_column, id_column, lines, on_error):
            header, keyphrases = keyphrases_in(document.fields, keyphrases_column)
            column_found = column_found or header is not None
            titles = matching_headers(tuple(document.fields), TITLE_COLUMNS)
            taken = {header, *(name for name in titles if as_text(document.fields[name]) == document.title)}
            fields = {name: value for name, value in document.fields.items() if name not in taken}
            yield CorpusDocument(str(document.id), document.text, document.title, keyphrases, fields)
    if keyphrases_column and not column_found:
        raise FahrasError(f"{sources[0]}: there is no column {keyphrases_column!r}. Check --keyphrases-column.")


def check_corpus_file(path: Path, end_tags: bool, force: bool, sources: Iterable[AnyPath]) -> None:
    if suffix(path) not in (*_JSON_LINES, *TREC_SUFFIXES):
        raise FahrasError(f"{path}: a corpus's name must end in .jsonl or .trec, then .gz, .bz2 or .xz if you like.")
    if end_tags and suffix(path) not in TREC_SUFFIXES:
        raise FahrasError(f"{path}: only TREC's form has END tags. End the name in .trec, or leave out --end-tags.")
    check_new_file(path, force, map(Path, sources))


@contextmanager
def writing_corpus(path: Path, end_tags: bool) -> Iterator[Callable[[CorpusDocument], None]]:
    """A function that adds a document. The file appears when the block succeeds."""
    as_trec = suffix(path) in TREC_SUFFIXES

    def write(document: CorpusDocument) -> None:
        text, title, keyphrases = document.text, document.title, document.keyphrases
        fields = {f"input_{name}" if name in _OWN_NAMES else name: value for name, value in document.fields.items()}
        if as_trec:
            file.write(trec_document(document.id, text, title, keyphrases, fields, end_tags))
        else:
            record = {"id": document.id, "title": title, "text": text, "keyphrases": keyphrases, **fields}
            file.write(orjson.dumps(record, default=str, option=orjson.OPT_APPEND_NEWLINE).decode())

    with saving(path) as file:
        yield write
