"""The passage of a document that shows best why it was found."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby

from fahras.arabic import tokens
from fahras.arabic.normalize import is_plain
from fahras.arabic.tokens import Span
from fahras.index.ranking import Weights
from fahras.index.results import Snippet
from fahras.index.terms import LEMMA, ROOT, as_written, of_chunk

LENGTH = 240
_SEARCHED_CHARACTERS = 1_000_000
_SEARCHED_WORD_BY_WORD = 20_000
# Every form of a root keeps its strong letters: all but hamza, ه and the long vowels.
_NOT_STRONG = re.compile("[^بت-غف-ن]")
_NEVER_ADDED = frozenset("ثجحخذرزشصضظعغق")  # by a template or a clitic
# Words are sought in a copy of the text with a byte for each character, whose patterns compile and run twice as fast.
_BYTES = "cp1256"
_ANY_WORD, _NOT_ARABIC = re.compile(rb"\?[^ ]*"), re.compile(rb"x[^ ]*")

_Matched = frozenset[str]


def _class_of(character: str) -> str:
    """A character that has no byte becomes a question mark too: like a Persian letter, it could be anything."""
    if not character.isalnum() or "ء" <= character <= "ي":
        return character
    return "?" if character > "ي" else "x"


_CLASSES = "".join(map(_class_of, bytes(range(256)).decode(_BYTES))).encode(_BYTES)


class Highlighter:
    """For one query. Analysing words is slow, so only those with the consonants of one of its roots are tried."""

    def __init__(self, weights: Weights, concepts: Collection[str]) -> None:
        self._terms, self.concepts = frozenset(weights), concepts

    @cached_property
    def _likely(self) -> set[re.Pattern[bytes]]:
        roots = [term for term in self._terms if term[0] == ROOT] or [term for term in self._terms if term[0] == LEMMA]
        return {*map(_pattern_of, roots), _ANY_WORD} if self._terms else set()

    def snippet(self, text: str, mentions: Mapping[str, Sequence[Span]]) -> Snippet:
        marks: dict[Span, _Matched] = {}
        head = text[:_SEARCHED_CHARACTERS].encode(_BYTES, "replace").translate(_CLASSES)
        # Each pattern takes the rest of its word, so a word is known by its end.
        for end in {match.end() for pattern in self._likely for match in pattern.finditer(head)}:
            piece = text[text.rfind(" ", 0, end) + 1 : end]
            if matched := self._terms.intersection(of_chunk(piece)):
                if is_plain(piece):
                    marks[end - len(piece), end] = matched
                else:
                    marks.update(word for word in self._words(text, end - len(piece), end) if word[1])
        for title in self.concepts:
            for mention in mentions.get(title, ()):
                marks |= {span: matched | {title} for span, matched in self._words(text, *mention)}
        if not marks and self._terms:  # an irregular form, such as a plural from another root
            end = text.find(" ", _SEARCHED_WORD_BY_WORD) % (len(text) + 1)
            marks = {span: matched for span, matched in self._words(text, 0, end) if matched}
        spans = sorted(marks)
        first, last = _richest(spans, marks) if spans and len(text) > LENGTH else (0, 0)
        start, end = _widened(text, first, last)
        inside = [(left - start, right - start) for left, right in spans if start <= left and right <= end]
        return Snippet(start, text[start:end], inside)

    def _words(self, text: str, start: int, end: int) -> Iterator[tuple[Span, _Matched]]:
        piece = text[start:end]
        for left, right in [(0, len(piece))] if is_plain(piece) else tokens.spans(piece):
            yield (start + left, start + right), self._terms.intersection(of_chunk(piece[left:right]))


@lru_cache(1 << 13)
def _pattern_of(term: str) -> re.Pattern[bytes]:
    """One for each root, since a pattern that starts with a letter is fast, and other queries use it again."""
    root = as_written(term)
    if not "ء" <= root[:1] <= "ي":
        return _NOT_ARABIC
    first, *rest = [letter for letter, _ in groupby(_NOT_STRONG.sub("", root))][:3] or ["[^ ]"]
    alien = "".join(sorted(_NEVER_ADDED.difference(root))) or "\0"
    letters = "".join(f"[^ {alien}]{{0,7}}{letter}" for letter in rest)
    return re.compile(f"{first}(?<![{alien}].){letters}(?![ء-ي]{{0,6}}[{alien}])[^ ]*".encode(_BYTES))


def _richest(spans: list[Span], marks: Mapping[Span, _Matched]) -> Span:
    """The earliest run of matches that fits in a snippet and has the most distinct terms."""
    latest: dict[str, int] = {}  # where each term last began
    most, best = 0, (0, 0)
    for start, end in spans:
        latest.update(dict.fromkeys(marks[start, end], start))
        if len(latest) > most:
            latest = {term: at for term, at in latest.items() if end - at <= LENGTH or at == start}
            if len(latest) > most:
                most, best = len(latest), (min(latest.values()), end)
    return best


def _widened(text: str, first: int, last: int) -> Span:
    """To the full length, a third of it before the matches, and cut at spaces where there are any."""
    start = max(min(first - max(LENGTH - (last - first), 0) // 3, len(text) - LENGTH), 0)
    end = min(start + LENGTH, len(text))
    if start:
        start = text.find(" ", start - 1, first) + 1 or first
    if end < len(text) and (space := text.rfind(" ", last, end + 1)) > start:
        end = space
    return start, end
