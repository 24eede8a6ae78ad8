"""Text from a Word document, and the zip package that it shares with a workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, BinaryIO

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.keywords import split_keywords

_WORD_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_docx(stream: BinaryIO, name: str) -> tuple[str, str, dict[str, object]]:
    """The text, and from the file's properties the title and the keywords, if given."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False)
    title = keywords = ""
    with reading(name, "DOCX"), zipfile.ZipFile(in_memory(stream, name)) as package:
        relations = etree.fromstring(package.read("_rels/.rels"), parser)
        parts = {item.get("Type", "").rpartition("/")[2]: item.get("Target", "").lstrip("/") for item in relations}
        with package.open(parts["officeDocument"]) as body:
            text = _paragraphs(body, name)
        if parts.get("core-properties") in package.namelist():
            properties = etree.fromstring(package.read(parts["core-properties"]), parser)
            title, keywords = properties.findtext("{*}title", ""), properties.findtext("{*}keywords", "")
    listed = split_keywords(keywords)
    return text, " ".join(title.split()), {"keywords": listed} if listed else {}


def _paragraphs(body: IO[bytes], name: str) -> str:
    """Those in tables and text boxes too, one to a line."""
    from lxml import etree

    paragraphs = []
    size = 0
    for _, paragraph in etree.iterparse(body, tag="{*}p", resolve_entities=False):
        # A fallback repeats a text box for older programs; moved text also stands in its new place.
        if next(paragraph.iterancestors("{*}Fallback"), None) is None:
            etree.strip_elements(paragraph, "{*}pPr", "{*}moveFrom")
            marks = paragraph.iter("{*}t", *(f"{{*}}{mark}" for mark in _WORD_MARKS))
            paragraphs.append("".join(_WORD_MARKS.get(etree.QName(m).localname, m.text or "") for m in marks))
            size += len(paragraphs[-1]) + 1
        paragraph.clear()
        if (parent := paragraph.getparent()) is not None:
            del parent[: parent.index(paragraph)]
        if size > limits.RECORD_CHARACTERS:
            raise limits.too_long(name)
    return "\n".join(filter(None, paragraphs))


def in_memory(stream: BinaryIO, name: str) -> io.BytesIO:
    """The whole file, since the index of a zip archive is at its end, once it is known to be of a sane size."""
    content = io.BytesIO()
    while content.tell() <= limits.OFFICE_BYTES and (chunk := stream.read(1 << 20)):
        content.write(chunk)
    packed = content.tell()
    _check_size(packed, name)
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content) as package:
            unpacked = sum(part.file_size for part in package.infolist())
            limits.check_expansion(name, packed, unpacked)
            _check_size(unpacked, name)
            _check_tags(package, name, max(limits.FREE_TAGS, packed * limits.TAGS_PER_BYTE))
    content.seek(0)
    return content


def _check_size(size: int, name: str) -> None:
    if size > limits.OFFICE_BYTES:
        raise FahrasError(f"{name}: it unpacks to over the limit of {limits.OFFICE_BYTES:,} bytes. Split it.")


def _check_tags(package: zipfile.ZipFile, name: str, most: int) -> None:
    """A parser spends a hundred bytes on a tag that takes four, and packs to nearly none."""
    tags = 0
    for part in package.infolist():
        with package.open(part) as content:
            while chunk := content.read(1 << 20):
                if (tags := tags + chunk.count(b"<")) > most:
                    raise FahrasError(
                        f"{name}: it has over {most:,} XML tags, the limit for its size. Save it as text or CSV."
                    )


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            yield
    except FahrasError:
        raise
    except Exception as error:  # the libraries raise a dozen kinds on a damaged file
        raise FahrasError(
            f"{name}: this {kind} file is damaged, cut short, locked by a password or past a limit ({error}). "
            f"Open it and save it again."
        ) from None
