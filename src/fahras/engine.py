"""The Fahras object."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import starmap
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args, overload

from fahras.arabic import Token, analyze_words
from fahras.collector import collector_paused
from fahras.entities.entity import Entity
from fahras.entities.finder import EntityFinder
from fahras.entities.linker import FAINTEST, PHRASE_THRESHOLD, Link, Linker
from fahras.entities.ngram import NgramMatcher
from fahras.errors import FahrasError
from fahras.knowledge.additions import add_concept
from fahras.knowledge.base import Concept, KnowledgeBase
from fahras.knowledge.completion import Completer
from fahras.knowledge.default import open_base
from fahras.knowledge.entries import ConceptEntry, ConceptType, Kind
from fahras.knowledge.reading import Reader, Reading, check_text
from fahras.parallel import Mapper, batches
from fahras.preparation import prepare, prepared_words
from fahras.tags.lsa import NEIGHBOURS, lsa_tags
from fahras.tags.related import Related, related
from fahras.tags.selection import select
from fahras.tags.tag import Tag
from fahras.tags.tagger import Tagger, worth_showing

if TYPE_CHECKING:
    from fahras.classes.classification import Classification
    from fahras.classes.kernel.describe import Describer, Description
    from fahras.classes.model import ClassModel
    from fahras.classes.train import Training as ClassTraining
    from fahras.keyphrases import Keyphrase, KeyphraseFinder, Statistics
    from fahras.reduction import Reduction
    from fahras.tags.learned.model import TagModel
    from fahras.tags.learned.train import Pairs, Training

AnyPath = str | PathLike[str]
Task = Literal["analyze", "tag", "entities", "keyphrases", "words", "classify", "describe"]


@dataclass(frozen=True, slots=True)
class Analysis:
    tags: list[Tag]
    entities: list[Entity]
    keyphrases: list["Keyphrase"]


class Fahras:
    """Analyses texts against one knowledge base: the one in `kb`, else the user's default, else the starter."""

    def __init__(self, kb: AnyPath | None = None) -> None:
        self._use(open_base(None if kb is None else Path(kb)))

    def _use(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self._linker = Linker(self.kb)
        self._reader = Reader(self.kb.lexicon, prepared_words(self.kb))
        self._finder = EntityFinder(self.kb)
        self._ngrams = NgramMatcher(self.kb)
        self._tagger = Tagger(self.kb)
        self._tag_model = lru_cache(8)(self._open_tag_model)
        self._keyphrase_finder = lru_cache(8)(self._open_keyphrase_finder)
        self._class_model = lru_cache(8)(self._open_class_model)
        self._describer = lru_cache(8)(self._open_describer)
        self._completer = cache(partial(Completer, kb))

    @collector_paused()
    def words(self, text: str) -> list[Token]:
        check_text(text)
        return analyze_words(text)

    def entities(self, text: str, *, method: Literal["default", "ngram"] = "default") -> list[Entity]:
        """In text order, not overlapping."""
        return self._entities_many([text], method=method)[0]

    @collector_paused()
    def _entities_many(self, texts: Sequence[str], *, method: str = "default") -> list[list[Entity]]:
        _check_choice("method", method, ("default", "ngram"))
        if method == "ngram":
            return list(map(self._ngrams.entities, texts))
        return list(starmap(self._finder.entities, self.read_many(texts, PHRASE_THRESHOLD)))

    def tag(
        self,
        text: str,
        top: int = 10,
        *,
        threshold: float | None = None,
        kind: Kind | None = None,
        exclude: Collection[str] = (),
        own: bool = False,
        model: AnyPath | None = None,
        method: Literal["default", "lsa", "lsa-scaled"] = "default",
        neighbours: int = NEIGHBOURS,
        evidence: bool = True,
    ) -> list[Tag]:
        """Best first.

        `exclude` holds labels or URIs; `own` keeps to the user's layer over the base; `model` is a folder that
        `train_tags` made. Without `evidence`, tags come a little sooner and give no reasons.
        """
        return self._tag_many([text], top, threshold, kind, exclude, own, model, method, neighbours, evidence)[0]

    @collector_paused()
    def _tag_many(
        self,
        texts: Sequence[str],
        top: int = 10,
        threshold: float | None = None,
        kind: Kind | None = None,
        exclude: Collection[str] = (),
        own: bool = False,
        model: AnyPath | None = None,
        method: str = "default",
        neighbours: int = NEIGHBOURS,
        evidence: bool = True,
    ) -> list[list[Tag]]:
        _check_choice("method", method, ("default",) if model else ("default", "lsa", "lsa-scaled"))
        _check_choice("kind", kind, (None, "concept", "category"))
        if isinstance(exclude, str):
            raise TypeError("exclude takes a list of labels or URIs, not one string.")
        if own and (model or method != "default" or not len(self.kb.own_concepts)):
            raise FahrasError(
                "Own tags come from the default method, on a base with a layer: see `fahras kb build --over`."
            )
        rankings: Iterable[Iterable[Tag]]
        if method == "default":
            count, faint = top + len(exclude), threshold is not None
            rank = partial(self._ranked, count=count, model=model, own=own, faint=faint, evidence=evidence)
            rankings = starmap(rank, self.read_many(texts))
        else:
            rank_by_lsa = partial(lsa_tags, self.kb, neighbours=neighbours, scaled=method == "lsa-scaled")
            rankings = map(rank_by_lsa, self._reader.read_many(texts))
            if not evidence:
                rankings = ((replace(tag, evidence=()) for tag in ranked) for ranked in rankings)
        return [select(ranked, top, threshold or 0, kind, exclude) for ranked in rankings]

    def _ranked(
        self,
        reading: Reading,
        links: list[Link],
        count: int,
        model: AnyPath | None,
        own: bool = False,
        faint: bool = False,
        evidence: bool = True,
    ) -> Iterable[Tag]:
        if model:
            return self._tag_model(Path(model)).tags(reading, links, evidence)
        ranked = self._tagger.tags(reading, links, count, own, evidence)
        return ranked if faint else worth_showing(ranked, reading)

    def keyphrases(
        self,
        text: str | Reading,
        top: int = 12,
        *,
        method: Literal["default", "bayes"] | None = None,
        model: AnyPath | None = None,
        statistics: "Statistics | None" = None,
    ) -> list["Keyphrase"]:
        """Best first. `model` is a folder that `fahras train keyphrases` made; `statistics` come from an index."""
        return self._keyphrases_many([text], top, method, model, statistics)[0]

    @collector_paused()
    def _keyphrases_many(
        self,
        texts: Sequence[Any],
        top: int = 12,
        method: Literal["default", "bayes"] | None = None,
        model: AnyPath | None = None,
        statistics: "Statistics | None" = None,
    ) -> list[list["Keyphrase"]]:
        _check_choice("method", method, (None, "default", "bayes"))
        readings = texts if isinstance(texts[0], Reading) else self._reader.read_many(texts)
        return self._keyphrase_finder(method, Path(model) if model else None).of_many(readings, top, statistics)

    def analyze(
        self, text: str, top: int = 10, *, tag_model: AnyPath | None = None, keyphrase_model: AnyPath | None = None
    ) -> Analysis:
        """Tags, entities and keyphrases from one reading of the text."""
        return self._analyze_many([text], top, tag_model=tag_model, keyphrase_model=keyphrase_model)[0]

    @collector_paused()
    def _analyze_many(
        self,
        texts: Sequence[str],
        top: int = 10,
        *,
        tag_model: AnyPath | None = None,
        keyphrase_model: AnyPath | None = None,
    ) -> list[Analysis]:
        read = self.read_many(texts)
        tags = [select(self._ranked(reading, links, top, tag_model), top, 0) for reading, links in read]
        keyphrases = self._keyphrases_many([reading for reading, _ in read], top, model=keyphrase_model)
        return list(map(Analysis, tags, starmap(self._finder.entities, read), keyphrases))

    def classify(self, text: str, model: AnyPath) -> "Classification":
        """`model` is a folder that `train_classes` made."""
        return self._classify_many([text], model)[0]

    def describe(self, text: str, dictionaries: Sequence[AnyPath] = ()) -> "Description":
        """The text's semantic graph, and its terms ranked by their weights in it."""
        check_text(text)
        return self._describer(*map(Path, dictionaries)).describe(text)

    @overload
    def pipe(self, texts: Iterable[str], top: int = ...) -> Iterator[Analysis]: ...
    @overload
    def pipe(self, texts: Iterable[str], top: int = ..., *, task: Task, **options: Any) -> Iterator[Any]: ...
    def pipe(
        self, texts: Iterable[str], top: int | None = None, *, task: Task = "analyze", **options: Any
    ) -> Iterator[Any]:
        """What the method named `task` gives for each text, with its options. A list is worked on in batches."""
        if isinstance(texts, str):
            raise TypeError(f"pipe takes several texts. For one, use {task}.")
        _check_choice("task", task, get_args(Task))
        options |= {} if top is None else {"top": top}
        one = getattr(self, task)
        many: Callable[..., list[Any]] = getattr(self, f"_{task}_many", lambda batch, **o: [one(t, **o) for t in batch])
        # A stream's next text may be long in coming, so each is answered as it comes.
        groups = batches(texts, _checked_length) if isinstance(texts, Collection) else ([text] for text in texts)
        return (result for batch in groups for result in many(batch, **options))

    def _classify_many(self, texts: Sequence[str], model: AnyPath) -> list["Classification"]:
        for text in texts:
            check_text(text)
        return self._class_model(Path(model)).classify(texts)

    def reduce(
        self,
        texts: str | Iterable[str],
        by: Collection[str] = ("stem", "root", "synonym", "entity"),
        synonyms: Sequence[AnyPath] = (),
    ) -> "Reduction":
        """Group the equivalent terms of one text, or across several."""
        from fahras.reduction import reduce
        from fahras.reduction.options import groupings
        from fahras.reduction.reading import reader

        read = reader(groupings(by), self.kb, self.read_with_entities)
        return reduce(map(read, [texts] if isinstance(texts, str) else texts), by, [Path(path) for path in synonyms])

    def train_tags(
        self, archive: "AnyPath | Pairs", out: AnyPath, *, vocabulary: AnyPath | None = None, new_labels: bool = True
    ) -> "Training":
        """Learn from a tagged file, or from pairs of a text and its tags, a model for `tag(text, model=out)`."""
        from fahras.tags.learned.train import train_tags

        training = train_tags(archive, out, self.read, self.kb, vocabulary=vocabulary, new_labels=new_labels)
        self._tag_model.cache_clear()
        return training

    def train_classes(
        self, examples: AnyPath | Iterable[tuple[str, str]], out: AnyPath, *, method: str = "default", **options: Any
    ) -> "ClassTraining":
        """Learn from a file, a folder for each class, or pairs of a text and its label, a model for `classify`."""
        from fahras.classes.train import train_classes

        training = train_classes(examples, out, self.kb, method=method, **options)
        self._class_model.cache_clear()
        return training

    def complete(self, prefix: str, top: int = 10) -> list[Concept]:
        """The concepts with a name that begins so, the best known first."""
        return list(map(self.kb.concept, self._completer().complete(prefix, top)))

    def senses(self, name: str) -> list[Concept]:
        """Every concept that these words may mean, the likeliest first."""
        filed = sorted(self.kb.named(name), key=lambda found: -self.kb.prominence[found.concept])
        concepts = dict.fromkeys([*self._linked_senses(name), *(found.concept for found in filed)])
        return list(map(self.kb.concept, concepts))

    def related(self, name: str, top: int = 10) -> Related:
        """The concepts and terms that go with the concept that has this title, or is likeliest to bear this name."""
        return related(self.kb, self._concept_named(name), top)

    def add_concept(
        self,
        title: str,
        aliases: Sequence[str] = (),
        *,
        type: ConceptType | None = None,
        description: str = "",
        categories: Sequence[str] = (),
        uri: str = "",
    ) -> Concept:
        """Store a new concept with the base, or more names for one that it has, and use it from now on."""
        if isinstance(aliases, str) or isinstance(categories, str):
            raise TypeError("aliases and categories each take a list, not one string.")
        entry = ConceptEntry(" ".join(title.split()), description, list(aliases), list(categories), uri, type)
        self._use(add_concept(self.kb, entry))
        return self.kb.concept(self._concept_named(entry.title))

    def prepare(self, mapper: Mapper = map) -> None:
        """Work out the commonest words for this base and keep them beside it. It changes no result, only the speed."""
        kb = open_base(self.kb.folder)  # another process may have changed it
        self._reader = Reader(self.kb.lexicon)  # Windows cannot replace a table that is open
        prepare(kb, mapper=mapper)
        self._use(kb)

    def read(self, text: str) -> tuple[Reading, list[Link]]:
        """What the tasks start from: the text's words, and the senses of its possible mentions."""
        return self.read_many([text])[0]

    @collector_paused()
    def read_many(
        self, texts: Sequence[str], least: float = FAINTEST, in_context: bool = True
    ) -> list[tuple[Reading, list[Link]]]:
        """The same for a batch of texts, which is faster when they are short.

        `least` is a link's lowest chance. Without `in_context`, a name's own record decides, in half the time.
        """
        readings = self._reader.read_many(texts)
        return list(zip(readings, self._linker.weigh_many(readings, least, in_context), strict=True))

    def read_with_entities(self, text: str) -> tuple[Reading, list[Entity]]:
        reading, links = self.read(text)
        return reading, self._finder.entities(reading, links)

    def _concept_named(self, name: str) -> int:
        if (concept := self.kb.find(name)) is not None:
            return concept
        if not (senses := self._linked_senses(name)):
            raise FahrasError(f"The base has no concept named {name!r}. `fahras tag` shows the nearest ones.")
        return senses[0]

    def _linked_senses(self, name: str) -> list[int]:
        [(reading, links)] = self.read_many([name], least=0)
        whole = [link for link in links if link.stop - link.first == len(reading.words)]
        return [link.sense.concept for link in sorted(whole, key=lambda link: -link.chance)]

    def _open_class_model(self, folder: Path) -> "ClassModel":
        from fahras.classes.model import ClassModel

        return ClassModel(folder)

    def _open_describer(self, *dictionaries: Path) -> "Describer":
        from fahras.classes.kernel.describe import Describer

        return Describer(self.kb, dictionaries)

    def _open_tag_model(self, folder: Path) -> "TagModel":
        from fahras.tags.learned.model import TagModel

        return TagModel(folder, self.kb)

    def _open_keyphrase_finder(
        self, method: Literal["default", "bayes"] | None, model: Path | None
    ) -> "KeyphraseFinder":
        from fahras.keyphrases import KeyphraseFinder

        return KeyphraseFinder(self.kb, method=method, model=model)


def _checked_length(text: str) -> int:
    check_text(text)
    return len(text)


def _check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
