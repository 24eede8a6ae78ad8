"""Documents in TREC's form, with `</TEXT>` or `<ENDTEXT>` to close an element."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TextIO

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.html_entities import unescaped
from fahras.formats.keywords import SEPARATORS, split_keywords
from fahras.formats.rows import Row, Rows, as_text
from fahras.formats.text import fault_in, read_lines

TREC_SUFFIXES = (".trec", ".sgml", ".sgm")

_ELEMENTS = ("docno", "headline", "dateline", "text", "keywords", "field")
_CLOSING = r"/\s*+|END[ _-]?"
_DOC_TAG = re.compile(rf"<\s*+({_CLOSING})?DOC(\s[^<>]*+)?>", re.IGNORECASE)
_TAG = re.compile(rf"<\s*+({_CLOSING})?([A-Z][\w-]*+)([^<>]*+)>", re.IGNORECASE)
_KNOWN_TAG = re.compile(rf"<(?:{_CLOSING})?(?:{'|'.join(_ELEMENTS)})>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s([\w-]++)\s*+=\s*+("[^"]*+"|'[^']*+'|\S++)""")
# A few lines of titles, or a declaration and a root element, may come first.
_START = re.compile(r"(?:\s*+[^\r\n]++){0,5}?\s*+(?:<[^<>]++>\s*+){0,3}?<DOC(?:\s[^<>]*?id\s*=|\s*>\s*<)", re.I)
_PARAGRAPH_BREAK = re.compile(r"(?<!\s)\s*+(?:</?P>\s*+)++", re.IGNORECASE)
_UNSAFE = re.compile(r"[&<>\r]")
_UNSAFE_IN_KEYWORD = re.compile(f"[&<>{SEPARATORS}]")
_UNSAFE_IN_NAME = re.compile(r'[&<>"\r\n]')
_NAMED_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def is_trec(head: str) -> bool:
    return bool(_START.match(head[:4000]))


def trec_rows(text: TextIO, name: str) -> Rows:
    """A row for each DOC. Its columns are the elements' names in lower case, and "id" for DOCNO."""
    found = None
    for found in _documents(text, name):
        if isinstance(found, FahrasError):
            yield found
            continue
        where, attributes, content = found
        try:
            yield fault_in(attributes + content, where) or Row(where, _cells(attributes, content, where))
        except FahrasError as error:
            yield error
    if found is None:
        raise FahrasError(f"{name}: there is no <DOC> in it, so it is empty or not in TREC's form. Check the file.")


def trec_document(
    id: str, text: str, title: str, keywords: Sequence[str], fields: Mapping[str, object], end_tags: bool = False
) -> str:
    """One DOC. Fields for which the form has no element become `<FIELD name="…">`."""

    def element(tag: str, content: str, attribute: str = "", gap: str = " ") -> str:
        return f"<{tag}{attribute}>{gap}{content}{gap}<{'END' if end_tags else '/'}{tag}>"

    dateline = as_text(fields.get("dateline") or fields.get("date"))
    elements = [
        element("DOCNO", _escaped(id)),
        title and element("HEADLINE", _escaped(title)),
        dateline and element("DATELINE", _escaped(dateline)),
        *(
            element("FIELD", _escaped(as_text(value)), f' name="{_escaped(name, _UNSAFE_IN_NAME)}"')
            for name, value in fields.items()
            if name != "dateline" and as_text(value)
        ),
        element("TEXT", _escaped(text), gap="\n"),
        element("KEYWORDS", "، ".join(_escaped(word, _UNSAFE_IN_KEYWORD) for word in keywords)) if keywords else "",
    ]
    return element("DOC", "\n".join(filter(None, elements)), gap="\n") + "\n"


def _documents(text: TextIO, name: str) -> Iterator[tuple[str, str, str] | FahrasError]:
    """Each DOC's place, attributes and content."""
    parts: list[str] = []
    opened: tuple[str, str] | None = None
    size, lost = 0, False
    for number, line in enumerate(read_lines(text), 1):
        if len(line) > limits.RECORD_CHARACTERS:
            raise limits.too_long(f"{name}, line {number}")
        pieces = _DOC_TAG.split(line)
        for at in range(0, len(pieces), 3):
            if at and opened:
                yield (*opened, "".join(parts)) if pieces[at - 2] else _unclosed(opened[0])
            if at:
                opened = None if pieces[at - 2] else (f"{name}, line {number}", pieces[at - 1] or "")
                parts, size, lost = [], 0, False
            if opened and size <= limits.RECORD_CHARACTERS:
                parts.append(pieces[at])
                size += len(pieces[at])
            elif not opened and not lost and (tag := _KNOWN_TAG.search(pieces[at])):
                lost = True
                yield FahrasError(f"{name}, line {number}: {tag[0]} is outside any document. Put <DOC> before it.")
    if opened:
        yield _unclosed(opened[0])


def _unclosed(where: str) -> FahrasError:
    return FahrasError(f"{where}: this <DOC> is never closed, or the file is cut short. End it with </DOC>.")


def _cells(attributes: str, content: str, where: str) -> dict[str, object]:
    found = _elements(content.replace("\r\n", "\n").replace("\r", "\n"), where)
    if loose := found.pop("", None):
        if "text" in found:
            raise FahrasError(f"{where}: {loose[0][:40]!r} is outside this document's elements. Move it into <TEXT>.")
        found["text"] = loose
    cells: dict[str, object] = {**_attributes(attributes)}
    for name, contents in found.items():
        if name == "keywords":
            cells[name] = [unescaped(word) for listing in contents for word in split_keywords(listing)]
        else:
            cells["id" if name == "docno" else name] = unescaped("\n".join(contents))
    if len(found.get("docno", ())) > 1:
        raise FahrasError(f"{where}: this document has two DOCNOs. Put </DOC> and <DOC> between the two documents.")
    if not cells.keys() & {"text", "body", "content"}:
        cells["text"] = ""
    return cells


def _elements(content: str, where: str) -> dict[str, list[str]]:
    """The contents under each name, and under "" what stands in no element."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    names: list[str] = []
    innermost, start = "", 0

    def take(end: int) -> None:
        if own := _PARAGRAPH_BREAK.sub("\n", content[start:end]).strip():
            found[names[-1] if names else ""].append(own)

    for tag in _TAG.finditer(content):
        closing, name = tag[1], tag[2].lower()
        # Inside the form's own elements, any other tag is text.
        if name == "p" or (innermost and name not in _ELEMENTS):
            continue
        if closing and name in _ELEMENTS and name != innermost:
            raise FahrasError(f"{where}: in this document, {tag[0][:40]} closes nothing. Open the element before it.")
        take(tag.start())
        start = tag.end()
        if names and (closing or innermost):  # SGML lets the next element close the last
            names.pop()
        innermost = name if name in _ELEMENTS and not closing else ""
        if not closing:
            names.append(_attributes(tag[3]).get("name", name) if name == "field" else name)
    take(len(content))
    return found


def _attributes(source: str) -> dict[str, str]:
    pairs = _ATTRIBUTE.findall(source)
    return {name.lower(): unescaped(value[1:-1] if value[0] in "\"'" else value) for name, value in pairs}


def _escaped(text: str, unsafe: re.Pattern[str] = _UNSAFE) -> str:
    return unsafe.sub(lambda mark: _NAMED_ENTITIES.get(mark[0], f"&#{ord(mark[0])};"), text)
