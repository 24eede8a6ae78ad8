"""The article in a saved web page, and what its publisher says of it. Slow to import."""

import email
import io
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO

import lxml.html
import orjson
from lxml import etree

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.html_entities import unescaped
from fahras.formats.keywords import distinct, split_keywords

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made here
    import trafilatura

# The first source that a page has decides. The plain "keywords" comes late, as it is often the same on a whole site.
_KEYWORDS = ("article:tag", "news_keywords", "ld:keywords", "citation_keywords", "dc.subject", "keywords", "rel:tag")
_TITLES = ("ld:headline", "h1", "og:title", "title")
_FIELDS = {
    "date": ("article:published_time", "ld:datepublished", "datepublished", "dc.date", "pubdate", "date"),
    "dateline": ("ld:dateline",),
    "section": ("article:section", "ld:articlesection"),
    "url": ("rel:canonical", "og:url"),
}


def article_of(html: str, name: str) -> tuple[str, str, dict[str, object]]:
    """The text without menus, comments and footers; the title; and the keywords, date, section and URL, if given."""
    if html.count("<") > limits.PAGE_TAGS:
        raise FahrasError(f"{name}: it has over the limit of {limits.PAGE_TAGS:,} tags. Save it as text.")
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    try:
        # As bytes, because lxml refuses a string that has an XML declaration.
        page = lxml.html.document_fromstring(html.encode(), parser)
    except etree.ParserError:  # it has no content
        return "", "", {}
    if any("depth" in fault.message for fault in parser.error_log.filter_from_fatals()):  # the rest was dropped
        raise FahrasError(f"{name}: its tags nest deeper than the limit of 2,048 levels. Save it as text.")
    said: defaultdict[str, list[str]] = defaultdict(list)
    for source, value in _metadata(page):
        if value := " ".join(value.split()):
            said[source.strip().lower()].append(value)

    def first(sources: tuple[str, ...]) -> list[str]:
        return next((said[source] for source in sources if source in said), [""])

    fields: dict[str, object] = {name: first(sources)[0] for name, sources in _FIELDS.items()}
    fields["keywords"] = distinct(word for listing in first(_KEYWORDS) for word in split_keywords(listing))
    _drop_keyword_lists(page)
    etree.strip_elements(page, "nav", "footer", with_tail=False)  # trafilatura keeps them on a short page
    text = trafilatura.extract(page, include_comments=False) or ""
    return text, first(_TITLES)[0], {name: value for name, value in fields.items() if value}


def page_in_archive(stream: BinaryIO, name: str) -> BinaryIO:
    """The HTML of a page that a browser saved as a single MHTML file."""
    content = stream.read(limits.RECORD_CHARACTERS + 1)
    if len(content) > limits.RECORD_CHARACTERS:
        raise FahrasError(f"{name}: it is over the limit of {limits.RECORD_CHARACTERS:,} bytes. Save it as HTML only.")
    try:
        page = next(part for part in email.message_from_bytes(content).walk() if part.get_content_type() == "text/html")
    except (StopIteration, RecursionError):
        raise FahrasError(f"{name}: this MHTML file holds no page, or is damaged. Save the page again.") from None
    html: Any = page.get_payload(decode=True)
    return io.BytesIO(html)


def _metadata(page: lxml.html.HtmlElement) -> Iterator[tuple[str, str]]:
    title = " ".join(page.findtext(".//title", "").split())
    yield "title", title
    for heading in page.iter("h1"):
        # A page's title is its headline and the site's name, and either may be the first heading.
        words = " ".join(heading.text_content().split())
        if not title or (2 * len(words) > len(title) and words in title):
            yield "h1", words
    for meta in page.iter("meta"):
        for attribute in ("name", "property", "itemprop"):
            yield meta.get(attribute, ""), meta.get("content", "")
    for link in page.iter("link"):
        if "canonical" in _relations(link):
            yield "rel:canonical", link.get("href", "")
    yield from (("rel:tag", link.text_content()) for link in _keyword_links(page))
    for script in page.iter("script"):
        if script.get("type", "").lower().startswith("application/ld+json"):
            yield from _linked_data(script.text or "")


def _linked_data(script: str) -> Iterator[tuple[str, str]]:
    """What schema.org markup says of the article itself, and not of the site or of related articles."""
    try:
        data = orjson.loads(script)
    except orjson.JSONDecodeError:
        return
    graphs = (item.get("@graph", item) for item in _listed(data) if isinstance(item, dict))
    for item in (item for graph in graphs for item in _listed(graph) if isinstance(item, dict)):
        if any(str(kind).endswith(("Article", "Posting", "Report")) for kind in _listed(item.get("@type"))):
            for name, values in item.items():
                texts = (value.get("name") if isinstance(value, dict) else value for value in _listed(values))
                yield from ((f"ld:{name}", unescaped(text)) for text in texts if isinstance(text, str))
            return


def _drop_keyword_lists(page: lxml.html.HtmlElement) -> None:
    """Left in the text, they would give the answers away to whatever is measured against them."""
    lists = defaultdict(list)
    for link in _keyword_links(page):
        lists[link.getparent()].append(link)
    for parent, links in lists.items():
        listed = sum(len(link.text_content().split()) for link in links)
        if parent is not None and 3 * listed >= len(parent.text_content().split()):  # not links inside a sentence
            for link in links:
                link.drop_tree()


def _keyword_links(page: lxml.html.HtmlElement) -> list[lxml.html.HtmlElement]:
    return [link for link in page.iter("a") if _relations(link) == ["tag"]]


def _relations(link: lxml.html.HtmlElement) -> list[str]:
    return link.get("rel", "").lower().split()


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
