"""Fit the linker's weights to the links that Wikipedia's editors made, and cross-validate them by page.

    python scripts/fit_links.py DATA --work DIR [--ablate]

DATA holds wikipedia/{articles.jsonl.xz,pages.xml.bz2}, and entities/links.jsonl, which has paragraphs of those pages.
The pages are read against three bases that lack them: the articles; the starter; and the articles with other pages,
which bring links, and with synthetic stubs named after ordinary words.
"""

import random
from collections import defaultdict
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from fitting import Zeros, as_matrix, built, minimize, parse_options, read_jsonl, wiki_pages
from salt import salt

from fahras import Fahras
from fahras.entities import context, linker, neighbours, traits
from fahras.entities.finder import EntityFinder
from fahras.entities.senses import UNLINKED_WEIGHT
from fahras.knowledge import titles
from fahras.knowledge.entries import CONCEPT_TYPES
from fahras.knowledge.names import Name, Origin
from fahras.knowledge.reading import Reader
from fahras.tags.selection import label_key
from fahras.weights import Weights

PAGE_CHARACTERS = 7000
REPEAT_WEIGHT = 0.1
"""Of a mention whose concept the page links elsewhere."""
OVERLAP_WEIGHT = 0.3
"""Of a mention that is only a part of a link's text, or goes beyond it."""
INNER_WEIGHT = 0.05
"""Of a mention within a longer one that is right. It is no evidence for the same concept: علم is not علم الفلك."""
UNLINKED_SAMPLE = 5
"""One unlinked mention in so many stands for them all."""
FOLDS = 4
INSIDE = linker.CONTEXT_FEATURES.index("inside_longer")
PENALTY = 2.0
RULES = (
    "introduced",
    "outdone",
    "overshadowed",
    "inside_longer",
    "coherence",
    "person_named_in_full",
    "homograph",
    "short_number",
)
HELD = 100.0
"""RULES stay near their starts: the bases are too thin in links and too full of renamed twins to teach them,
and editors link neither repeats nor everyday words."""

# Every feature, with the weight that it keeps if the data says nothing about it.
LENGTHS = ("word", "phrase")
NATURES = [f"{nature}_{length}" for nature in ("ordinary", "proper") for length in LENGTHS]
ORIGINS = {"title": 0, "alias": 0, "unqualified": -1, "lead_name": -1, "short_name": -2, "part": -3}
MILD = ("respelled", "article_added", "inflected", "ending_swapped", "transliterated")
GRAVE = ("other_letter", "article_dropped", "article_moved", "article_extra",
         "regendered", "reworded", "particle_assumed", "particle_denied")  # fmt: skip
UNPLAIN = (*MILD[3:], *GRAVE, "outdone", "overshadowed", "altered_name")
START = {
    **{f"{origin}_{length}": weight for origin, weight in ORIGINS.items() for length in LENGTHS},
    **{f"{origin}_rarity": 0 for origin in ("part", "short_name", "lead_name")},
    **dict.fromkeys(("part_opens", "part_rivals", "part_of_long"), 0),
    **{f"ordinary_{origin}": 0 for origin in ORIGINS},
    "short_number": -4,
    **dict.fromkeys(("typed_as_in_title", "rivals", "trusted", "possessed"), 0),
    **{f"another_title_{length}": 0 for length in LENGTHS},
    **{f"{nature}_for_{concept_type}": 0 for nature in NATURES for concept_type in CONCEPT_TYPES},
    **{feature: 0 for nature in NATURES for feature in (f"{nature}_uses", f"curated_{nature}")},
    **{f"{length}_prominence": 0 for length in LENGTHS},
    **{f"{kind}_{length}": -0.5 if kind in MILD else -2 for kind in MILD + GRAVE for length in LENGTHS},
    **dict.fromkeys(("ordinary_word_frequency", "proper_word_frequency", "surname"), 0),
    **dict.fromkeys(("adjective_of_place", "adjective_of_topic", "adjective_frequency"), 0),
    **dict.fromkeys(("verb", "adjective", "foreign", "two_letters", "more_words", "clause", "numeric"), 0),
    **dict.fromkeys(("also_a_name", "also_a_word", "also_an_adjective"), 0),
    **dict.fromkeys(("altered_name", "commoner_word"), -1),
    **{f"{kind}_{length}": -1 for kind in ("outdone", "overshadowed") for length in LENGTHS},
    **dict.fromkeys(linker.CONTEXT_FEATURES, 0),
    **dict.fromkeys(("coherence", "marked", "introduced", "named_in_full"), 1),
    **dict.fromkeys(("homograph_after_locative", "homograph_after_trigger"), 1),
    **dict.fromkeys(("homograph_after_verb", "homograph_after_noun"), -0.7),
    **dict.fromkeys(("homograph_governing", "homograph_as_adjective"), -2),
    "homograph_after_preverb": -4,
    "person_named_in_full": 3,
}
GROUPS = {
    "context": context.FEATURES,
    "neighbouring words and other mentions": neighbours.SURROUNDINGS,
    "frequency and prominence": ("_uses", "_frequency", "_rarity", "_prominence"),
}


