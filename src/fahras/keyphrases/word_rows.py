"""What keyphrases need of a word, as a row of integers that is worked out once."""

import struct
from functools import cache, lru_cache
from hashlib import blake2s
from pathlib import Path

from fahras.arabic import Word
from fahras.arabic.normalize import fold
from fahras.keyphrases.grammar import Class, Particle
from fahras.keyphrases.rarity import language_rarity
from fahras.knowledge.numbering import Facts
from fahras.knowledge.reading import CACHED_WORDS

# A word's traits.
PLURAL = 1
RELATIONAL = 2
"""It ends as a nisba does."""
VAGUE = 4
"""It says little of any subject, as a date, an amount or a word such as جانب does."""
GUESSED = 8
"""The lexicon has no frequency for it."""
GOVERNED = 16
"""It has an attached preposition."""
TRAITS = 32

# A word's marks. A phrase has those of every word that opens it.
BARE = 1
"""A slice gives it without particles. None does if a preposition has swallowed the article's alef, as in للعلم."""
SUBSTANTIVE = 2
"""It can stand alone, as most adjectives cannot."""

ALI = len(Class)
"""The class of علي until its neighbours are seen: many write على so."""
ROW = struct.Struct("<8q")
"""The word's particle, and then the last columns of `Syntax`."""

_PREPOSITIONS = frozenset(("في", "من", "علي", "عن", "مع", "ضد", "الي"))
_NAME_OPENINGS = frozenset(("عبد", "بن", "آل", "أبو", "ابو"))
_PARTICLES = {"": Particle.NONE, "و": Particle.AND, "ل": Particle.PREPOSITION, "ب": Particle.PREPOSITION}
_CLASSES = {"verb": Class.VERB, "name": Class.NAME, "foreign": Class.LATIN, "number": Class.NUMBER}
_BARE_AND_DEFINITE = {"noun": (Class.NOUN, Class.THE_NOUN), "adjective": (Class.ADJECTIVE, Class.THE_ADJECTIVE)}
_ADJECTIVES = _BARE_AND_DEFINITE["adjective"]


def _row_of(word: Word) -> tuple[bytes]:
    lemma, term, traits, rarity = _of_lemma(word.lemma, word.frequency)
    attached, particle, governed = _of_proclitics(word.proclitics)
    kind, plural = _class_of(word), _is_plural(word, lemma)
    fused = attached > 0 and word.spelling[attached:] != word.base
    marks = BARE * (not fused) | SUBSTANTIVE * (plural or kind not in _ADJECTIVES)
    traits |= governed | PLURAL * plural
    wording = _hash(f"{word.spelling} {word.base} {word.pos}")
    return (ROW.pack(particle, kind, term, traits, marks, rarity, attached - fused, wording),)


ROWS: Facts[Word] = Facts(_row_of, f"V{ROW.size}", name="keyphrases")


@lru_cache(CACHED_WORDS // 2)
def _of_lemma(lemma: str, frequency: float) -> tuple[str, int, int, int]:
    folded = fold(lemma)
    traits = RELATIONAL * lemma.endswith(("ي", "ية")) | VAGUE * (folded in _vague_words()) | GUESSED * (not frequency)
    return folded, _hash(folded.removeprefix("ال")) | 1, traits, language_rarity(frequency)


def _hash(text: str) -> int:
    """The same in every process, since rows are stored."""
    return int.from_bytes(blake2s(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


@cache
def _of_proclitics(proclitics: tuple[str, ...]) -> tuple[int, Particle, int]:
    attached = "".join(clitic for clitic in proclitics if clitic != "ال")
    particle = _PARTICLES.get(attached, Particle.OTHER)
    return len(attached), particle, GOVERNED * (particle > Particle.AND)


@cache
def _vague_words() -> frozenset[str]:
    rows = (Path(__file__).parent / "data" / "vague-words.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return frozenset(fold(word) for row in rows for word in row.split("\t")[1].split())


def _is_plural(word: Word, folded_lemma: str) -> bool:
    if word.pos == "adjective":  # of people, as in المسيحيون
        return word.key.endswith(("ون", "ين")) and not folded_lemma.endswith("ن")
    return word.pos == "noun" and not word.enclitics and not word.key.endswith(folded_lemma)


def _class_of(word: Word) -> int:
    pos = word.pos
    if word.stop or (len(word.spelling) < 2 and pos != "number"):
        return Class.PREPOSITION if word.key in _PREPOSITIONS else Class.STOP
    if word.base == "علي":
        return ALI
    if word.base in _NAME_OPENINGS:
        return Class.NAME_OPENING
    if pos not in _BARE_AND_DEFINITE:
        return Class.STOP if pos == "foreign" and word.key in _vague_words() else _CLASSES.get(pos, Class.STOP)
    if word.enclitics:
        return Class.OWNED
    if word.base.startswith("ال") and ("ال" in word.proclitics or word.lemma.startswith("الل")):
        return _BARE_AND_DEFINITE[pos][1]
    if word.spelling.endswith("ا") and not word.lemma.endswith(("ا", "ى")):
        return Class.ACCUSATIVE
    return _BARE_AND_DEFINITE[pos][0]
