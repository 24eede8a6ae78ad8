"""Phrases of a text that editors might make a new label of, and their named features."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np

from fahras.arabic import Word
from fahras.arabic.normalize import fold
from fahras.entities.finder import EntityFinder
from fahras.entities.unknown.recognizer import Mention
from fahras.knowledge.arrays import Array, ranges
from fahras.knowledge.lexicon import NO_TERM
from fahras.knowledge.name_keys import without_article
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import Reading
from fahras.tags.learned.candidates import Columns
from fahras.tags.learned.comparison import Comparison, maxima
from fahras.tags.learned.words import earliness, headline_words

LONGEST_PHRASE = 4
WORDS_READ = 2000
_LEAD_WORDS = 80
_OPENERS = ("noun", "name", "foreign", "adjective")
_JOINERS = ("في", "على")
_TYPES = ("place", "person", "organization")
_QUOTES = '"«»“”'

Keys = tuple[str, ...]
Role = tuple[str, str, bool, bool]
"""A word's key at the start of a phrase and further on, or "" where it cannot stand; whether a name; or a stop word."""


class Phrase(NamedTuple):
    starts: list[int]
    length: int

    def label(self, reading: Reading) -> str:
        """Arabic words lose their marks; others keep their capitals."""
        places = range(self.starts[0], self.starts[0] + self.length)
        opening = mode([reading.words[start].base for start in self.starts])
        spellings = [opening, *(reading.words[place].spelling for place in places[1:])]
        typed = (reading.text[slice(*reading.span(place, place + 1))] for place in places)
        return " ".join(raw if raw.casefold() == plain else plain for raw, plain in zip(typed, spellings, strict=True))


def new_phrases(text: Comparison, finder: EntityFinder) -> tuple[list[Phrase], Columns]:
    """Runs of nouns and adjectives that spell no label, and that come early or end as names do."""
    reading = text.reading
    spelled = text.mentions[~text.mentions["linked"]]
    labelled = set(zip(spelled["first"].tolist(), spelled["stop"].tolist(), strict=True))
    roles = reading.numbered.of_words(_ROLES)[:-1][:WORDS_READ].tolist()
    runs = _runs(reading, roles)
    named: dict[Keys, Mention] = {}
    for mention in finder.mentions(reading, text.links):
        if mention.stop <= len(roles):
            keys = (roles[mention.first][0], *[role[1] for role in roles[mention.first + 1 : mention.stop]])
            if keys not in named and mention.first in runs.get(keys, ()):
                named[keys] = mention
    within = _within_longer(runs)
    phrases, rows = [], []
    quotes = reading.numbered.of_gaps(_QUOTING).tolist()
    for keys, starts in runs.items():
        first, length = starts[0], len(keys)
        last = first + length - 1
        if first > _LEAD_WORDS and not (roles[last][2] and roles[last - (length > 1)][2]) and keys not in named:
            continue
        if (first, last + 1) in labelled or not text.word_terms[first] or not text.word_terms[last]:
            continue
        phrases.append(Phrase(starts, length))
        name = named.get(keys)
        kind, chance, linked = (
            (name.type, round(name.chance, 3), name.concept is not None) if name else ("", 0.0, False)
        )
        quoted = any(quotes[at] and quotes[at + length] for at in starts)
        rows.append((within.get(keys, 0) / len(starts), quoted, chance, linked, *map(kind.__eq__, _TYPES)))
    if not phrases:
        return [], {}
    names = ("within_longer", "quoted", "entity", "linked", *(f"is_{kind}" for kind in _TYPES))
    return phrases, dict(zip(names, np.array(rows, float).T, strict=True)) | _features(text, phrases)


def _runs(reading: Reading, roles: list[Role]) -> dict[Keys, list[int]]:
    runs, gaps, end = defaultdict(list), reading.gaps, len(roles)
    for first, (opening, _, _, _) in enumerate(roles):
        if opening:
            keys: Keys = (opening,)
            runs[keys].append(first)
            place = first + 1
            while place < end and (key := roles[place][1]) and gaps[place] == " " and len(keys) < LONGEST_PHRASE:
                keys += (key,)
                if not roles[place][3]:
                    runs[keys].append(first)
                place += 1
    return runs


def _within_longer(runs: dict[Keys, list[int]]) -> dict[Keys, int]:
    """The count of the commonest run that adds a word to each."""
    within: dict[Keys, int] = {}
    for keys in sorted([keys for keys in runs if len(keys) > 1], key=lambda keys: len(runs[keys])):
        within[keys[1:]] = within[keys[:-1]] = len(runs[keys])
    return within


