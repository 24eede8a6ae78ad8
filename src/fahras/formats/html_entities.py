"""Character references such as `&amp;`, which wikitext, TREC's form and web pages share."""

import html
import re

ENTITY = r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});"
_ENTITY = re.compile(ENTITY)


def unescaped(text: str) -> str:
    """Only whole entities count: html.unescape alone would also change `&copy=1` in an address."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
