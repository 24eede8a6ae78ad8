"""A name's later mentions: a surname after the full name, or a place named again without its trigger."""

from itertools import compress
from operator import attrgetter

from fahras.arabic.clitics import ARTICLE
from fahras.entities.unknown.kinds import classify
from fahras.entities.unknown.recognizer import Mention
from fahras.knowledge.reading import Reading

_spelling = attrgetter("spelling")
_PARTICLES = ("", "و", "ف", "ب", "ل", "وب", "ول")
# An everyday word is seldom meant as the name, even after someone who bears it.
_TELLING = frozenset(
    (
        *("family", "family_or_word", "given", "given_or_word", "other", "rare", "rare_name", "the_rare"),
        *("strange", "strange_name", "strange_surname", "strange_place", "the_strange", "the_rare_nisba"),
    )
)


def with_repeats(reading: Reading, mentions: list[Mention]) -> list[Mention]:
    """A lone word that ends an earlier unknown person's name, or was an unknown name itself, is that name again."""
    earlier = _forms(reading, mentions)
    if not earlier:
        return mentions
    words = reading.words
    alike = compress(range(len(words)), map(earlier.__contains__, map(_spelling, words)))
    again = [at for at in alike if at >= earlier[words[at].spelling][0].stop]
    if not again:
        return mentions
    by_place = {at: mention for mention in mentions for at in range(mention.first, mention.stop)}
    for at in again:
        there = by_place.get(at)
        if there is None or (there.stop - there.first == 1 and (there.concept is None or there.type == "person")):
            name, letters = earlier[words[at].spelling]
            by_place[at] = Mention(at, at + 1, letters, None, name.type, name.chance)
    return [by_place[at] for at in sorted(by_place) if by_place[at].first == at]


def _forms(reading: Reading, mentions: list[Mention]) -> dict[str, tuple[Mention, int]]:
    """Each spelling under which a name may come again, with the length of its particle."""
    forms: dict[str, tuple[Mention, int]] = {}
    for name in mentions:
        if name.concept is None and (name.type == "person" or name.stop - name.first == 1):
            spelled = reading.words[name.stop - 1].spelling
            kind, letters = classify(spelled)
            if kind in _TELLING and (bare := spelled[letters:]) not in forms:
                for particle in _PARTICLES:
                    swallowed = particle.endswith("ل") and bare.startswith(ARTICLE)
                    forms.setdefault(particle + bare[swallowed:], (name, len(particle)))
    return forms
