"""A batch of texts as arrays: what each word is, and how it joins the word before."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from fahras.arabic.normalize import INVISIBLE
from fahras.keyphrases.grammar import JOINTS, Class, Joint
from fahras.keyphrases.word_rows import ALI, ROW, ROWS
from fahras.knowledge.arrays import Array
from fahras.knowledge.numbering import Facts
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
    wordings: Array
    """A hash of the word itself."""


_SPACE = re.compile(f"(?:[^\\S\n\r\u2028\u2029\t]|[{INVISIBLE}])*+|[-'’]")
_LINE = re.compile("[\n\r\u2028\u2029]")
_QUOTE = re.compile('["«»“”()#]')
# Until hashtags are marked, their gaps have codes of their own. A code's low bits are its joint.
_UNDERSCORE, _HASH, _JOINT_BITS = 32, 64, 31
_HASHTAG = re.compile(b"[%c-%c]%c*+\0" % (_HASH, _HASH + _JOINT_BITS, _UNDERSCORE))
_AS_JOINTS = np.arange(256) & _JOINT_BITS
_EDGE = int(Joint.LINE)
_DOUBTFUL = re.compile(re.escape(bytes([ALI])) + b"|" + re.escape(bytes([Class.PREPOSITION, Class.VERB])))
_GOVERNABLE = (Class.NOUN, Class.THE_NOUN, Class.OWNED)


def parse(readings: Sequence[Reading]) -> Syntax:
    """There must be at least one, and they must share their numbering, as those of one `Reader.read_many` do."""
    seen, words, gaps, *_ = zip(*[reading.numbered for reading in readings], strict=True)
    lengths = list(map(len, words))
    starts = list(accumulate(lengths, initial=0))
    numbers = np.concatenate([*words, words[-1][-1:].repeat(LONGEST)])
    rows = seen[0].words.columns(ROWS, numbers)[0].take(numbers)
    columns = rows.view("<i8").reshape(-1, ROW.size // 8).T.copy()
    particles, classes = columns[0], columns[1]

    numbers = np.concatenate([*gaps, gaps[-1][-1:].repeat(LONGEST)])
    of_texts = np.array([starts, [length - 1 for length in lengths] + [0]])
    joints = _breaks(seen[0].gaps.columns(_BREAKS, numbers)[0][numbers], of_texts[0])
    for doubtful in _DOUBTFUL.finditer(classes.astype(np.uint8).data):
        _reconsider(doubtful.end() - 1, classes.data, particles.data, joints.data)
    later = joints[1:]
    np.maximum(later, JOINTS[classes[:-1], particles[1:], classes[1:]], out=later)
    of_texts = of_texts.repeat([*lengths, LONGEST], axis=1)
    return Syntax(readings, starts, of_texts[0], of_texts[1], joints, *map(columns.__getitem__, range(1, len(columns))))


def _break_of(gap: str) -> tuple[int]:
    """The joint that a gap makes, or zero for one that parts nothing."""
    if gap == "_":
        return (_UNDERSCORE,)
    if _SPACE.fullmatch(gap):
        return (0,)
    joint = Joint.LINE if _LINE.search(gap) else Joint.QUOTE if _QUOTE.search(gap) else Joint.PUNCTUATION
    return (joint | _HASH * gap.endswith("#"),)


_BREAKS: Facts[str] = Facts(_break_of, np.uint8)


def _breaks(codes: Array, starts: Array) -> Array:
    codes[starts - 1] = _EDGE
    breaks: Array = _AS_JOINTS.take(codes)
    for hashtag in _HASHTAG.finditer(codes.data):  # it ends a phrase, though only a space follows it
        breaks[hashtag.end() - 1] = Joint.QUOTE
    breaks[starts] = _EDGE
    return breaks


def _reconsider(place: int, classes: memoryview, particles: memoryview, breaks: memoryview) -> None:
    """Correct the class that a word has out of context."""
    if classes[place] == ALI:
        named = classes[place - 1] == Class.NAME and not breaks[place]
        governs = not breaks[place + 1] and classes[place + 1] in _GOVERNABLE
        classes[place] = Class.PREPOSITION if governs and not named else Class.NAME
    elif not breaks[place] and not particles[place]:  # no verb follows a preposition
        classes[place] = Class.NOUN_OR_VERB
