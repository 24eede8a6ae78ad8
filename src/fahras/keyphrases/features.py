"""What the default ranker knows of each candidate.

Every feature depends on a few small integers. Those that depend on the same ones make a table, which is weighed
once, when a model is opened. To score a candidate is then to look it up in each table.
"""

from functools import cache
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from fahras.keyphrases import word_rows
from fahras.keyphrases.candidates import BUDGET, LINKS, Candidates
from fahras.keyphrases.grammar import Class, Joint
from fahras.keyphrases.names import Kind
from fahras.keyphrases.rarity import RARITIES, Statistics, corpus_rarities
from fahras.keyphrases.syntax import LONGEST, Syntax
from fahras.knowledge.arrays import Array

Table = dict[str, Array]
"""Each feature's values, in arrays that broadcast together."""
Cells = tuple[Array, ...]
"""An index along each axis of a table."""

TYPICAL_TEXT = 1000
SHORT_TEXT = 200

# A phrase's marks, beside those of its first words. Each says that at least one of its occurrences is so.
COMPLETE = 4
"""It is not the first half of a construct, as وزير is in وزير الخارجية."""
WHOLE = 8
"""It is not part of a longer noun phrase."""
HEADING = 16
QUOTED = 32
MARKS = 64


class Scale:
    """Whole numbers in steps that grow by a ratio. Those past the last step count as that."""

    def __init__(self, least: int, most: int, ratio: float) -> None:
        lower = np.unique(np.ceil((least + 1) * ratio ** np.arange(np.log(most / (least + 1)) / np.log(ratio)))) - 1
        self.values = (lower + np.append(lower[1:] - 1, lower[-1])) / 2
        self._steps = (lower.searchsorted(np.arange(lower[-1] + 1), "right") - 1).clip(0)

    def steps(self, numbers: Array) -> Array:
        steps: Array = self._steps.take(numbers, mode="clip")
        return steps


COUNTS, PLACES, SIZES = Scale(1, 300, 1.17), Scale(0, 20_000, 1.3), Scale(8, 20_000, 1.6)

_BEFORE, _AFTER = np.ogrid[: len(Joint), : len(Joint)]
_MARKS = (
    COMPLETE * (_AFTER > Joint.CHAIN)
    | WHOLE * ((_BEFORE >= Joint.AND) & (_AFTER >= Joint.AND))
    | HEADING * ((_BEFORE == Joint.LINE) & (_AFTER == Joint.LINE))
    | QUOTED * ((_BEFORE == Joint.QUOTE) & (_AFTER == Joint.QUOTE))
)
_SEVERAL = np.arange(LONGEST).clip(max=1)
_SHIFTS = np.array([[0], [1]])


class Description(NamedTuple):
    of_occurrences: list[Cells]
    """In `Tables.of_occurrences`. A phrase has the mean of its occurrences."""
    of_phrases: list[Cells]
    origins: Array
    """Of each phrase, as are the rest."""
    firsts: Array
    rows: Array
    sizes: Array
    """Its text's step in SIZES."""
    sound: Array
    """Whether it can be offered though the base does not know it."""


class Tables(NamedTuple):
    of_occurrences: list[Table]
    of_phrases: list[Table]
    of_names: Table
    """By the text's size and the kind of name."""


