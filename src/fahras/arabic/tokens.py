"""Tokens and sentences, as code-point offsets into the untouched text. No token holds white space."""

import re
import unicodedata

from fahras.arabic.normalize import INVISIBLE, MARKS

Span = tuple[int, int]

_LETTERS = (
    "\u0621-\u063f\u0641-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06ee\u06ef\u06fa-\u06fc\u06ff\u0750-\u077f"
    "\u08a0-\u08c8\ufb50-\ufbb1\ufbd3-\ufc5d\ufc64-\ufd3d\ufd50-\ufdc7\ufdf0-\ufdf9\ufe80-\ufefc"
)
# Whole phrases in one character, such as ﷺ, which people type with no space before them.
_PHRASES = "\ufdfa-\ufdfd"
# `\w` lacks combining marks, without which Indic and decomposed Latin words fall apart.
_COMBINING = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c) in ("Mn", "Mc"))
_OTHER = f"[^\\W_{_LETTERS}{_PHRASES}{MARKS}]"

_ARABIC_WORD = f"[{_LETTERS}][{_LETTERS}{MARKS}]*+(?:[{INVISIBLE}]++[{_LETTERS}{MARKS}]++)*+"
_NUMBER = f"\\d++(?:[.,٫٬]\\d++)*+(?!{_OTHER})"
_OTHER_WORD = f"{_OTHER}++(?:[{_COMBINING}]++{_OTHER}*+|[{INVISIBLE}]++{_OTHER}++)*+"
_TOKEN = re.compile(f"({_ARABIC_WORD}|{_NUMBER}|{_OTHER_WORD}|[{_PHRASES}])")

_ENDS_ADDRESS = "«»“”،؛"
_FROM_LATIN = re.compile(r"[A-Za-z0-9@.+_-]\S++")
"""Where an address may lie. It is found ten times as fast as the address itself."""
_ADDRESS = re.compile(
    rf"(?<![a-z0-9.+_-])(?:(?:https?://|www\.|(?:[a-z0-9-]++\.)++[a-z]{{2,}}+/)[^\s{_ENDS_ADDRESS}]*+"
    r"|[a-z0-9.+_-]++@[a-z0-9-]++(?:\.[a-z0-9-]++)++)|@\w++",
    re.IGNORECASE,
)
# A full stop after a lone letter is an abbreviation's: د. أحمد، ق.م.
_SENTENCE_END = re.compile(r"""(?:[!?؟…۔]|(?<!\b[^\W\d])\.(?![\da-zA-Z]))[.!?؟…]*+["'»”’)\]]*+|[\n\r\u2028\u2029]""")


def words(text: str) -> list[str]:
    """The tokens as typed. URLs, e-mail addresses, @names, emoji and punctuation give none."""
    return _TOKEN.findall(_without_addresses(text))


def chunks(text: str) -> list[str]:
    """Pieces that have the text's words between them, cut far faster than the words can be."""
    for mark in _ENDS_ADDRESS:
        text = text.replace(mark, " ")
    return text.split()


def split(text: str) -> list[str]:
    """Gaps and tokens in turn, starting and ending with a gap; their lengths add up to the text's."""
    return _TOKEN.split(_without_addresses(text))


def spans(text: str) -> list[Span]:
    """Where each of `words(text)` lies."""
    return [match.span() for match in _TOKEN.finditer(_without_addresses(text))]


def sentences(text: str) -> list[Span]:
    """Where each sentence lies, with its closing punctuation and without the space around it."""
    masked = _without_addresses(text)
    found, start = [], 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(masked)), len(text)]:
        if _TOKEN.search(masked, start, end):
            sentence = text[start:end]
            found.append((end - len(sentence.lstrip()), start + len(sentence.rstrip())))
        start = end
    return found


def _without_addresses(text: str) -> str:
    """Blank out addresses, keeping every offset."""
    if "/" in text or "@" in text or "w." in text or "W." in text:
        return _FROM_LATIN.sub(_blanked, text)
    return text


def _blanked(chunk: re.Match[str]) -> str:
    return _ADDRESS.sub(lambda address: "\0" * len(address[0]), chunk[0])
