"""What the words and their neighbours say of a text's names, its links among them."""

from functools import lru_cache
from typing import Literal, NamedTuple

from fahras.entities.unknown.candidates import BEFORE, WITHIN_LINK, stretches
from fahras.entities.unknown.ranker import CACHED_WINDOWS, TYPES, NameWeights, Ranker
from fahras.entities.unknown.symbols import FIRST_WORD, PROFILES, Role, linked, role_of, symbols_of
from fahras.knowledge.entries import ConceptType
from fahras.knowledge.reading import Reading

THRESHOLD = 0.74
LOWEST_THRESHOLD = 0.501
"""For a name that نهر or مطار opens. It is over a half, so that no two names overlap."""
OVERRULING = 0.8
"""The chance that a name needs to replace a good link."""
REFUTED = 0.5
"""A doubted link to a person, place or organisation is dropped when it has less than this chance of being a name."""
SURE_REFUTED = 0.45
"""The same for a sure link of one word beside another name, which is then nearly always a part of some longer one."""

_NAME_ROLE = int(Role.NAME)


class Mention(NamedTuple):
    first: int
    stop: int
    letters: int
    """How many letters of the first word are an attached conjunction or preposition."""
    concept: int | None
    type: ConceptType
    chance: float
    is_sure: bool = False
    """A link of one word that the linker is sure of, or a longer one that holds a name or ends as its title does."""


class Verdict(NamedTuple):
    finding: Literal["name", "team", "no_name"]
    """A `team` goes by the name of a linked place. `no_name` is said of a link."""
    first: int
    stop: int
    type: ConceptType
    chance: float


class Recognizer:
    def __init__(self, weights: NameWeights) -> None:
        self._ranker = Ranker(weights)
        self._verdicts = lru_cache(CACHED_WINDOWS)(self._judge)

    def verdicts(self, reading: Reading, links: list[Mention]) -> list[Verdict]:
        """Where the links miss a name or are wrong about one, in text order."""
        return [
            Verdict(finding, word + first, word + stop, kind, chance)
            for word, window, in_sport in stretches(marked_symbols(reading, links))
            for finding, first, stop, kind, chance in self._verdicts(window, in_sport)
        ]

    def _judge(self, window: str, in_sport: bool) -> list[Verdict]:
        verdicts, symbols = [], window[BEFORE::2]
        for first, stop, kind, chance, as_any_type in self._ranker.guesses(window, in_sport):
            word, rest = PROFILES[symbols[first]], symbols[first + 1 : stop]
            link = word.link
            doubted = link.startswith("doubted")
            if not link or (rest and any(PROFILES[other].link != WITHIN_LINK for other in rest)):
                if chance >= (LOWEST_THRESHOLD if word.kind == "place_head" else THRESHOLD):
                    verdicts.append(Verdict("name", first, stop, kind, chance))
            elif link.endswith("other"):
                continue
            elif as_any_type < (REFUTED if doubted else SURE_REFUTED if not rest and _is_crowded(window, first) else 0):
                verdicts.append(Verdict("no_name", first, stop, kind, chance))
            elif in_sport and link.endswith("place") and kind == "organization":
                verdicts.append(Verdict("team", first, stop, kind, chance))
            elif doubted and not rest and chance >= OVERRULING and kind == "person" and not link.endswith(kind):
                verdicts.append(Verdict("name", first, stop, kind, chance))
        return verdicts


def _is_crowded(window: str, word: int) -> bool:
    """Whether a name or a name's head stands right beside this word of a stretch."""
    at = BEFORE + 2 * word
    return any(
        role_of(window[at + side]) == Role.JOINING_GAP and role_of(window[at + 2 * side]) in (Role.NAME, Role.HEAD)
        for side in (-1, 1)
    )


def marked_symbols(reading: Reading, links: list[Mention]) -> str:
    symbols = symbols_of(reading)
    for first, stop, _, _, kind, _, is_sure in links:
        at = FIRST_WORD + 2 * first
        if kind in TYPES or stop - first > 1 or role_of(symbols[at]) == _NAME_ROLE:
            label = kind if kind in TYPES else "other"
            symbols[at] = linked(symbols[at], label if is_sure else f"doubted_{label}")
            for within in range(at + 2, FIRST_WORD + 2 * stop, 2):
                symbols[within] = linked(symbols[within], WITHIN_LINK)
    return "".join(symbols)