class Grounded(NamedTuple):
    concept: int
    is_ordinary: bool
    name: Name
    features: dict


class Mention(NamedTuple):
    page: int
    weight: float
    right: int | None
    senses: list[dict[str, float]]


def mentions_in(kb, pages):
    reader, finder = Reader(kb.lexicon), linker.Linker(kb, Zeros(Weights.read(linker.WEIGHTS)), fitting=True)
    rng = random.Random(0)
    for page in pages:
        text = page.text[:PAGE_CHARACTERS]
        reading, targets = reader.read(text), _targets_by_offset(page)
        linked = {kb.find(target) for target in [page.title, *(target for _, target in page.links)]}
        table = finder.table([reading])
        senses = [
            Grounded(sense.concept, bool(sense.traits & traits.ORDINARY), *finder.grounds[sense.grounds])
            for sense in table.senses(np.arange(len(table.spans)))
        ]
        groups = [senses[low:high] for low, high in pairwise(table.starts.tolist())]
        matches = list(zip(table.firsts.tolist(), table.stops.tolist(), groups, strict=True))
        columns = iter(finder.features(table).T if matches else ())
        linked_at = [
            {targets[at] for at in range(*reading.span(first, stop)) if at in targets} for first, stop, _ in matches
        ]
        within_right = _within_right_matches(kb, matches, linked_at)
        for (first, stop, senses), here in zip(matches, linked_at, strict=True):
            contexts = [next(columns) for _ in senses]
            weight, right = _judge(kb, senses, stop - first, here, set() if contexts[0][INSIDE] else linked)
            if (first, stop) in within_right:
                weight = INNER_WEIGHT * (right is None)
            elif weight == UNLINKED_WEIGHT:
                weight *= UNLINKED_SAMPLE * (rng.randrange(UNLINKED_SAMPLE) == 0) * _doubt(kb, senses)
            if weight:
                yield Mention(page.page_id, weight, right, list(map(_row, senses, contexts)))


def _within_right_matches(kb, matches, linked_at):
    """The spans that lie within a longer match which has the editor's concept among its senses."""
    spans = set()
    for (first, stop, senses), here in zip(matches, linked_at, strict=True):
        if stop - first > 1 and {kb.find(target) for target, _ in here} & {sense.concept for sense in senses}:
            spans |= set(combinations(range(first, stop + 1), 2)) - {(first, stop)}
    return spans


def _row(sense, column):
    features = sense.features | dict(zip(linker.CONTEXT_FEATURES, column.tolist(), strict=True))
    return {feature: value for feature, value in features.items() if value}


def _targets_by_offset(page):
    targets, at = {}, 0
    for anchor, target in page.links:
        if (start := page.text.find(anchor, at)) >= 0:
            at = start + len(anchor)
            targets |= dict.fromkeys(range(start, at), (target, len(anchor.split())))
    return targets


def _judge(kb, senses, words, here, linked):
    """How much a mention counts, and which of its senses is right, if any."""
    concepts = [sense.concept for sense in senses]
    meant = {kb.find(target) for target, _ in here} if here else linked
    right = next((place for place, concept in enumerate(concepts) if concept in meant), None)
    if here and right is not None:
        return 1, right
    if [length for _, length in here] == [words]:
        # The bases have no redirects, so a link to another spelling of a name says nothing.
        renamed = {label_key(titles.spelled(target)) for target, _ in here}
        return all(label_key(sense.name.spelling) not in renamed for sense in senses), None
    if here:
        return OVERLAP_WEIGHT, None
    if right is None or (senses[right].is_ordinary and senses[right].name.origin in (Origin.PART, Origin.SHORT)):
        return UNLINKED_WEIGHT, None
    return REPEAT_WEIGHT, right


