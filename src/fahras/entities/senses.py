"""What a run of words may mean, and how likely each sense is before the rest of the text is read."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial, reduce
from operator import itemgetter, or_
from typing import NamedTuple, ParamSpec

from fahras.arabic import Word, analyze_word, readings
from fahras.arabic.normalize import fold
from fahras.entities import traits
from fahras.entities.matches import NO_TWIN, Sense
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.entries import CONCEPT_TYPES
from fahras.knowledge.lexicon import NO_TERM
from fahras.knowledge.name_keys import without_article
from fahras.knowledge.names import Name, Origin
from fahras.knowledge.titles import split_qualifier
from fahras.weights import Weights

# Origins that no stored name has.
ADJECTIVE_OF_PLACE = 1 << 15
ADJECTIVE_OF_TOPIC = 1 << 14

UNLINKED_WEIGHT = 0.02
"""Editors leave most true mentions unlinked, so such a mention counts for this much of a wrong link."""
PRIOR_STRENGTH = 4
"""How many links it takes for a name's record in the base to weigh as much as its features."""
HOPELESS = -4.5
"""Context seldom rescues a sense whose log-odds are below this."""
HOPELESS_PERSON = -5.5
"""The same for a person's name, which the full name elsewhere in the text does rescue."""
EVERYDAY = 4.0
"""A word's frequency on the Zipf scale."""
OUTVOTED, OUTVOTED_PERSON = 40, 200
"""Links against a sense for each that it has, with one more given to it."""

# A name that has several origins is judged by the first of these.
_ORIGINS = {
    int(Origin.TITLE): "title",
    int(Origin.ALIAS): "alias",
    int(Origin.UNQUALIFIED): "unqualified",
    int(Origin.FAMILIAR): "alias",
    int(Origin.LEAD): "lead_name",
    int(Origin.SHORT): "short_name",
    int(Origin.SENSE): "unqualified",
    int(Origin.ANCHOR): "lead_name",
    int(Origin.PART): "part",
    ADJECTIVE_OF_TOPIC: "adjective_of_topic",
    ADJECTIVE_OF_PLACE: "adjective_of_place",
}
_FAMILIAR = int(Origin.FAMILIAR)
_CHOSEN = int(Origin.TITLE | Origin.ALIAS | Origin.FAMILIAR)
_FULL_NAMES = ("title", "alias", "unqualified", "lead_name")
_ALTERATIONS = frozenset(("inflected", "regendered", "article_added", "article_dropped"))
_SMALLEST_CORPUS = 5_000_000  # below this, a name's count says little about how common it is

Features = dict[str, float]
Candidate = tuple[Name, frozenset[str]]
"""A name, and how the words differ from it."""
Arguments = ParamSpec("Arguments")


class _Rough(NamedTuple):
    """A candidate, weighed by the features that cost little."""

    at_first: float
    logit: float
    for_form: float
    name: Name
    origin: str
    concept_type: str
    groups: tuple[Features, Features, Features, Features]


_new_rough = partial(tuple.__new__, _Rough)


