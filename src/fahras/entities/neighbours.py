"""What the words on each side of a mention, and the text's other mentions, say for or against each sense."""

import numpy as np

from fahras.arabic import Word
from fahras.entities import traits
from fahras.entities.table import Table
from fahras.entities.unknown.kinds import classify
from fahras.knowledge.arrays import Array, locate
from fahras.knowledge.lexicon import NO_TERM
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import Numbered

# What may be true of a sense's place in the text, a bit for each.
_AFTER_NAME, _AFTER_NOUN, _AFTER_VERB, _AFTER_PREVERB, _AFTER_LOCATIVE, _AFTER_TRIGGER = (1 << n for n in range(6))
_BEFORE_NAME, _BEFORE_GENITIVE, _BEFORE_ADJECTIVE = (1 << n for n in range(6, 9))
_MARKED, _INSIDE, _BEFORE_LINK, _INTRODUCED, _COMPLETED, _NAMED_IN_FULL = (1 << n for n in range(9, 15))
_AFTER, _BEFORE = _BEFORE_NAME - 1, _BEFORE_NAME | _BEFORE_GENITIVE | _BEFORE_ADJECTIVE

SURROUNDINGS = {
    "inside_longer": (_INSIDE, traits.ANY),
    "marked": (_MARKED, traits.ANY),
    "name_beside_person": (_AFTER_NAME | _BEFORE_NAME, traits.PERSONAL),
    "name_beside_other": (_AFTER_NAME | _BEFORE_NAME, traits.IMPERSONAL),
    "ordinary_modified": (_BEFORE_ADJECTIVE, traits.ORDINARY),
    "ordinary_governing": (_BEFORE_GENITIVE, traits.ORDINARY),
    "ordinary_before_name": (_BEFORE_NAME, traits.ORDINARY),
    "ordinary_before_link": (_BEFORE_LINK, traits.ORDINARY),
    "ordinary_trigger_governed": (_AFTER_TRIGGER, traits.ORDINARY),
    "ordinary_governed": (_AFTER_NOUN, traits.ORDINARY),
    "opening_part_continued": (_BEFORE, traits.OPENING_PART),
    "closing_part_preceded": (_AFTER_NOUN | _AFTER_NAME, traits.CLOSING_PART),
    "homograph_after_preverb": (_AFTER_PREVERB, traits.HOMOGRAPH),
    "homograph_after_verb": (_AFTER_VERB, traits.HOMOGRAPH),
    "homograph_after_noun": (_AFTER_NOUN, traits.HOMOGRAPH),
    "homograph_as_adjective": (_AFTER_NOUN, traits.ADJECTIVAL),
    "homograph_after_locative": (_AFTER_LOCATIVE, traits.HOMOGRAPH),
    "homograph_after_trigger": (_AFTER_TRIGGER, traits.HOMOGRAPH),
    "homograph_governing": (_BEFORE_GENITIVE, traits.HOMOGRAPH),
    "introduced": (_INTRODUCED, traits.UNTITLED),
    "completed": (_COMPLETED, traits.UNTITLED),
    "named_in_full": (_NAMED_IN_FULL, traits.PROPER),
    "person_named_in_full": (_NAMED_IN_FULL, traits.PERSONAL),
    "ordinary_named_in_full": (_NAMED_IN_FULL, traits.ORDINARY | traits.ADJECTIVE),
}
"""A feature holds where one of its circumstances meets one of its traits."""
_CIRCUMSTANCES, _TRAITS = np.array(list(SURROUNDINGS.values()), np.uint16).T[:, :, None]

_SPACE, _HASH, _QUOTE = 1, 2, 3
_MARKS = {"#": _HASH, **dict.fromkeys("\"«“'(", _QUOTE)}
_PREVERBS = frozenset(("لم", "لن", "قد", "لقد", "سوف", "كي", "لكي", "لا"))
_LOCATIVES = frozenset(("في", "إلى"))
_TRIGGERS = ("title", "the_title", "the_role", "place_", "organization_", "direction", "national_team")


def surroundings(senses: Table) -> Array:
    """The SURROUNDINGS (rows) of each sense (columns)."""
    before, around = _beside(senses.texts, senses.firsts, senses.stops)
    around |= _among_matches(senses, around & _BEFORE > 0)
    circumstances = before[senses.spans] * (senses.rows["letters"] == 0) | around[senses.spans] | _of_concepts(senses)
    holds: Array = np.logical_and(circumstances.astype(np.uint16) & _CIRCUMSTANCES, senses.traits & _TRAITS)
    return holds


def _beside(texts: Numbered, firsts: Array, stops: Array) -> tuple[Array, Array]:
    """What the word before each mention says of it, and what the word after it and any marks around it say."""
    says, gaps = texts.of_words(SAYS), texts.of_gaps(_GAPS)
    opening, closed = gaps[firsts], gaps[stops] != _SPACE
    marked = (opening == _HASH) | (opening == _QUOTE) & closed
    return says[firsts - 1] * (opening == _SPACE) & _AFTER, says[stops] * ~closed & _BEFORE | marked * _MARKED


def _among_matches(senses: Table, continued: Array) -> Array:
    """Whether each match lies within a longer one that is likely, or runs on into a likely one: مدينة لشبونة."""
    firsts, stops, likely = senses.firsts, senses.stops, senses.priors[senses.starts[:-1]] > 0
    order = np.lexsort((-stops, firsts))
    inside = np.zeros(len(firsts), bool)
    inside[order[1:]] = np.maximum.accumulate((stops * likely)[order])[:-1] >= stops[order[1:]]
    bits: Array = inside * _INSIDE | (locate(firsts[likely], stops)[1] & continued) * _BEFORE_LINK
    return bits


def _of_concepts(senses: Table) -> Array:
    """Whether a word of each sense's title stands before or after it, and whether the text has the whole name."""
    terms, concepts = senses.terms, senses.owners[senses.spans] << 32 | senses.concepts
    titles = np.ascontiguousarray(senses.title_terms.T)  # NumPy is ten times as slow along a short last axis
    introduced, completed = (
        (titles == term).any(axis=0) & (term != NO_TERM)
        for term in (terms[senses.firsts - 1][senses.spans], terms[senses.stops][senses.spans])
    )
    full = senses.traits & traits.FULL > 0
    named_in_full = locate(np.sort(concepts[full & (senses.priors > -1)]), concepts)[1] & ~full
    bits: Array = introduced * _INTRODUCED | completed * _COMPLETED | named_in_full * _NAMED_IN_FULL
    return bits


def _says(word: Word) -> int:
    """The circumstances in which a word puts the mentions on each side of it."""
    if word.stop:
        return _AFTER_PREVERB * (word.lemma in _PREVERBS) | _AFTER_LOCATIVE * (word.lemma in _LOCATIVES)
    if word.pos == "verb":
        return _AFTER_VERB
    after = {"name": _AFTER_NAME, "noun": _AFTER_NOUN}.get(word.pos, 0)
    if classify(word.spelling).kind.startswith(_TRIGGERS):  # رئيس، شمال، شركة
        after = _AFTER_TRIGGER
    before = {"name": _BEFORE_NAME, "noun": _BEFORE_GENITIVE, "adjective": _BEFORE_ADJECTIVE}.get(word.pos, 0)
    return after | before * (word.base == word.spelling)


SAYS: Facts[Word] = Facts(lambda word: (_says(word),), np.uint16, name="says")
_GAPS: Facts[str] = Facts(lambda gap: (_SPACE if gap == " " else _MARKS.get(gap[-1:], 0),), np.uint8)