def describe(syntax: Syntax, found: Candidates, statistics: Statistics | None = None) -> Description:
    classes, traits, joints = syntax.classes, syntax.traits, syntax.joints
    rows, firsts, links, heads, counts, grid = found
    lasts, several, following = firsts + rows, _SEVERAL[rows], joints[1:]
    before, after = joints[firsts], following[lasts]
    of_occurrences: list[Cells] = [
        (several, classes[firsts], traits[firsts], before),
        (several, classes[lasts], traits[lasts], after),
        (rows, following[firsts], joints[lasts], links),
    ]
    marks = np.bitwise_or.reduceat(_MARKS[before, after] | syntax.marks[firsts], heads)
    steps = np.zeros(len(counts) + 1, np.intp)  # the last is for NO_PHRASE
    steps[:-1] = count = COUNTS.steps(counts)
    # The counts of the commonest phrases that add a word after it, and before it.
    longer = np.maximum.reduceat(steps[grid[1:][rows, firsts - _SHIFTS]], heads, axis=1)

    firsts, lasts, several, words = firsts[heads], lasts[heads], several[heads], grid[0]
    sizes, origins = SIZES.steps(syntax.sizes[firsts]), syntax.origins[firsts]
    rarities = syntax.rarities if statistics is None else _rarities(syntax, statistics)
    of_phrases: list[Cells] = [
        (several, sizes, count, PLACES.steps(firsts - origins)),
        (several, sizes, rarities[firsts], rarities[lasts]),
        (several, count, longer[0], longer[1]),
        (several, steps[words[firsts]], steps[words[lasts]]),
        (sizes, marks),
    ]
    rows = lasts - firsts
    return Description(
        of_occurrences, of_phrases, origins, firsts, rows, sizes, _SOUND[several, marks, links[heads], np.sign(count)]
    )


def _rarities(syntax: Syntax, statistics: Statistics) -> Array:
    """The corpus is asked only about words that can open or close a phrase."""
    rarities, wanted = syntax.rarities.copy(), syntax.classes < Class.PREPOSITION
    words = chain.from_iterable(reading.words for reading in syntax.readings)
    of_words = np.delete(wanted, np.array(syntax.starts[1:]) - 1)
    rarities[wanted] = corpus_rarities(compress(words, of_words.tobytes()), rarities[wanted], statistics)
    return rarities


@cache
def tables() -> Tables:
    return Tables(
        [_first_word(), _last_word(), _inside()],
        [_frequency(), _rarity(), _nesting(), _words_alone(), _setting()],
        _names(),
    )


def _first_word() -> Table:
    several, kind, traits, joint = np.ogrid[:2, : len(Class), : word_rows.TRAITS, : len(Joint)]
    single = 1 - several
    return {
        **{
            f"first_{own.name.lower()}": several * (kind == own)
            for own in (*list(Class)[: Class.NUMBER], Class.NAME_OPENING)
        },
        **{f"only_{own.name.lower()}": single * (kind == own) for own in Class if own < Class.OWNED},
        **{f"{own.name.lower()}_before": joint == own for own in Joint},
        "first_vague": _has(traits, word_rows.VAGUE),
        "first_plural": _has(traits, word_rows.PLURAL),
        "relational_word": single * _has(traits, word_rows.RELATIONAL),
        "attached": _has(traits, word_rows.GOVERNED),
    }


def _last_word() -> Table:
    several, kind, traits, joint = np.ogrid[:2, : len(Class), : word_rows.TRAITS, : len(Joint)]
    return {
        **{f"last_{own.name.lower()}": several * (kind == own) for own in Class if own <= Class.NUMBER},
        **{f"{own.name.lower()}_after": joint == own for own in Joint},
        "last_vague": several * _has(traits, word_rows.VAGUE),
        "last_plural": _has(traits, word_rows.PLURAL),
        "last_relational": several * _has(traits, word_rows.RELATIONAL),
        "unknown_words": _has(traits, word_rows.GUESSED),
    }


def _inside() -> Table:
    row, first, last, link = np.ogrid[:LONGEST, : len(Joint), : len(Joint), : BUDGET + 1]
    return {
        "single": row == 0,
        **{f"{words}_words": row == words - 1 for words in range(3, LONGEST + 1)},
        **{
            f"{own.name.lower()}_inside": 1.0 * (row > 0) * (first == own) + (row > 1) * (last == own)
            for own in Joint
            if own < Joint.AND
        },
        **{f"{own.name.lower()}_inside": link == cost for own, cost in LINKS.items()},
    }


