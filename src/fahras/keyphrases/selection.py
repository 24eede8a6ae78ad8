"""From scored candidates to a list that does not repeat itself."""

from collections.abc import Iterable, Mapping

from fahras.keyphrases.candidates import NO_PHRASE, Candidates
from fahras.keyphrases.grammar import Class, Joint
from fahras.keyphrases.keyphrase import Keyphrase
from fahras.keyphrases.names import NO_CONCEPT, Kind, LookUp
from fahras.keyphrases.syntax import LONGEST, Syntax
from fahras.keyphrases.word_rows import BARE, VAGUE

OWN_SHARE = 0.5
"""A phrase needs this share of its occurrences to lie clear of better phrases."""
NEAR_DUPLICATE = 0.6
"""Two phrases that have this share of their terms in common say the same."""
OWN_COUNT = 5
"""A part of a better phrase must occur so many times by itself, as النفط may beside النفط الإيراني."""
HEAD_MARGIN = 2300
"""A word gives way to a construct whose log-odds are within so many thousandths of its own."""

Offer = tuple[float, int]
"""A score, and a phrase."""
Place = tuple[int, int]
"""A first word, and the word after the last."""
Spans = dict[int, tuple[int, int]]
"""Offsets into a text, by the place of the first word."""

_CONSTRUCT, _INCOMPLETE, _NAMES, _PARTED = map(int, (Joint.CONSTRUCT, Joint.CHAIN, Joint.NAMES, Joint.LOOSE))
_TAKEN = [b"\1" * words for words in range(LONGEST + 1)]