class Priors:
    """Features come in groups, each worked out once for all the senses that share it."""

    def __init__(self, kb: KnowledgeBase, weights: Weights, fitting: bool = False) -> None:
        """When `fitting`, no sense is hopeless and each keeps its features."""
        self._kb, self._weights, self._fitting = kb, weights, fitting
        self.grounds: list[tuple[Name, Features]] = []
        """What each sense's logit was made of, kept only for fitting."""
        self._millions = max(kb.facts["words"], _SMALLEST_CORPUS) / 1e6
        self._kind, self._form = self._weighed(_kind_features), self._weighed(_form_features)
        self._qualifier_term = lru_cache(1 << 14)(lambda words: kb.lexicon.term(analyze_word(words.partition(" ")[0])))

    def senses(self, words: Sequence[Word], candidates: Sequence[Candidate]) -> list[Sense]:
        """Those that have hope. `words` are as typed, but for the first one's attached particles."""
        kb, total = self._kb, self._weights.total
        ordinary = all(word.pos not in ("name", "foreign") for word in words)
        length = "word" if len(words) == 1 else "phrase"
        nature = f"{'ordinary' if ordinary else 'proper'}_{length}"
        of_words = _word_features(words, nature)
        for_words, typed = total(of_words), " ".join([word.spelling for word in words])
        is_everyday, rough = nature == "ordinary_word" and words[0].frequency >= EVERYDAY, list[_Rough]()
        for name, differences in candidates:
            concept_type, origin = CONCEPT_TYPES[kb.types.item(name.concept)], _origin(name.origin)
            own = kb.curated.item(name.concept)
            of_kind, for_kind = self._kind(origin, nature, concept_type, own or name.origin & _FAMILIAR > 0, own)
            of_form, for_form = self._form(differences, length, concept_type == "concept")
            of_name = self._name_features(name, origin, nature, length)
            logit = for_words + for_kind + total(of_name)
            groups = of_words, of_kind, of_form, of_name
            at_first = _with_links(logit, name) + for_form
            rough.append(_new_rough((at_first, logit, for_form, name, origin, concept_type, groups)))

        # Beside a likely sense, another needs more to stand a chance.
        floors = HOPELESS + math.log1p(math.exp(max(map(itemgetter(0), rough)))), HOPELESS_PERSON
        senses, names, titles = [], [], []
        for at_first, logit, for_form, name, origin, concept_type, groups in rough:
            floor = -math.inf if self._fitting else floors[concept_type == "person"]
            if at_first < floor or (is_everyday and groups[2]["altered_name"]):  # المالي is not مالي, nor الناس ناسا
                continue
            # These cost more, and seldom raise a sense by much.
            title = kb.titles[name.concept]
            of_title = _title_features(title, typed, name, origin, len(candidates))
            if length == "word" and (concept_type != "concept" or not ordinary):
                of_title |= _homographs(words[0])
            if (logit := _with_links(logit + total(of_title), name) + for_form) >= floor:
                bits = (traits.ORDINARY if ordinary else traits.PROPER) | _traits(
                    origin, concept_type, nature, of_title
                )
                qualifier = self._qualifier_term(said) if (said := split_qualifier(title)[1]) else NO_TERM
                grounds = self._keep(name, *groups, of_title) if self._fitting else 0
                senses.append(Sense(name.concept, NO_TWIN, qualifier, grounds, logit, bits, 0))
                names.append(name.spelling)
                titles.append(title)
        if len(titles) > 1 and len({title[-3:] for title in titles}) < len(titles):
            self._pair_twins(senses, names, titles, typed)
        return senses

    def is_outvoted(self, name: Name) -> bool:
        """Whether the base's links alone rule out a lesser name. In a large base they do for half of all senses."""
        if name.origin & _CHOSEN or (odds := _against(name) / (name.anchors + 1)) < OUTVOTED:
            return False
        return odds >= OUTVOTED_PERSON or CONCEPT_TYPES[self._kb.types.item(name.concept)] != "person"

    def adjective(self, word: Word, concept: int, origin: int) -> Sense:
        features = {_origin(origin): 1.0, "adjective_frequency": max(word.frequency - 3, 0)}
        grounds = self._keep(Name(word.spelling, concept, origin, 0, 0, 0, 0), features) if self._fitting else 0
        return Sense(concept, NO_TWIN, NO_TERM, grounds, self._weights.total(features), traits.ADJECTIVE, 0)

    def _keep(self, name: Name, *groups: Features) -> int:
        self.grounds.append((name, reduce(or_, groups)))
        return len(self.grounds) - 1

    def _pair_twins(self, senses: list[Sense], names: list[str], titles: list[str], typed: str) -> None:
        """A base merged from several sources may have both لغة فرنسية and اللغة الفرنسية, under the same names."""
        groups: dict[tuple[object, ...], list[tuple[int, int]]] = {}
        for place, (sense, name, title) in enumerate(zip(senses, names, titles, strict=True)):
            subject = (name, self._kb.types.item(sense.concept), *map(without_article, fold(title).split()))
            groups.setdefault(subject, []).append(((typed == title) + (f" {typed} " in f" {title} "), place))
        for twins in groups.values():
            nearness, nearest = max(twins, key=itemgetter(0))
            for own_nearness, place in twins:
                if own_nearness < nearness:
                    senses[place] = senses[place]._replace(twin=senses[nearest].concept)

    def _name_features(self, name: Name, origin: str, nature: str, length: str) -> Features:
        per_million = (name.uses + 1) / self._millions
        features = {
            f"{nature}_uses": math.log1p(per_million),
            f"{length}_prominence": self._kb.prominence.item(name.concept),
        }
        if origin in ("part", "short_name", "lead_name"):
            features[f"{origin}_rarity"] = -math.log(per_million)
        return features

    def _weighed(self, features_of: Callable[Arguments, Features]) -> Callable[..., tuple[Features, float]]:
        def weigh(*arguments: Arguments.args, **named: Arguments.kwargs) -> tuple[Features, float]:
            features = features_of(*arguments, **named)
            return features, self._weights.total(features)

        return cache(weigh)


