"""A text's class, and why."""

from dataclasses import dataclass

MOST_TERMS = 5

Pull = tuple[int, int, float]
"""A word's start and end, and how far it put the chosen class ahead of the next."""


@dataclass(frozen=True, slots=True)
class Term:
    """A word that decided, where it first occurs. Its weight is that of all its occurrences."""

    text: str
    start: int
    end: int
    weight: float


@dataclass(frozen=True, slots=True)
class Classification:
    """`label` is None, and the rest empty, if the text has nothing to go on. Scores and terms come best first."""

    label: str | None
    scores: dict[str, float]
    terms: list[Term]
