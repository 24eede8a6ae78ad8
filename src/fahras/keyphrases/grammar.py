"""The classes of words, and how one word joins the next."""

from enum import IntEnum

import numpy as np


class Class(IntEnum):
    NOUN = 0
    THE_NOUN = 1
    ADJECTIVE = 2
    THE_ADJECTIVE = 3
    NAME = 4
    LATIN = 5
    NOUN_OR_VERB = 6
    OWNED = 7  # with a possessive pronoun
    ACCUSATIVE = 8
    NUMBER = 9
    PREPOSITION = 10
    VERB = 11
    STOP = 12
    NAME_OPENING = 13  # عبد، بن: it belongs with the next word


class Particle(IntEnum):
    NONE = 0
    AND = 1
    PREPOSITION = 2
    OTHER = 3


class Joint(IntEnum):
    """Those before LOOSE can lie inside a phrase."""

    CONSTRUCT = 0  # وزير الخارجية
    CHAIN = 1  # مجلس إدارة
    ADJECTIVE = 2  # الأمم المتحدة
    NAMES = 3  # نجيب محفوظ
    TITLE = 4  # الكاتب نجيب
    APPOSITION = 5  # الأمين العام
    NUMBER = 6
    AND = 7
    ATTACHED_PREPOSITION = 8
    PREPOSITION = 9
    SURNAME = 10  # عادل إمام, whose second word may just as well open the next phrase
    LOOSE = 11
    VERB = 12
    STOP = 13
    QUOTE = 14
    PUNCTUATION = 15
    LINE = 16


def _joint(before: Class, particle: Particle, after: Class) -> Joint:
    pair, names = (before, after), (Class.NAME, Class.LATIN, Class.NAME_OPENING)
    bare, definite = (Class.NOUN, Class.ADJECTIVE, Class.NOUN_OR_VERB), (Class.THE_NOUN, Class.THE_ADJECTIVE)
    if Class.VERB in pair:
        return Joint.VERB
    if Class.STOP in pair or before == after == Class.PREPOSITION:
        return Joint.STOP
    if Class.PREPOSITION in pair:
        return Joint.STOP if particle else Joint.PREPOSITION
    if particle:
        return {Particle.AND: Joint.AND, Particle.PREPOSITION: Joint.ATTACHED_PREPOSITION}.get(particle, Joint.LOOSE)
    if Class.NUMBER in pair:
        return Joint.NUMBER if after == Class.NUMBER != before else Joint.LOOSE
    if before == Class.NAME_OPENING:
        return Joint.NAMES
    if after in names:
        return Joint.NAMES if before in names else Joint.CONSTRUCT if before in bare else Joint.TITLE
    if before in bare:
        if after == Class.ADJECTIVE:
            return Joint.ADJECTIVE
        return Joint.CHAIN if after in bare else Joint.LOOSE if after == Class.ACCUSATIVE else Joint.CONSTRUCT
    if before == Class.ACCUSATIVE:
        return Joint.ADJECTIVE if after == before else Joint.LOOSE
    if after in definite:
        return Joint.ADJECTIVE if after == Class.THE_ADJECTIVE else Joint.APPOSITION
    return Joint.SURNAME if before == Class.NAME and after in bare else Joint.LOOSE


JOINTS = np.array([[[_joint(a, particle, b) for b in Class] for particle in Particle] for a in Class])
"""By the class of the word before, and the particle and the class of the word after."""
