"""A batch of texts as arrays: what each word is, and how it joins the word before."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fahras.arabic.normalize import INVISIBLE
from fahras.keyphrases.grammar import JOINTS, Class, Joint
from fahras.keyphrases.word_rows import ALI, BLANK, ROW, row_of
from fahras.knowledge.arrays import Array
from fahras.knowledge.reading import Reading

LONGEST = 5
"""The most words in a phrase."""


class Syntax(NamedTuple):
    """The arrays have an entry for each word. A blank follows each text, and LONGEST more follow the last."""

    readings: Sequence[Reading]
    starts: list[int]
    """The place of each text's first word, and of the last blanks."""
    origins: Array
    """The start of the word's text."""
    sizes: Array
    """How many words its text has."""
    joints: Array
    classes: Array
    terms: Array
    """A hash that the word's inflections share."""
    traits: Array
    marks: Array
    rarities: Array
    attached: Array
    """How many of its first letters to leave out of a phrase that it opens."""


_SPACE = re.compile(f"(?:[^\\S\n\r\u2028\u2029\t]|[{INVISIBLE}])*+|[-'’]")
_LINE = re.compile("[\n\r\u2028\u2029]")
_QUOTE = re.compile('["«»“”()#]')
# Until hashtags are marked, their gaps have codes of their own. A code's low bits are its joint.
_UNDERSCORE, _HASH, _JOINT_BITS = 32, 64, 31
_HASHTAG = re.compile(b"[%c-%c]%c*+\0" % (_HASH, _HASH + _JOINT_BITS, _UNDERSCORE))
_AS_JOINTS = bytes(code & _JOINT_BITS for code in range(256))
_EDGE = int(Joint.LINE)
_DOUBTFUL = re.compile(re.escape(bytes([ALI])) + b"|" + re.escape(bytes([Class.PREPOSITION, Class.VERB])))
_GOVERNABLE = (Class.NOUN, Class.THE_NOUN, Class.OWNED)


class _Breaks(dict[str, int]):
    """The joint that each gap makes, or zero for one that parts nothing. A few thousand short gaps are kept."""

    def __missing__(self, gap: str) -> int:
        if gap == "_":
            code = _UNDERSCORE
        elif _SPACE.fullmatch(gap):
            code = 0
        else:
            code = Joint.LINE if _LINE.search(gap) else Joint.QUOTE if _QUOTE.search(gap) else Joint.PUNCTUATION
            code |= _HASH * gap.endswith("#")
        if len(gap) < 16 and len(self) < 4096:
            self[gap] = code
        return code


_break_of = _Breaks().__getitem__


def parse(readings: Sequence[Reading]) -> Syntax:
    rows, breaks, starts, sizes = bytearray(), bytearray(), [0], []
    for reading in readings:
        rows += b"".join(map(row_of, reading.words))
        rows += BLANK
        breaks += _breaks(reading.gaps)
        starts.append(len(breaks))
        sizes.append(len(reading.words))
    rows += BLANK * LONGEST
    breaks += bytes(LONGEST)
    classes, particles, *columns = np.ndarray((ROW.size // 8, len(breaks)), "<i8", rows, 0, (8, ROW.size))
    for doubtful in _DOUBTFUL.finditer(rows[:: ROW.size]):
        _reconsider(doubtful.end() - 1, classes.data, particles.data, breaks)
    joints = np.frombuffer(breaks, np.uint8).astype(np.intp)
    later = joints[1:]
    np.maximum(later, JOINTS[classes[:-1], particles[1:], classes[1:]], out=later)
    of_texts = np.array([starts, [*sizes, 0]]).repeat([*[size + 1 for size in sizes], LONGEST], axis=1)
    return Syntax(readings, starts, of_texts[0], of_texts[1], joints, classes, *columns)


def _breaks(gaps: list[str]) -> bytearray:
    breaks = bytearray(map(_break_of, gaps))
    hashtags, breaks = _HASHTAG.finditer(breaks), breaks.translate(_AS_JOINTS)
    for hashtag in hashtags:  # it ends a phrase, though only a space follows it
        breaks[hashtag.end() - 1] = Joint.QUOTE
    breaks[0] = breaks[-1] = _EDGE
    return breaks


def _reconsider(place: int, classes: memoryview, particles: memoryview, breaks: bytearray) -> None:
    """Correct the class that a word has out of context."""
    if classes[place] == ALI:
        named = classes[place - 1] == Class.NAME and not breaks[place]
        governs = not breaks[place + 1] and classes[place + 1] in _GOVERNABLE
        classes[place] = Class.PREPOSITION if governs and not named else Class.NAME
    elif not breaks[place] and not particles[place]:  # no verb follows a preposition
        classes[place] = Class.NOUN_OR_VERB
