"""The pages of a MediaWiki XML export, schemas 0.9 to 0.11."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lxml import etree

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.files import Progress, cut_short, open_binary

_CHUNK_BYTES = 1 << 16
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
# Zero bytes are taken out first, so that this also finds the root in UTF-16.
_ROOT = re.compile(rb"[\xef\xbb\xbf\xfe\xff]*\s*(?:<[?!].*?)?<mediawiki[\s>]", re.DOTALL)


class Site(NamedTuple):
    name: str
    language: str
    article_url: str  # what comes before a title, or ""
    namespaces: dict[str, int]
    capitalizes: bool  # whether a title's first letter is always a capital


class Page(NamedTuple):
    id: int
    title: str  # with its namespace's prefix
    namespace: int
    redirect: str | None
    text: str


def is_dump(path: Path) -> bool:
    """Whether the file starts as an export does, whatever its name."""
    with open_binary(path) as stream:
        return bool(_ROOT.match(stream.read(_CHUNK_BYTES).replace(b"\0", b"")))


def read_dump(path: Path, on_progress: Progress | None = None) -> Iterator[Site | Page]:
    """The site, then each page at its latest revision."""
    site = None
    latest = ("", "")
    with open_binary(path, on_progress) as stream:
        for element in _elements(stream, str(path)):
            if site is None:
                site = _site(element.getroottree().getroot(), str(path))
                yield site
            kind = _local_name(element)
            if kind == "revision":
                timestamp = element.findtext("{*}timestamp", "")
                if timestamp >= latest[0]:
                    latest = (timestamp, element.findtext("{*}text", ""))
            elif kind == "page":
                yield _page(element, latest[1], site, str(path))
                latest = ("", "")
            if (parent := element.getparent()) is not None:
                element.clear()
                # The parser may still be adding to this element's tail, so it is its elder that goes.
                if (elder := element.getprevious()) is not None and elder.tag == element.tag:
                    parent.remove(elder)


def _elements(stream: BinaryIO, name: str) -> Iterator[etree._Element]:
    tags = ("{*}siteinfo", "{*}revision", "{*}page", "{*}logitem", "{*}mediawiki")
    parser = etree.XMLPullParser(tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True)
    unused = 0
    found = False
    try:
        while chunk := stream.read(_CHUNK_BYTES):
            parser.feed(chunk)
            # lxml does not raise for an unknown entity, though the parser has stopped.
            for fault in parser.feed_error_log.filter_from_fatals():
                raise _damaged(name, fault.line, fault.message)
            unused += len(chunk)
            for _, element in parser.read_events():
                unused, found = 0, True
                yield element
            if unused > limits.RECORD_CHARACTERS:
                raise limits.too_long(name)
    except etree.XMLSyntaxError as error:
        raise _damaged(name, error.lineno, error.msg) from None
    try:
        parser.close()
    except etree.XMLSyntaxError:
        raise cut_short(name) from None
    if not found:
        raise _not_a_dump(name)


def _site(root: etree._Element, name: str) -> Site:
    if _local_name(root) != "mediawiki":
        raise _not_a_dump(name)
    if root.getroottree().docinfo.doctype:
        raise FahrasError(f"{name}: it has a DOCTYPE, as no MediaWiki export does. Entities are not read: remove it.")
    # The base is the main page's address: .../wiki/Main_Page, or .../index.php?title=Main_Page.
    base = re.match(r".*[?&]title=|https?://.*/", root.findtext("{*}siteinfo/{*}base", "").strip())
    return Site(
        name=root.findtext("{*}siteinfo/{*}sitename", ""),
        language=root.get(_LANGUAGE, ""),
        article_url=base[0] if base else "",
        namespaces={
            namespace.text: _number(namespace.get("key", ""), namespace, name)
            for namespace in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
            if namespace.text
        },
        capitalizes=root.findtext("{*}siteinfo/{*}case") != "case-sensitive",
    )


def _page(page: etree._Element, text: str, site: Site, name: str) -> Page:
    title = page.findtext("{*}title", "").strip()
    if not title:
        raise FahrasError(f"{name}, line {page.sourceline}: this page has no title. Export it again.")
    number = page.findtext("{*}ns")
    prefix, colon, _ = title.partition(":")
    namespace = _number(number, page, name) if number else site.namespaces.get(prefix, 0) if colon else 0
    redirect = page.find("{*}redirect")
    target = None if redirect is None else redirect.get("title")
    return Page(_number(page.findtext("{*}id") or "0", page, name), title, namespace, target, text)


def _local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]  # QName raises for a prefix that was never declared


def _number(digits: str, element: etree._Element, name: str) -> int:
    try:
        return int(digits)
    except ValueError:
        raise FahrasError(
            f"{name}, line {element.sourceline}: {digits[:40]!r} is not a number. Export it again."
        ) from None


def _damaged(name: str, line: int | None, cause: str) -> FahrasError:
    return FahrasError(f"{name}, line {line}: the XML is damaged or past a limit ({cause}). Download it again.")


def _not_a_dump(name: str) -> FahrasError:
    return FahrasError(f"{name}: this XML is not a MediaWiki export. Name a pages-articles dump.")
