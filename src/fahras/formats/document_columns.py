"""Which of a record's columns hold a document's text, id and title."""

from functools import lru_cache
from typing import NamedTuple

from fahras.formats.records import listed, matching_headers, named_headers
from fahras.formats.rows import header_key

# The first group that a record has decides. Two headers of one group are ambiguous.
_TEXT_GROUPS = (
    ("text", "نص"),
    (
        *("full text", "content", "contents", "body", "article text", "tweet text", "post text", "raw content"),
        *("النص الكامل", "محتوى", "متن", "مضمون", "نص المقال", "نص التغريدة", "نص المنشور", "نص الخبر", "نصوص"),
    ),
    (
        *("tweet content", "post content", "comment text", "message text", "review text", "document text"),
        *("محتوى المنشور", "محتوى التغريدة", "محتوى المقال", "محتوى الخبر", "نص المقالة", "نص التعليق", "نص الرسالة"),
    ),
    (
        *("article", "tweet", "post", "message", "comment", "review", "sentence", "paragraph", "document", "story"),
        *("abstract", "summary", "description", "caption", "question", "query"),
        *("مقال", "مقالة", "تغريدة", "منشور", "رسالة", "تعليق", "جملة", "فقرة", "وثيقة", "خبر"),
        *("ملخص", "مستخلص", "وصف", "سؤال"),
    ),
)
TITLE_COLUMNS = ("title", "headline", "عنوان")
# These come even after a title, since they may hold a count.
_PLURALS = ("texts", "tweets", "posts", "articles", "comments", "تغريدات", "منشورات", "مقالات", "تعليقات", "أخبار")
_IDS = ("id", "doc id", "document id", "tweet id", "post id", "article id", "معرف", "رقم", "رقم تسلسلي")


class Columns(NamedTuple):
    text: str
    id: str | None
    title: str | None
    lead: tuple[str, ...] = ()
    """Columns that are read before the text, a line for each."""


class ColumnChooser:
    """Chooses by the usual headers, unless the user has named a column. With `titled`, a title leads the text."""

    def __init__(self, text_column: str | None, id_column: str | None, titled: bool = False) -> None:
        self._text_column, self._id_column, self._titled = text_column, id_column, titled and not text_column
        self._text_groups = ((text_column,),) if text_column else (*_TEXT_GROUPS, TITLE_COLUMNS, _PLURALS)
        self._ids = (id_column,) if id_column else _IDS
        self.named = bool(text_column or id_column)
        self.known = {header_key(name) for group in (*self._text_groups, self._ids, TITLE_COLUMNS) for name in group}
        self.known |= {header_key(part) for part in (text_column or "").split("+") if part}
        self.choose = lru_cache(maxsize=256)(self._choose)

    def _choose(self, headers: tuple[str, ...]) -> Columns | str:
        """The columns, or why they cannot be told."""
        ids = matching_headers(headers, self._ids)
        if self._id_column and not ids:
            return f"there is no column {self._id_column!r}, only {listed(headers)}. Name one with --id-column."
        texts = next((found for group in self._text_groups if (found := matching_headers(headers, group))), [])
        lead: list[str] = []
        if self._text_column and not texts:
            if not (parts := named_headers(headers, self._text_column)):
                return f"there is no column {self._text_column!r}, only {listed(headers)}. Name one with --text-column."
            lead, texts = parts[:-1], parts[-1:]
        if not texts:
            return (
                f"the text column cannot be told among {listed(headers)}. "
                "Name it with --text-column, or add a header row if there is none."
            )
        if len(texts) > 1 and texts[0] != (self._text_column or "text"):
            return (
                f"the text could be in any of the columns {listed(texts)}. "
                "Choose one with --text-column, or join several with +."
            )
        titles = [title for title in matching_headers(headers, TITLE_COLUMNS) if title != texts[0]]
        lead = titles[:1] if self._titled else lead
        return Columns(texts[0], next(iter(ids), None), next(iter(titles), None), tuple(lead))
