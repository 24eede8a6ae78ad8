"""Texts that each have one label: a table, or a folder for each class."""

from collections.abc import Iterator
from pathlib import Path

from fahras.errors import FahrasError
from fahras.formats.documents import Document, read_documents
from fahras.formats.records import listed, matching_headers
from fahras.formats.rows import OnError, as_text

# The first group that a record has decides. Two headers of one group are ambiguous.
_LABEL_GROUPS = (
    ("label",),
    ("class", "صنف", "فئة", "تصنيف"),
    ("category", "labels", "classes", "class name", "target", "classification"),
    ("section", "topic", "subject", "genre", "sentiment", "type", "tag", "قسم", "باب", "موضوع", "مجال", "نوع", "وسم"),
)


def read_classed(
    path: Path, text_column: str | None = None, label_column: str | None = None, on_error: OnError | None = None
) -> Iterator[tuple[str, str]]:
    """Stream each text with its label, either of which may be empty.

    In a folder, a document's label is the name of the subfolder that it lies in, unless `label_column` is given.
    """
    if path.is_dir() and not label_column:
        return _by_folder(path, text_column, on_error)
    return _by_column(path, read_documents(path, text_column, on_error=on_error), label_column)


def _by_folder(folder: Path, text_column: str | None, on_error: OnError | None) -> Iterator[tuple[str, str]]:
    paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "__"))]
    classes = [path for path in paths if path.is_dir()]
    if not classes:
        raise FahrasError(
            f"{folder}: there are no folders in it. Put each class's texts in a folder with that class's name, "
            "or name a table with the columns text and label."
        )
    yield from ((path.name, "") for path in paths if not path.is_dir())  # unread, but counted as having no label
    for path in classes:
        label = path.name.encode(errors="backslashreplace").decode()  # a folder's name need not be valid text
        yield from ((document.text, label) for document in read_documents(path, text_column, on_error=on_error))


def _by_column(path: Path, documents: Iterator[Document], label_column: str | None) -> Iterator[tuple[str, str]]:
    groups = ((label_column,),) if label_column else _LABEL_GROUPS
    columns: dict[tuple[str, ...], list[str]] = {}
    first = chosen = None
    for document in documents:
        first = first or document
        if (headers := tuple(document.fields)) not in columns:
            # Once a column has given labels, a JSON record that leaves it out has none.
            among = (chosen,) if chosen else groups
            columns[headers] = next((found for group in among if (found := matching_headers(headers, group))), [])
        found = columns[headers]
        if len(found) > 1 and found[0] != (label_column or "label"):
            raise FahrasError(
                f"{document.where}: the label could be in any of the columns {listed(found)}. "
                "Choose one with --label-column."
            )
        chosen = chosen or tuple(found[:1])
        yield document.text, _label(document.fields[found[0]], document.where) if found else ""
    if first and not chosen:
        raise _no_column(path, first, label_column)


def _label(cell: object, where: str) -> str:
    if isinstance(cell, dict):
        raise FahrasError(f"{where}: the label is an object. Give its name alone, as text.")
    if isinstance(cell, list) and len(cell) > 1:
        raise FahrasError(f"{where}: this text has {len(cell)} labels. Give it one, or use `fahras train tags`.")
    return _label(next(iter(cell), None), where) if isinstance(cell, list) else as_text(cell)


def _no_column(path: Path, first: Document, label_column: str | None) -> FahrasError:
    if first.origin is None:
        return FahrasError(
            f"{path}: this is text without labels. Give a table with the columns text and label, "
            "or a folder that holds a folder for each class."
        )
    beside = f", only {listed(first.fields)}" if first.fields else ""
    wanted = repr(label_column) if label_column else "of labels"
    return FahrasError(f"{path}: there is no column {wanted} beside the text{beside}. Name it with --label-column.")