def _role(word: Word) -> Role:
    inert = word.enclitics or word.pos == "verb"
    opens = not inert and word.pos in _OPENERS and not word.stop
    continues = word.spelling in _JOINERS if word.stop else word.base == word.spelling or word.base.startswith("ال")
    later = without_article(word.key) if continues and not inert else ""
    return without_article(fold(word.base)) if opens else "", later, word.pos == "name", word.stop


def _shape(word: Word) -> tuple[bool | float, ...]:
    breaks, prefixed = word.stop or word.pos == "verb", word.base != word.spelling
    return (
        word.pos == "name",
        word.pos == "adjective",
        word.base[:2] == "ال",
        word.stop,
        word.frequency,
        breaks,
        prefixed,
    )


_ROLES: Facts[Word] = Facts(lambda word: (_role(word),), object)
_SHAPES: Facts[Word] = Facts(_shape, float, float, float, float, float, bool, bool)
_QUOTING: Facts[str] = Facts(lambda gap: (any(mark in gap for mark in _QUOTES),), bool)
_PARTING: Facts[str] = Facts(lambda gap: (gap != " ",), bool)


def _features(text: Comparison, phrases: Sequence[Phrase]) -> Columns:
    reading = text.reading
    numbers = reading.numbered.words[:-1][: WORDS_READ + 1]
    first = np.array([phrase.starts[0] for phrase in phrases])
    length = np.array([phrase.length for phrase in phrases])
    count = np.array([len(phrase.starts) for phrase in phrases])
    last = first + length - 1
    # Each phrase's words; a short one repeats its last.
    inside = np.minimum(first[:, None] + np.arange(LONGEST_PHRASE), last[:, None])
    shapes = reading.numbered.seen.words.columns(_SHAPES, numbers)
    proper, adjective, definite, stop, frequency, breaks, prefixed = (column[numbers] for column in shapes)

    used = np.maximum(text.of_words[: len(numbers)], 0)
    terms, repeats, documents_with = text.terms[used], text.counts[used], text.documents_with[used]
    opening, closing, holding = (_in_labels(text, terms) + 0.1).T
    solid = np.where(stop[inside] > 0, first[:, None], inside)

    parted = reading.numbered.of_gaps(_PARTING)[1 : len(numbers)]
    starts_clause = np.append(True, parted | breaks[:-1] | prefixed[1:])
    ends_clause = np.append(parted | breaks[1:], True)
    owners, starts = np.arange(len(phrases)).repeat(count), np.concatenate([phrase.starts for phrase in phrases])
    # For each word, the length of the longest label that is spelt over it.
    spelled = text.mentions[~text.mentions["linked"]]
    lengths = spelled["stop"] - spelled["first"]
    in_label = maxima(ranges(spelled["first"], lengths), lengths.repeat(lengths), len(reading.words))
    return {
        "label_first": in_label[first] > 0,
        "label_last": in_label[last] > 0,
        "inside_label": np.bincount(owners, in_label[starts] > length[owners]) / count,
        "count": np.log(count),
        "early": earliness(first),
        "in_headline": first < headline_words(reading),
        **{f"words_{size}": length == size for size in range(1, LONGEST_PHRASE)},
        "text_length": np.full(len(phrases), np.log(len(reading.words) / 300)),
        "proper": proper[inside].mean(axis=1),
        **{
            f"{name}_{end}": values[at]
            for name, values in (("proper", proper), ("adjective", adjective), ("definite", definite))
            for end, at in (("first", first), ("last", last))
        },
        "has_stop_word": stop[inside].max(axis=1),
        "opens_labels": np.log(opening[first]),
        "closes_labels": np.log(closing[last]),
        "opens_labels_rate": np.log(opening / (documents_with + 5))[first],
        "closes_labels_rate": np.log(closing / (documents_with + 5))[last],
        "in_labels_rate": np.log(holding / (documents_with + 5))[solid].min(axis=1),
        "rarest_in_archive": np.log1p(documents_with[solid].min(axis=1)),
        "rarest_in_language": frequency[solid].min(axis=1),
        "fewest_repeats": np.log(repeats[solid].min(axis=1)),
        "most_repeats": np.log(repeats[solid].max(axis=1)),
        "cohesion": count / repeats[solid].min(axis=1),
        "starts_clause": np.bincount(owners, starts_clause[starts]) / count,
        "ends_clause": np.bincount(owners, ends_clause[starts + length[owners] - 1]) / count,
        "nearest_document": np.full(len(phrases), text.similarities.max()),
    }


def _in_labels(text: Comparison, terms: Array) -> Array:
    """The rows of `Archive.term_labels`, less the labels that only a held-out document has."""
    counts: Array = text.archive.term_labels[terms] * (terms != NO_TERM)[:, None]
    for label in text.hidden.tolist():
        if len(own := text.archive.label_terms[label]):
            counts -= np.array([terms == own[0], terms == own[-1], (terms[:, None] == own).any(axis=1)]).T
    return counts
