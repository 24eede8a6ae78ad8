"""From scored candidates to a list that does not repeat itself."""

from collections.abc import Iterable, Mapping

from fahras.keyphrases.candidates import NO_PHRASE, Candidates
from fahras.keyphrases.grammar import Joint
from fahras.keyphrases.keyphrase import Keyphrase
from fahras.keyphrases.names import NO_CONCEPT, KnownNames
from fahras.keyphrases.syntax import Syntax
from fahras.keyphrases.word_rows import BARE, VAGUE
from fahras.knowledge.reading import Reading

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

_CONSTRUCT, _INCOMPLETE, _NAMES, _SURNAME = map(int, (Joint.CONSTRUCT, Joint.CHAIN, Joint.NAMES, Joint.SURNAME))
_TAKEN = [b"\1" * words for words in range(8)]


class Selector:
    """For the texts of one batch. Views give single numbers far faster than arrays do."""

    def __init__(self, syntax: Syntax, found: Candidates, logits: memoryview, names: KnownNames) -> None:
        self._syntax, self._logits, self._names = syntax, logits, names
        self._joints, self._terms, self._attached = syntax.joints.data, syntax.terms.data, syntax.attached.data
        self._rows, self._firsts = found.rows.data, found.firsts.data
        self._heads, self._counts = found.heads.data, found.counts.data
        self._grid = found.grid.data
        self._taken = bytearray(len(syntax.terms))

    def select(
        self, reading: Reading, start: int, offers: Iterable[Offer], concepts: Mapping[int, int], top: int
    ) -> list[Keyphrase]:
        """`offers` come best first. `concepts` are of those phrases that are known to name one."""
        heads, counts, firsts, rows, taken = self._heads, self._counts, self._firsts, self._rows, self._taken
        chosen: list[Keyphrase] = []
        said: dict[int, list[set[int]]] = {}
        for score, phrase in offers:
            if len(chosen) == top:
                break
            head, count = heads[phrase], counts[phrase]
            first, length = firsts[head], rows[head] + 1
            if count == 1:
                own: int = 1 not in taken[first : first + length]
            else:
                own = sum([1 not in taken[place : place + length] for place in firsts[head : head + count]])
            if own < OWN_SHARE * count:
                continue
            shown = phrase if length > 1 else self._longer(reading, start, phrase, first)
            if shown != phrase:
                first, length = firsts[heads[shown]], rows[heads[shown]] + 1
            terms = set(self._terms[first : first + length])
            if not terms.isdisjoint(said) and _repeats(terms, own, said):
                continue
            for term in terms:
                said.setdefault(term, []).append(terms)
            places = [(first, first + length)] if counts[shown] == 1 else self._places(shown)
            variants = {phrase, shown}
            if phrase in concepts or shown in concepts:
                named = concepts.get(phrase), concepts.get(shown)
                variants.update([other for other, concept in concepts.items() if concept in named])
            chosen.append(self._keyphrase(reading, start, score, places, variants - {shown}))
        return chosen

    def _keyphrase(
        self, reading: Reading, start: int, score: float, shown: list[Place], variants: set[int]
    ) -> Keyphrase:
        span, attached, taken = reading.span, self._attached, self._taken
        places, spans, end = shown, {}, 0
        if variants:
            covered = {place for first, stop in shown for place in range(first, stop)}
            others = (place for variant in variants for place in self._places(variant))
            places = shown + [place for place in others if covered.isdisjoint(range(*place))]
            places.sort(key=lambda place: (place[0], -place[1]))
        for first, stop in places:
            if first >= end:
                spans[first], end = span(first - start, stop - start, attached[first]), stop
                taken[first:stop] = _TAKEN[stop - first]
        if len(shown) == 1:
            opening, closing = spans[shown[0][0]]
            text = reading.text[opening:closing]
        else:
            text = self._commonest(reading.text, shown, spans)
        return Keyphrase(text, int(score * 10_000 + 0.5) / 10_000, tuple(spans.values()))

    def _places(self, phrase: int) -> list[Place]:
        head = self._heads[phrase]
        length = self._rows[head] + 1
        return [(first, first + length) for first in self._firsts[head : head + self._counts[phrase]]]

    def _commonest(self, text: str, places: list[Place], spans: dict[int, tuple[int, int]]) -> str:
        """The usual wording, preferring one that the next word does not complete: العدسة to عدسة العين."""
        joints, marks = self._joints, self._syntax.marks.data
        votes: dict[str, float] = {}
        for first, stop in places:
            if first in spans:
                opening, closing = spans[first]
                wording = text[opening:closing]
                vote = (1 if joints[stop] > _INCOMPLETE else 0.1) if marks[first] & BARE else 1e-9
                votes[wording] = votes.get(wording, 0) + vote
        return max(votes, key=votes.__getitem__)

    def _longer(self, reading: Reading, start: int, word: int, place: int) -> int:
        """The phrase to show for a word that first occurs at this place."""
        before, after = self._joints[place], self._joints[place + 1]
        if (before == _NAMES or after in (_NAMES, _SURNAME)) and (
            name := self._full_name(reading, start, word, place)
        ) != word:
            return name
        return self._with_head(word, place) if before == _CONSTRUCT else word

    def _full_name(self, reading: Reading, start: int, word: int, place: int) -> int:
        """A one-word name that first appears within a longer name is short for that, unless it is a name of its own."""

        def concept(first: int, row: int) -> int:
            return self._names.look_up(reading.words[first - start : first - start + row + 1])[1]

        runs = [(place - 1, 1), (max(place - 2, start), 2)] if self._joints[place] == _NAMES else [(place, 1)]
        own, doubtful = concept(place, 0), self._joints[place] != _NAMES != self._joints[place + 1]
        longer = [
            phrase
            for first, row in runs
            if (phrase := self._grid[row, first]) != NO_PHRASE
            and own in (NO_CONCEPT, whole := concept(first, row))
            and not (doubtful and whole == NO_CONCEPT)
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
