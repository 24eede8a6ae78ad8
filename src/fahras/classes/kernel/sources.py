"""Dictionaries from the shipped synonyms, the user's files and the knowledge base."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from fahras.arabic import tokens
from fahras.classes.kernel.dictionary import Dictionary
from fahras.classes.kernel.forms import form_of
from fahras.entities.linker import Linker, choose
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Reader
from fahras.parallel import batches
from fahras.reduction.thesaurus import open_thesaurus

SEARCHED_CHARACTERS = 200_000
"""How far into a text the base's names are looked for. Those that are found count throughout it."""
LARGEST_CATEGORY = 60
"""The members of a larger one have too little in common."""


@cache
def shipped_dictionary() -> Dictionary:
    sets = defaultdict(list)
    for (stem, _), numbers in open_thesaurus(()).by_stem.items():
        for number in numbers:
            sets[number].append(stem)
    dictionary = Dictionary()
    for number in sorted(sets):
        dictionary.link_all(sets[number], "synonym")
    return dictionary


def users_dictionary(paths: Sequence[Path]) -> Dictionary:
    dictionary = Dictionary()
    if not paths:
        return dictionary
    from fahras.formats.dictionary import read_dictionary

    for path in paths:
        for entry in read_dictionary(Path(path)):
            term = entry_of(entry.term)
            dictionary.add(term)
            dictionary.link_all([term, *map(entry_of, entry.synonyms)], "synonym")
            for broader in entry.broader:
                dictionary.link(term, entry_of(broader), "broader")
            for narrower in entry.narrower:
                dictionary.link(entry_of(narrower), term, "broader")
            for related in entry.related:
                dictionary.link(term, entry_of(related), "related")
    return dictionary


def entry_of(phrase: str) -> str:
    return " ".join(form_of(word).lemma for word in tokens.words(phrase))


class BaseNames:
    """A base is too large to become a dictionary whole, so only the part that some texts name does."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb, self._reader, self._linker = kb, Reader(kb.lexicon), Linker(kb)

    def named_in(self, texts: Iterable[str]) -> dict[str, int]:
        """Each entry that names a concept, and the concept that it names most surely."""
        chances: defaultdict[tuple[str, int], float] = defaultdict(float)
        entry = cache(entry_of)
        for batch in batches((text[:SEARCHED_CHARACTERS] for text in texts), len):
            readings = self._reader.read_many(batch)
            for reading, links in zip(readings, self._linker.weigh_many(readings), strict=True):
                for link in choose(links):
                    start, end = reading.span(link.first, link.stop)
                    chances[entry(reading.text[start:end]), link.sense.concept] += link.chance
        return dict(sorted(chances, key=chances.__getitem__))

    def dictionary(self, named: Mapping[str, int]) -> Dictionary:
        """Names of one concept are synonyms. Concepts are related by a small category or by links both ways."""
        kb, dictionary = self._kb, Dictionary()
        names: defaultdict[int, list[str]] = defaultdict(list)
        members: defaultdict[int, list[str]] = defaultdict(list)
        for entry, concept in named.items():
            dictionary.add(entry)
            names[concept].append(entry)
        for concept, entries in names.items():
            dictionary.link_all(entries, "synonym")
            for category in kb.categories[concept].tolist():
                if not kb.category_trivia[category]:
                    members[category] += entries
        for category, entries in members.items():
            if (topic := kb.find(kb.category_titles[category])) is not None:
                for broader in names.get(topic, ()):
                    for entry in entries:
                        dictionary.link(entry, broader, "broader")
        for category, entries in members.items():
            if kb.category_sizes[category] <= LARGEST_CATEGORY:
                dictionary.link_all(entries, "related")
        linked = {concept: names.keys() & kb.links[concept].tolist() for concept in names}
        for concept, others in linked.items():
            for other in sorted(others):
                if concept < other and concept in linked[other]:
                    dictionary.link_all(names[concept] + names[other], "related")
        return dictionary