class Selector:
    """For the texts of one batch. It reads arrays through views, which give single numbers far faster."""

    def __init__(self, syntax: Syntax, found: Candidates, logits: memoryview, look_up: LookUp) -> None:
        self._syntax, self._logits, self._look_up = syntax, logits, look_up
        self._joints, self._terms, self._attached = syntax.joints.data, syntax.terms.data, syntax.attached.data
        self._rows, self._firsts, self._grid = found.rows.data, found.firsts.data, found.grid.data
        self._heads, self._counts = found.heads.data, found.counts.data
        self._taken = bytearray(len(syntax.terms))

    def select(self, text: int, offers: Iterable[Offer], concepts: Mapping[int, int], top: int) -> list[Keyphrase]:
        """`offers` come best first. `concepts` are of those phrases that are known to name one."""
        heads, counts, firsts, rows, joints = self._heads, self._counts, self._firsts, self._rows, self._joints
        reading, start, taken = self._syntax.readings[text], self._syntax.starts[text], self._taken
        chosen: list[Keyphrase] = []
        said: dict[int, list[set[int]]] = {}
        for score, phrase in offers:
            if len(chosen) == top:
                break
            head, count = heads[phrase], counts[phrase]
            first, length = firsts[head], rows[head] + 1
            own: int = 1 not in taken[first : first + length]
            if count > 1:
                own += sum([1 not in taken[place : place + length] for place in firsts[head + 1 : head + count]])
            if own < OWN_SHARE * count:
                continue

            shown = (
                phrase if joints[first] >= _PARTED <= joints[first + length] else self._longer(phrase, first, length)
            )
            if shown != phrase:
                first, length = firsts[heads[shown]], rows[heads[shown]] + 1
            terms = set(self._terms[first : first + length])
            if not said.keys().isdisjoint(terms) and _repeats(terms, own, said):
                continue
            for term in terms:
                said.setdefault(term, []).append(terms)

            places = models = [(first, first + length)] if counts[shown] == 1 else self._places(shown, concepts)
            if shown != phrase or phrase in concepts:
                places = self._with_variants(models, phrase, shown, concepts)
            spans: Spans = {}
            end = 0
            for first, stop in places:
                if first >= end:
                    spans[first], end = reading.span(first - start, stop - start, self._attached[first]), stop
                    taken[first:stop] = _TAKEN[stop - first]
            opening, closing = spans[models[0][0]] if len(models) == 1 else self._commonest(reading.text, models, spans)
            chosen.append(Keyphrase(reading.text[opening:closing], int(score * 1e4 + 0.5) / 1e4, (*spans.values(),)))
        return chosen

    def _places(self, phrase: int, concepts: Mapping[int, int]) -> list[Place]:
        head = self._heads[phrase]
        length, firsts = self._rows[head] + 1, self._firsts[head : head + self._counts[phrase]]
        places = [(first, first + length) for first in firsts]
        if length == 1 and phrase in concepts and self._syntax.classes.item(firsts[0]) == Class.NAME:
            return [place for place in places if not self._is_borrowed(place[0], concepts[phrase])] or places
        return places

    def _is_borrowed(self, place: int, concept: int) -> bool:
        """Whether a one-word name is here part of another's name: مدريد in ريال مدريد."""
        for first in (place - 1, place):
            if self._joints[first + 1] < Joint.AND:
                kind, whole = self._look_up(first, first + 2)
                if kind == Kind.PROPER_PHRASE and whole != concept:
                    return True
        return False

    def _with_variants(self, places: list[Place], phrase: int, shown: int, concepts: Mapping[int, int]) -> list[Place]:
        """The shown phrase's places, and those of the phrase and their concepts' other names, the longer first."""
        named = concepts.get(phrase), concepts.get(shown)
        if not (variants := {phrase, *[other for other, concept in concepts.items() if concept in named]} - {shown}):
            return places
        covered = {place for first, stop in places for place in range(first, stop)}
        others = (place for variant in variants for place in self._places(variant, concepts))
        clear = [place for place in others if covered.isdisjoint(range(*place))]
        return sorted(places + clear, key=lambda place: (place[0], -place[1]))

    def _commonest(self, text: str, places: list[Place], spans: Spans) -> tuple[int, int]:
        """The usual wording, preferring one that the next word does not complete: العدسة to عدسة العين."""
        joints, marks = self._joints, self._syntax.marks.data
        votes: dict[str, float] = {}
        models = {}
        for first, stop in places:
            if span := spans.get(first):
                wording = text[span[0] : span[1]]
                vote = (1 if joints[stop] > _INCOMPLETE else 0.1) if marks[first] & BARE else 1e-9
                votes[wording], models[wording] = votes.get(wording, 0) + vote, span
        return models[max(votes, key=votes.__getitem__)]

    def _longer(self, phrase: int, first: int, length: int) -> int:
        """The phrase to show for one that first occurs at this place."""
        before, after, counts = self._joints[first], self._joints[first + length], self._counts
        for place in (first - 1, first):  # it may occur only within a known name
            whole = self._grid[length, place]
            if whole != NO_PHRASE and counts[whole] >= counts[phrase] and self._look_up(place, place + length + 1)[0]:
                return whole
        if length > 1:
            return phrase
        if _NAMES in (before, after):
            return self._full_name(phrase, first)
        return self._with_head(phrase, first) if before == _CONSTRUCT else phrase

    def _full_name(self, word: int, place: int) -> int:
        """A one-word name that first appears within a longer name is short for that, unless it is a name of its own."""
        runs = [(place - 1, 1), (place - 2, 2)] if self._joints[place] == _NAMES else [(place, 1), (place, 2)]
        own = self._look_up(place, place + 1)[1]
        longer = [
            phrase
            for first, row in runs
            if (phrase := self._grid[row, first]) != NO_PHRASE
            and (row == 1 or first < place or self._joints[place + 2] == _NAMES)
            and (own == NO_CONCEPT or own == self._look_up(first, first + row + 1)[1])
        ]
        return max(longer, key=self._logits.__getitem__, default=word)

    def _with_head(self, word: int, place: int) -> int:
        """A word that occurs only in one construct is shown with its head: سعر الذهب for الذهب."""
        whole = self._grid[1, place - 1]
        if whole == NO_PHRASE or self._taken[place - 1] or self._counts[whole] < self._counts[word]:
            return word
        weak = self._logits[whole] < self._logits[word] - HEAD_MARGIN
        return word if weak or self._syntax.traits.item(place - 1) & VAGUE else whole


def _repeats(terms: set[int], own: int, said: dict[int, list[set[int]]]) -> bool:
    for term in terms:
        for better in said.get(term, ()):
            if len(terms & better) >= NEAR_DUPLICATE * len(terms | better) or (own < OWN_COUNT and terms <= better):
                return True
    return False