def _with_links(logit: float, name: Name) -> float:
    """The base's own links overrule the features that say why a name would mean a concept."""
    if not (name.linkable or name.linked):
        return logit
    expected = 1 / (1 + math.exp(-logit))
    return math.log((name.anchors + PRIOR_STRENGTH * expected) / (_against(name) + PRIOR_STRENGTH * (1 - expected)))


def _against(name: Name) -> float:
    return name.linked - name.anchors + UNLINKED_WEIGHT * max(name.linkable - name.linked, 0)


@cache
def _origin(flags: int) -> str:
    return next(label for flag, label in _ORIGINS.items() if flags & flag)


def _word_features(words: Sequence[Word], nature: str) -> Features:
    first = words[0]
    features: Features = {"numeric": first.spelling[0].isdigit()}
    if len(words) > 1:
        features["more_words"] = min(len(words) - 2, 2)
        features["clause"] = first.stop or words[-1].stop or first.pos == "verb"
        return features
    features[f"{nature}_frequency"] = max(first.frequency - 3, 0)
    features["short_number"] = first.spelling.isdigit() and len(first.spelling) < 4  # 12 is seldom the year
    features["two_letters"] = len(first.stem) <= 2
    features["possessed"] = bool(first.enclitics)
    if first.pos in ("verb", "adjective", "foreign"):
        features[first.pos] = 1.0
    return features


def _kind_features(origin: str, nature: str, concept_type: str, curated: bool, own: bool) -> Features:
    # Someone chose these names for the concept, so they are nearly as good as its title.
    trusted = curated and origin in ("alias", "unqualified") and nature != "ordinary_word"
    return {
        f"{'title' if trusted else origin}_{nature.partition('_')[2]}": 1.0,
        f"{nature}_for_{concept_type}": 1.0,
        f"curated_{nature}": curated,
        "trusted": trusted and not own,  # a borrowed alias is less sure than the base's own
        "surname": origin == "short_name" and concept_type == "person",
        f"ordinary_{origin}": nature == "ordinary_word",
    }


def _form_features(differences: Iterable[str], length: str, is_topic: bool) -> Features:
    """How far the words are from the name."""
    features = {f"{difference}_{length}": 1.0 for difference in differences}
    features["altered_name"] = not is_topic and not _ALTERATIONS.isdisjoint(differences)
    return features


def _title_features(title: str, typed: str, name: Name, origin: str, rivals: int) -> Features:
    """How a name that is not the title stands to it."""
    if origin == "title":
        return {}
    if origin == "part":
        opens = title.startswith((name.spelling, name.spelling.partition(" ")[0] + " "))
        return {"part_opens": opens, "part_rivals": math.log(rivals), "part_of_long": title.count(" ") > 1}
    return {"typed_as_in_title": typed in title, "rivals": math.log(rivals)}


@lru_cache(1 << 15)
def _homographs(word: Word) -> Features:
    """نجد is a region and a much commoner verb; جنين is a noun and a city."""
    others = [other for other in readings(word.spelling) if (other.pos == "name") != (word.pos == "name")]
    if word.pos != "name":
        return {"also_a_name": bool(others) and not word.enclitics}
    commonest = max((other.frequency for other in others if other.derived), default=0)
    return {
        "commoner_word": max(commonest - word.frequency, 0),
        "also_a_word": commonest > 0,
        "also_an_adjective": any(other.pos == "adjective" and other.frequency >= word.frequency for other in others),
    }


def _traits(origin: str, concept_type: str, nature: str, features: Features) -> int:
    is_everyday = nature == "ordinary_word" or bool(features.get("commoner_word"))
    return (
        (traits.PERSONAL if concept_type == "person" else traits.IMPERSONAL)
        | traits.NAMED * (concept_type != "concept")
        | traits.FULL * (origin in _FULL_NAMES and nature.endswith("phrase"))
        | traits.UNTITLED * (origin != "title")
        | traits.HOMOGRAPH * (is_everyday and concept_type != "concept")
        | traits.ADJECTIVAL * bool(features.get("also_an_adjective"))
        | traits.OPENING_PART * bool(features.get("part_opens"))
        | traits.CLOSING_PART * (origin in ("part", "short_name") and not features.get("part_opens"))
    )
