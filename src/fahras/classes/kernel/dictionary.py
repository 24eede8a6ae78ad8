"""The semantic dictionary (section 4.2.1): compounds, and relations between lemmas or compounds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal, Self

Relation = Literal["synonym", "broader", "related"]
Link = tuple[str, str, Relation]
"""In a broader link the second is the broader."""


class Dictionary:
    """An entry is a lemma's key, or several with a space between."""

    def __init__(self) -> None:
        self.compounds: dict[str, set[tuple[str, ...]]] = {}
        """Filed under their first lemmas."""
        self._links: dict[str, dict[str, Relation]] = {}

    @classmethod
    def of(cls, compounds: Iterable[str], links: Iterable[Link]) -> Self:
        dictionary = cls()
        for compound in compounds:
            dictionary.add(compound)
        for link in links:
            dictionary.link(*link)
        return dictionary

    def add(self, entry: str) -> None:
        if " " in entry:
            lemmas = tuple(entry.split(" "))
            self.compounds.setdefault(lemmas[0], set()).add(lemmas)

    def link(self, source: str, target: str, relation: Relation) -> None:
        """The first relation that is given for a pair stays."""
        if source and target and source != target and source not in self._links.get(target, ()):
            self._links.setdefault(source, {}).setdefault(target, relation)
            self.add(source)
            self.add(target)

    def link_all(self, entries: Iterable[str], relation: Relation) -> None:
        for source, target in combinations(sorted(set(entries)), 2):
            self.link(source, target, relation)

    def links_from(self, source: str) -> dict[str, Relation]:
        return self._links.get(source, {})

    def sources_among(self, entries: Mapping[str, object]) -> set[str]:
        return self._links.keys() & entries.keys()

    def contents(self) -> tuple[list[str], list[Link]]:
        """What `of` takes."""
        compounds = sorted(" ".join(lemmas) for filed in self.compounds.values() for lemmas in filed)
        return compounds, [(source, *link) for source, links in self._links.items() for link in links.items()]


def links_among(dictionaries: Sequence[Dictionary], numbers: dict[str, int]) -> Iterator[tuple[int, int, Relation]]:
    """The links of all the dictionaries, merged, that join two of these numbered entries."""
    for dictionary in dictionaries:
        for source in dictionary.sources_among(numbers):
            for target, relation in dictionary.links_from(source).items():
                if target in numbers:
                    yield numbers[source], numbers[target], relation
