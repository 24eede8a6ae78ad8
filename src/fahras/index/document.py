"""A document as the index keeps it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat

from fahras.arabic.tokens import Span
from fahras.errors import FahrasError
from fahras.index.senses import Mentions, with_senses
from fahras.tags.selection import label_key

MOST_SENSES = 1000
LONGEST_MENTION = 500


class NoSuchDocumentError(FahrasError):
    """No document has the id."""


class ConflictError(FahrasError):
    """The document is no longer at the revision that the caller started from."""


@dataclass(frozen=True, slots=True)
class Choices:
    """What a person decided. An accepted phrase or tag need not have been suggested, nor occur in the text.

    `senses` gives a mention, as it is written, the title of the concept that it names, or None if it names nothing.
    """

    accepted_phrases: Sequence[str] = ()
    rejected_phrases: Sequence[str] = ()
    accepted_tags: Sequence[str] = ()
    rejected_tags: Sequence[str] = ()
    senses: Mapping[str, str | None] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name in ("accepted_phrases", "rejected_phrases", "accepted_tags", "rejected_tags"):
            object.__setattr__(self, name, _labels(name, getattr(self, name)))
        object.__setattr__(self, "senses", _senses(self.senses))

    def updated(self, later: "Choices") -> "Choices":
        """With later decisions, which overrule these."""
        phrases, tags = (*later.accepted_phrases, *later.rejected_phrases), (*later.accepted_tags, *later.rejected_tags)
        return Choices(
            _standing(later.accepted_phrases, self.accepted_phrases, phrases),
            _standing(later.rejected_phrases, self.rejected_phrases, phrases),
            _standing(later.accepted_tags, self.accepted_tags, tags),
            _standing(later.rejected_tags, self.rejected_tags, tags),
            {**self.senses, **later.senses},
        )


@dataclass(frozen=True, slots=True)
class Suggestions:
    """What Fahras found. `concepts` gives where each linked concept is mentioned, by its title."""

    keyphrases: Sequence[str] = ()
    tags: Sequence[str] = ()
    concepts: Mapping[str, Sequence[Span]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        spans = {title: tuple([(int(start), int(end)) for start, end in at]) for title, at in self.concepts.items()}
        object.__setattr__(self, "concepts", spans)
        for name in ("keyphrases", "tags"):
            object.__setattr__(self, name, _labels(name, getattr(self, name)))


@dataclass(frozen=True, slots=True)
class Document:
    """`suggestions` is None while the document has only its initial index. `date` is a day, as 2024-03-31."""

    text: str
    id: str | None = None
    title: str = ""
    date: str | None = None
    metadata: Mapping[str, object] = field(default_factory=dict)
    choices: Choices | None = None
    suggestions: Suggestions | None = None
    revision: int = 0
    updated: str | None = None

    @property
    def accepted(self) -> list[str]:
        """The phrases and tags that a person accepted."""
        return [*self.choices.accepted_phrases, *self.choices.accepted_tags] if self.choices else []

    @property
    def keyphrases(self) -> list[str]:
        """The accepted phrases, then the suggested ones that nobody rejected."""
        choices, suggested = self.choices or _NO_CHOICES, self.suggestions.keyphrases if self.suggestions else ()
        return _standing(choices.accepted_phrases, suggested, choices.rejected_phrases)

    @property
    def tags(self) -> list[str]:
        """The accepted tags, then the suggested ones that nobody rejected, or overruled by picking another sense."""
        choices, found = self.choices or _NO_CHOICES, self.suggestions or _NO_SUGGESTIONS
        overruled = found.concepts.keys() - self.mentions.keys() if choices.senses else ()
        return _standing(choices.accepted_tags, found.tags, (*choices.rejected_tags, *overruled))

    @property
    def mentions(self) -> Mentions:
        """Where each concept is mentioned in the text, with the senses that a person picked."""
        linked = self.suggestions.concepts if self.suggestions else {}
        return with_senses(linked, self.choices.senses, self.text) if self.choices and self.choices.senses else linked

    @property
    def concepts(self) -> list[str]:
        """The accepted tags, then the mentioned concepts that nobody rejected as tags."""
        choices = self.choices or _NO_CHOICES
        return _standing(choices.accepted_tags, self.mentions, choices.rejected_tags)


def _labels(name: str, labels: Sequence[str]) -> tuple[str, ...]:
    if isinstance(labels, str) or not all(map(isinstance, labels, repeat(str))):
        raise TypeError(f"{name} takes a list of strings.")
    return tuple(dict.fromkeys(filter(None, map(str.strip, labels))))


def _senses(senses: Mapping[str, str | None]) -> dict[str, str | None]:
    if not isinstance(senses, Mapping) or not all(
        isinstance(mention, str) and isinstance(title, str | None) for mention, title in senses.items()
    ):
        raise TypeError("senses takes a mapping from a mention to a concept's title or None.")
    if len(senses) > MOST_SENSES or any(len(mention) > LONGEST_MENTION for mention in senses):
        raise FahrasError(
            f"A document may have {MOST_SENSES:,} picked senses, of mentions up to {LONGEST_MENTION} characters."
        )
    return {mention.strip(): (title or "").strip() or None for mention, title in senses.items() if mention.strip()}


def _standing(accepted: Sequence[str], suggested: Iterable[str], rejected: Sequence[str]) -> list[str]:
    if not (accepted or rejected):
        return list(suggested)
    decided = {label_key(label) for label in (*accepted, *rejected)}
    return [*accepted, *(label for label in suggested if label_key(label) not in decided)]


_NO_CHOICES, _NO_SUGGESTIONS = Choices(), Suggestions()
