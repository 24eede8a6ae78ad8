"""Bytes as text and as lines."""

import codecs
import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TextIO

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.files import Progress, look_ahead, open_binary

# With the byte order mark at the joint of two files, and the mark with which DOS ended one.
BLANKS = " \t\r\n\xa0\x1a\ufeff"
# What is left around a table or records that were copied from a chat or from Markdown.
FENCE = r"```\w*+"

_FILLER = re.compile(rf"[{BLANKS}]*+(?:{FENCE}[{BLANKS}]*+)?")
_SAMPLE_BYTES = 1 << 18
_ARABIC_LETTER = re.compile("[\u0621-\u064a]")
_LINE_END = re.compile(r"\r\n?|\n")
_ENCODINGS = "UTF-8, UTF-16 or windows-1256"
# Bytes that do not decode become this mark, which no decoder gives, so that they spoil one record and not the run.
_UNDECODED = "\udcff"
codecs.register_error("fahras.mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))


def decode(stream: BinaryIO, name: str) -> tuple[str, TextIO]:
    """The start of the text, to tell its format by, and the whole text with its line ends untouched."""
    from charset_normalizer import from_bytes

    head, stream = look_ahead(stream, _SAMPLE_BYTES)
    head = _whole_characters(head)
    matches = from_bytes(head, cp_isolation=["utf_8", "utf_16", "cp1256"], threshold=math.inf)
    # Posts and tables look messy, hence the threshold. Any bytes are valid windows-1256, so it comes last.
    match = min(matches, key=lambda match: match.encoding == "cp1256")
    encoding, start = match.encoding.replace("utf_8", "utf_8_sig"), str(match)
    if encoding == "cp1256":
        _refuse_damaged_utf_8(head, name)
    # Text may hold a stray zero byte; data that only happens to decode is full of them.
    if (encoding == "cp1256" and match.chaos >= 1) or start.count("\0") > 1 + len(start) // 100:
        raise FahrasError(f"{name}: this is not text in {_ENCODINGS}, or it is damaged or cut short. Save it as UTF-8.")
    return start, io.TextIOWrapper(stream, encoding, errors="fahras.mark", newline="")


def read_whole(text: TextIO, name: str) -> str:
    content = text.read(limits.RECORD_CHARACTERS + 1)
    if fault := fault_in(content, _first_undecoded(content, name)):
        raise fault
    return content


def text_of(path: Path) -> str:
    with open_binary(path, allow_empty=True) as stream:
        return read_whole(decode(stream, str(path))[1], str(path))


def numbered_lines(path: Path, on_progress: Progress | None = None) -> Iterator[tuple[str, str]]:
    """The place and the text, without its end, of each line that is not filler."""
    with open_binary(path, on_progress) as stream:
        for number, line in enumerate(read_lines(decode(stream, str(path))[1]), 1):
            where = f"{path}, line {number}"
            if fault := fault_in(line, where):
                raise fault
            if not is_filler(line):
                yield where, line.lstrip("\ufeff").rstrip("\r\n\x1a")


def is_filler(line: str) -> bool:
    return bool(_FILLER.fullmatch(line))


def read_lines(text: TextIO) -> Iterator[str]:
    """Each line with its end. Of a line past the limit, only enough is kept for `fault_in` to refuse it."""
    most = limits.RECORD_CHARACTERS + 1
    while line := text.readline(most):
        yield line
        while len(line) == most and line[-1] not in "\r\n":
            line = text.readline(most)


def fault_in(content: str, where: str) -> FahrasError | None:
    if len(content) > limits.RECORD_CHARACTERS:
        return limits.too_long(where)
    return _undecodable(where) if _UNDECODED in content else None


def without_surrogates(content: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return content.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _first_undecoded(content: str, name: str) -> str:
    place = content.find(_UNDECODED)
    return name if place < 0 else f"{name}, line {1 + len(_LINE_END.findall(content, 0, place))}"


def _refuse_damaged_utf_8(head: bytes, name: str) -> None:
    """One stray byte would turn every word to nonsense, and nobody would be told."""
    content = head.decode("utf_8", "fahras.mark")
    if len(_ARABIC_LETTER.findall(content)) > 2 * content.count(_UNDECODED) > 0:
        raise _undecodable(_first_undecoded(content, name))


def _undecodable(where: str) -> FahrasError:
    return FahrasError(
        f"{where}: some bytes are damaged, or the file is not all in one of {_ENCODINGS}. "
        "Correct them, or save the file as UTF-8."
    )


def _whole_characters(sample: bytes) -> bytes:
    """A full sample may end inside a UTF-8 sequence or a UTF-16 pair, and would then be neither."""
    if len(sample) < _SAMPLE_BYTES:
        return sample
    for end in range(len(sample) - 2, 0, -2):
        if sample[end] >> 6 != 0b10 and not any(0xDC <= byte <= 0xDF for byte in sample[end : end + 2]):
            return sample[:end]
    return sample