def _frequency() -> Table:
    single, words, counts, places = np.ix_(np.array([1, 0]), SIZES.values, COUNTS.values, PLACES.values)
    count, place, opens = np.log(counts), np.log((places + 3) / 100), places == 0
    size, brevity = _size_and_brevity(words)
    return {
        "bias": np.ones((1, 1, 1, 1)),
        "text_length": size,
        "count": count,
        "repeated": counts > 1,
        "first_place": place,
        "first_share": (places / words.clip(SHORT_TEXT)).clip(max=1),
        "opens_text": opens,
        "count_by_count": count * count,
        "count_by_single": count * single,
        "count_by_first_place": count * place,
        "count_by_opens_text": count * opens,
        "text_length_by_count": size * count,
        "text_length_by_single": size * single,
        "first_place_by_first_place": place * place,
        "first_place_by_single": place * single,
        "bias_in_short_text": brevity,
        "first_place_in_short_text": brevity * place,
        "opens_text_in_short_text": brevity * opens,
        "single_in_short_text": brevity * single,
    }


def _rarity() -> Table:
    single, words, first, last = np.ix_(np.array([1, 0]), SIZES.values, RARITIES, RARITIES)
    rarity, root = (first + last) / 2, (np.sqrt(first) + np.sqrt(last)) / 2
    return {
        "rarity": rarity,
        "root_rarity": root,
        "last_rarity": np.sqrt(last),
        "rarity_by_single": rarity * single,
        "root_rarity_in_short_text": root * _size_and_brevity(words)[1],
    }


def _setting() -> Table:
    words, marks = np.ix_(SIZES.values, np.arange(MARKS))
    (size, brevity), heading = _size_and_brevity(words), _has(marks, HEADING)
    return {
        "whole": _has(marks, WHOLE),
        "quoted": _has(marks, QUOTED),
        "fused": ~_has(marks, word_rows.BARE),
        "heading": heading,
        "text_length_by_heading": size * heading,
        "heading_in_short_text": brevity * heading,
    }


def _nesting() -> Table:
    """How much of a phrase is the start, or the end, of one longer phrase."""
    single, count, head_of, tail_of = np.ix_(np.array([1, 0]), COUNTS.values, COUNTS.values, COUNTS.values)
    head, tail = (((longer - 1) / count).clip(max=1) for longer in (head_of, tail_of))
    return {
        "head_of_phrase": head,
        "tail_of_phrase": tail,
        "head_of_phrase_by_single": head * single,
        "tail_of_phrase_by_single": tail * single,
    }


def _words_alone() -> Table:
    several, first, last = np.ix_(np.array([0, 1]), COUNTS.values, COUNTS.values)
    return {"first_count": several * np.log(first), "last_count": several * np.log(last)}


def _names() -> Table:
    words, kind = np.ix_(SIZES.values, np.arange(len(Kind)))
    size, brevity = _size_and_brevity(words)
    word = np.isin(kind, (Kind.WORD, Kind.PROPER_WORD))
    phrase = np.isin(kind, (Kind.PHRASE, Kind.PROPER_PHRASE))
    return {
        "known_word": word,
        "known_phrase": phrase,
        "known_proper_word": kind == Kind.PROPER_WORD,
        "known_proper_phrase": kind == Kind.PROPER_PHRASE,
        "text_length_by_known_word": size * word,
        "text_length_by_known_phrase": size * phrase,
        "known_word_in_short_text": brevity * word,
        "known_phrase_in_short_text": brevity * phrase,
    }


def _size_and_brevity(words: Array) -> tuple[Array, Array]:
    """Counts say little in a short text, so other things must say more."""
    return np.log(words.clip(SHORT_TEXT) / TYPICAL_TEXT), np.log(SHORT_TEXT / words).clip(0)


def _has(flags: Array, flag: int) -> Array:
    return (flags & flag).astype(bool)


def _soundness() -> Array:
    """Half a construct is no phrase, nor is a lone adjective, nor a name that one noun follows just once."""
    several, marks, link, repeated = np.ogrid[:2, :MARKS, : BUDGET + 1, :2]
    whole = _has(marks, COMPLETE) & ((several > 0) | _has(marks, word_rows.SUBSTANTIVE))
    sound: Array = whole & ((link != LINKS[Joint.SURNAME]) | (repeated > 0))
    return sound


_SOUND = _soundness()
