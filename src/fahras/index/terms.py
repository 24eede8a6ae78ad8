"""The terms that a text is indexed and searched by. Each distinct word is analysed once.

A term's first character is its kind. Its Arabic letters are transliterated, since ASCII strings reach tantivy without
being encoded, and take it half the time.
"""

import re
from typing import NamedTuple

from fahras.arabic import ANALYZER_VERSION, Word, analyze_word, tokens
from fahras.arabic.normalize import fold, is_plain
from fahras.knowledge.name_keys import parts

VERSION = f"{ANALYZER_VERSION}-3"
"""Raise the last number when a document's terms would change: indexes then rebuild themselves."""

FORM, LEMMA, ROOT = "f", "l", "r"
STOP = "_"
"""A stop word's lemma, which is kept for quoted phrases."""

# No token has a capital or one of these signs.
_ARABIC, _ASCII = "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي", "ABCDEFGHIJKLMNOPQRSTUVWXYZ#$%&*+<>@^"
_TO_ASCII = [ord(_ASCII[at]) if (at := _ARABIC.find(chr(code))) >= 0 else code for code in range(0x700)]
_TO_ARABIC = str.maketrans(_ASCII, _ARABIC)

_LONGEST_TERM = 100
_MOST_CHUNKS_KEPT = 300_000  # about 70 MB
_LONGEST_CHUNK_KEPT = 64
_LONG_VOWELS = re.compile("(?<=.)[اويه]")


class Terms(NamedTuple):
    """Two runs of terms with spaces between them: forms and roots; and lemmas, with the stop words."""

    words: str
    lemmas: str


def terms_of(text: str) -> Terms:
    found = of_chunks(chunks(text)).split("\t")
    return Terms(" ".join(found[0::2]), " ".join(found[1::2]))


def chunks(text: str) -> list[str]:
    """Punctuation that stays on a word makes it a new one to the caches, so the commonest goes first."""
    if "/" not in text and "@" not in text and "w." not in text and "W." not in text:  # an address may have any
        text = text.replace(". ", "  ").replace("(", " ").replace(")", " ").replace('"', " ").replace(":", " ")
    return tokens.chunks(text)


def of_chunks(pieces: list[str]) -> str:
    """The two fields of `Terms` for each, with tabs between them all."""
    return "\t".join(map(_cache.__getitem__, pieces))


def of_chunk(piece: str) -> list[str]:
    """Every term, of any kind."""
    return _cache[piece].split()


def of_text(text: str) -> list[str]:
    """Every term, of any kind."""
    return of_chunks(chunks(text)).split()


def of_kind(kind: str, text: str) -> list[str]:
    return [term for term in of_text(text) if term[0] == kind]


def as_term(kind: str, text: str) -> str:
    return kind + text[:_LONGEST_TERM].replace(" ", "_").translate(_TO_ASCII)


def as_written(term: str) -> str:
    return term[1:].translate(_TO_ARABIC)


class _TermsOfChunks(dict[str, str]):
    """The two fields, with a tab between, of what stands between two spaces. Strings take less memory than tuples."""

    def __missing__(self, chunk: str) -> str:
        if is_plain(chunk) or (words := tokens.words(chunk)) == [chunk]:
            found = fields_of(analyze_word.__wrapped__(chunk))
        elif len(words) == 1:
            found = self[words[0]]
        else:
            found = "\t".join(terms_of(" ".join(words))) if words else "\t"
        if len(self) >= _MOST_CHUNKS_KEPT:
            self.clear()
        if len(chunk) <= _LONGEST_CHUNK_KEPT:
            self[chunk] = found
        return found


def fields_of(word: Word) -> str:
    """The two of `Terms`, with a tab between."""
    lemma, is_arabic = fold(word.lemma), word.pos not in ("number", "foreign")
    if word.stop or (is_arabic and len(word.spelling) < 2):
        return "\t" + as_term(STOP, lemma)
    if word.pos == "name" and len(names := parts(word.base)) > 1:  # عبدالله is filed as عبد الله
        words, lemmas = terms_of(" ".join(names))
        return f"{as_term(FORM, word.spelling)} {' '.join(t for t in words.split() if t[0] != FORM)}\t{lemmas}"
    # A word with no root has its consonants instead, on which the spellings of a foreign name agree.
    form, root = word.spelling, word.root or _LONG_VOWELS.sub("", lemma)
    if not is_arabic or len(form) > _LONGEST_TERM:
        return f"{as_term(FORM, form)} {as_term(ROOT, root)}\t{as_term(LEMMA, lemma)}"
    return f"{FORM}{form} {ROOT}{root}\t{LEMMA}{lemma}".translate(_TO_ASCII)


_cache = _TermsOfChunks()  # it takes the place of the analyser's own cache
