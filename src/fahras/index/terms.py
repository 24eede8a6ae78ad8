"""The terms that a text is indexed and searched by. A term's first character is its kind.

The inverted index knows a term by its key: 60 bits of a hash of its text, and its kind in the other four. Among ten
million terms, one look-up in 10¹¹ meets another term's key.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from itertools import chain

from fahras.arabic import ANALYZER_VERSION, Word, analyze_word, tokens
from fahras.arabic.normalize import fold, is_plain
from fahras.knowledge.name_keys import parts

VERSION = f"{ANALYZER_VERSION}-4"
"""Raise the last number when a document's terms or their files would change: indexes then rebuild themselves."""

FORM, LEMMA, ROOT = "f", "l", "r"
STOP = "_"
"""A stop word's lemma, which is kept for quoted phrases."""
TITLE, KEYPHRASE, ACCEPTED = MARKS = "t", "k", "a"
"""A lemma that a document has in such a place."""
CONCEPT, COUNTED, MATCHED = "c", "#", "="
KINDS = {kind: code for code, kind in enumerate((FORM, LEMMA, ROOT, STOP, *MARKS, CONCEPT, COUNTED, MATCHED))}
KIND_BITS = 0b1111

_FIRST_BYTES = {kind: [bytes([byte & ~KIND_BITS | code]) for byte in range(256)] for kind, code in KINDS.items()}
_LONGEST_TERM = 100
_MOST_CHUNKS_KEPT = 300_000  # about 60 MB
_LONGEST_CHUNK_KEPT = 64
_LONG_VOWELS = re.compile("(?<=.)[اويه]")


def terms_of(text: str) -> list[str]:
    return list(chain.from_iterable(map(of_chunk, chunks(text))))


def of_kind(kind: str, text: str) -> list[str]:
    return [term for term in terms_of(text) if term[0] == kind]


def of_chunk(chunk: str) -> tuple[str, ...]:
    """Of what stands between two spaces."""
    return (_of_chunk if len(chunk) <= _LONGEST_CHUNK_KEPT else _of_chunk.__wrapped__)(chunk)


def chunks(text: str) -> list[str]:
    """Punctuation that stays on a word makes it a new one to the caches, so the commonest goes first."""
    if "/" not in text and "@" not in text and "w." not in text and "W." not in text:  # an address may have any
        text = text.replace(". ", "  ").replace("(", " ").replace(")", " ").replace('"', " ").replace(":", " ")
    return tokens.chunks(text)


def as_term(kind: str, text: str) -> str:
    return kind + text[:_LONGEST_TERM]


@lru_cache(1 << 15)
def key(term: str) -> bytes:
    """A little-endian number."""
    digest = blake2b(term[1:].encode(), digest_size=8).digest()
    return _FIRST_BYTES[term[0]][digest[0]] + digest[1:]


def number_of(term: str) -> int:
    """Its key, as arrays hold it."""
    return int.from_bytes(key(term), "little", signed=True)


class KeysOfChunks(dict[str, bytes]):
    """The keys of each chunk's terms, end to end."""

    def __init__(self, analyze: Callable[[str], Word]) -> None:
        self._analyze = analyze

    def of_text(self, text: str) -> bytes:
        return b"".join(map(self.__getitem__, chunks(text)))

    def __missing__(self, chunk: str) -> bytes:
        if is_plain(chunk) or (words := tokens.words(chunk)) == [chunk]:
            found = b"".join(map(key, _of_word(self._analyze(chunk))))
        else:
            found = b"".join(map(self.__getitem__, words))
        if len(self) >= _MOST_CHUNKS_KEPT:
            self.clear()
        if len(chunk) <= _LONGEST_CHUNK_KEPT:
            self[chunk] = found
        return found


@lru_cache(1 << 16)
def _of_chunk(chunk: str) -> tuple[str, ...]:
    if is_plain(chunk):
        return _of_word(analyze_word(chunk))
    return tuple(term for word in tokens.words(chunk) for term in _of_word(analyze_word(word)))


def _of_word(word: Word) -> tuple[str, ...]:
    lemma = fold(word.lemma)[:_LONGEST_TERM]
    if word.stop or (len(word.spelling) < 2 and word.pos not in ("number", "foreign")):
        return (STOP + lemma,)
    form = FORM + word.spelling[:_LONGEST_TERM]
    if word.pos == "name" and len(names := parts(word.base)) > 1:  # عبدالله is filed as عبد الله
        return form, *(term for term in terms_of(" ".join(names)) if term[0] != FORM)
    # A word with no root has its consonants instead, on which the spellings of a foreign name agree.
    return form, ROOT + (word.root or _LONG_VOWELS.sub("", lemma)), LEMMA + lemma


keys_of_chunks = KeysOfChunks(analyze_word.__wrapped__)  # it takes the place of the analyser's own cache
