"""One list of labels from an archive's tags, a vocabulary and a base."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fahras.arabic.normalize import INVISIBLE, key
from fahras.formats.tagged import GoldTag
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.entries import ConceptEntry, Entry

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_FIRST_VOWEL = re.compile("^(?:ال)?.\u0651?([\u064e-\u0650])")
_WORD_BREAKS = re.compile(r"[\s_]+")


@dataclass(slots=True)
class Label:
    label: str
    uri: str = ""
    aliases: list[str] = field(default_factory=list)
    listed: bool = False
    """A vocabulary has it, so it is a label whether or not any document does."""


class LabelList:
    """Tags are one label if they share a URI or, where they have none, differ only in spelling and spacing."""

    def __init__(self, uses: Counter[GoldTag], vocabulary: Iterable[Entry], kb: KnowledgeBase) -> None:
        self.labels: list[Label] = []
        self.numbers: dict[GoldTag, int] = {}
        self._by_uri: dict[str, int] = {}
        self._by_key: defaultdict[str, list[int]] = defaultdict(list)
        for entry in vocabulary:
            if isinstance(entry, ConceptEntry):
                self._list(Label(entry.title, entry.uri, list(entry.aliases), listed=True))
        labelled = {tag.uri for tag in uses if tag.label} | self._by_uri.keys()
        for label in _from_base({tag.uri for tag in uses if tag.uri and tag.uri not in labelled}, kb):
            self._list(label)
        self._by_alias = _unambiguous_aliases(self.labels)
        # Tags with both parts come first, so that those with one can join them. The commonest spelling names a label.
        for tag in sorted(uses, key=lambda tag: (not all(tag), -uses[tag])):
            found = self._find(tag)
            self.numbers[tag] = self._add(Label(tag.label or tag.uri, tag.uri)) if found is None else found

    @property
    def unnamed(self) -> list[str]:
        """The URIs for which no label was found."""
        return [label.uri for label in self.labels if label.label == label.uri]

    @property
    def unlisted(self) -> list[str]:
        """The labels that only the archive has."""
        return [label.label for label in self.labels if not label.listed]

    def _list(self, label: Label) -> None:
        found = self._by_uri.get(label.uri) if label.uri else self._spelled(label.label)
        if found is None:
            self._add(label)
        else:
            self.labels[found].aliases += [label.label, *label.aliases]

    def _add(self, label: Label) -> int:
        number = len(self.labels)
        self.labels.append(label)
        self._by_key[_spelling_key(label.label)].append(number)
        if label.uri:
            self._by_uri[label.uri] = number
        return number

    def _find(self, tag: GoldTag) -> int | None:
        if tag.uri in self._by_uri:
            return self._by_uri[tag.uri]
        found = self._spelled(tag.label)
        if not tag.uri:
            return self._by_alias.get(_spelling_key(tag.label)) if found is None else found
        if found is None or self.labels[found].uri:
            return None
        self.labels[found].uri, self._by_uri[tag.uri] = tag.uri, found
        return found

    def _spelled(self, text: str) -> int | None:
        alike = [n for n in self._by_key.get(_spelling_key(text), ()) if not _vowels_differ(self.labels[n].label, text)]
        return min(alike, key=lambda number: self.labels[number].label != text, default=None)


def _spelling_key(label: str) -> str:
    return "".join(map(key, _WORD_BREAKS.split(_INVISIBLE.sub("", label).lstrip("#")))) or label


def _vowels_differ(one: str, other: str) -> bool:
    """عُمان is not عَمان."""
    vowels = [_FIRST_VOWEL.match(unicodedata.normalize("NFC", label)) for label in (one, other)]
    return len({vowel[1] for vowel in vowels if vowel}) > 1


def _unambiguous_aliases(labels: list[Label]) -> dict[str, int]:
    owners = defaultdict(set)
    for number, label in enumerate(labels):
        for alias in label.aliases:
            owners[_spelling_key(alias)].add(number)
    return {alias: min(numbers) for alias, numbers in owners.items() if len(numbers) == 1}


def _from_base(uris: set[str], kb: KnowledgeBase) -> Iterator[Label]:
    """The base's labels for these URIs, and for the rest of the vocabulary that they come from."""
    if not uris:
        return
    schemes = {_scheme(uri) for uri in uris}
    for concept, curated in enumerate(kb.curated.tolist()):
        uri = kb.uri(concept)
        if uri in uris or (curated and _scheme(uri) in schemes):
            yield Label(kb.titles[concept], uri, listed=True)
    for category, title in enumerate(kb.category_titles):
        if (uri := kb.category_uri(category)) in uris:
            yield Label(title, uri, listed=True)


def _scheme(uri: str) -> str:
    return uri[: max(map(uri.rfind, "/#:")) + 1]