def _doubt(kb, senses):
    """A word that is plainly some topic's title is left unlinked because it is common, and not because it is wrong."""
    plain = any(
        sense.name.origin & (Origin.TITLE | Origin.FAMILIAR)
        and (kb.type(sense.concept) == "concept") == sense.is_ordinary
        and not any(value and feature.startswith(UNPLAIN) for feature, value in sense.features.items())
        for sense in senses
    )
    return 0.3 if plain else 1.5


def fit(mentions, features):
    matrix = as_matrix([row for mention in mentions for row in mention.senses], list(START))
    matrix = matrix[:, [list(START).index(feature) for feature in features]]
    owners = np.arange(len(mentions)).repeat([len(mention.senses) for mention in mentions])
    right = np.array([place == m.right for m in mentions for place in range(len(m.senses))], float)
    weights = np.array([mention.weight for mention in mentions], float)

    def loss(fitted):
        logits = matrix @ fitted
        odds = np.exp(np.minimum(logits, 30))
        totals = 1 + np.bincount(owners, odds)
        value = weights @ np.log(totals) - (weights[owners] * right) @ logits
        return value, matrix.T @ (weights[owners] * (odds / totals[owners] - right))

    start = np.array([START[feature] for feature in features], float)
    penalty = np.array([HELD if feature.startswith(RULES) else PENALTY for feature in features])
    return Weights(zip(features, minimize(loss, start, penalty).tolist(), strict=True))


def measure(engine, weights_of_fold, paragraphs):
    """Precision and recall where an editor linked, and links per 100 words."""
    linkers = [linker.Linker(engine.kb, weights) for weights in weights_of_fold]
    reader, finder, counts = Reader(engine.kb.lexicon), EntityFinder(engine.kb), defaultdict(int)
    for row in paragraphs:
        reading = reader.read(row["text"])
        entities = finder.entities(reading, linkers[fold_of(page_of(row))].weigh(reading))
        found = [(entity.start, entity.end, entity.concept) for entity in entities if entity.concept]
        counts["links"] += len(found)
        counts["words"] += len(row["text"].split())
        for gold in row["mentions"]:
            there = [title for start, end, title in found if start < gold["end"] and gold["start"] < end]
            counts["gold"] += 1
            counts["right"] += gold["concept"] in there
            counts["touched"] += len(there)
    precision, recall = counts["right"] / counts["touched"], counts["right"] / counts["gold"]
    f1 = 2 * precision * recall / (precision + recall)
    density = 100 * counts["links"] / counts["words"]
    return f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.4f}, {density:.1f} per 100 words"


def page_of(paragraph):
    return int(paragraph["id"].split("-")[0])


def fold_of(page_id):
    return page_id // 2 % FOLDS


def salted_base(folder, articles, pages):
    rows = read_jsonl(articles)
    taken = {row["title"] for row in rows} | {page.title for page in pages}
    stubs = [] if folder.exists() else salt([row["text"] for row in rows[::3]], taken)
    return built(folder, [articles, [page for page in pages if page.page_id % 2], stubs])


def cross_validate(mentions, features):
    by_fold = [fit([m for m in mentions if fold_of(m.page) != fold], features) for fold in range(FOLDS)]
    return [Zeros(weights) for weights in by_fold]


def main():
    options = parse_options(__doc__)

    articles, pages = options.data / "wikipedia/articles.jsonl.xz", wiki_pages(options.data / "wikipedia/pages.xml.bz2")
    plain, salted = built(options.work / "kb-1", [articles]), salted_base(options.work / "kb-salted", articles, pages)
    mentions = [
        *mentions_in(plain.kb, [page for page in pages if page.page_id % 2]),
        *mentions_in(salted.kb, [page for page in pages if not page.page_id % 2]),
        *mentions_in(Fahras("starter").kb, pages[::3]),
    ]
    fit(mentions, list(START)).write(linker.WEIGHTS)

    paragraphs = read_jsonl(options.data / "entities/links.jsonl")
    by_fold = cross_validate(mentions, list(START))
    print("all features:", measure(plain, by_fold, paragraphs))
    print("salted base:", measure(salted, by_fold, [row for row in paragraphs if not page_of(row) % 2]), flush=True)
    for group, left_out in GROUPS.items() if options.ablate else ():
        kept = [feature for feature in START if not any(part in feature for part in left_out)]
        print(f"without {group}:", measure(plain, cross_validate(mentions, kept), paragraphs), flush=True)


if __name__ == "__main__":
    main()
