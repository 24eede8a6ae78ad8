"""Fit the tag ranker's weights to texts that people tagged, and cross-validate them.

    python scripts/fit_tags.py DATA --work DIR [--ablate]

DATA holds tags/{posts,questions,tweets}.jsonl and tags/news-train.jsonl.xz, whose lines are {"text", "tags"}, and
wikipedia/{articles.jsonl.xz,pages.xml.bz2}. Those sets list what a text names, so sentences from Wikipedia pages teach
the broad topics: a sentence is taken to be about what its page's opening links to.
"""

import math
import random
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from fitting import built, folds, minimize, parse_options, read_jsonl, wiki_pages

from fahras import Fahras
from fahras.arabic import tokens
from fahras.knowledge.entries import CONCEPT_TYPES
from fahras.tags import mentions, tagger
from fahras.tags.candidates import CandidateFinder, substance
from fahras.tags.genres import GENRES, genres_of
from fahras.weights import Weights, sigmoid

FOLDS = 5
PENALTY = 0.3
BALANCE = 0.25
POINTWISE_SHARE = 0.05
"""The loss is mostly about order. This much of it makes a score the chance that a tag is listed."""
ACCEPTED_PER_LISTED = 5
"""An assumption: people would accept so many tags for each that they think of listing. It moves no tag's rank."""

PENALTIES = {"in_longer_name": -2.5, "unmentioned_name": -0.7, "lone_term": -0.7}
"""The least that these cost. The sets never mark a tag as wrong, so they understate them."""

GROUPS = {
    "mentions": (*mentions.FEATURES, "in_longer_name", "unmentioned_name", "linked_", "nation", "prominence_unlinked"),
    "retrieval": ("retrieval", "terms_found", "all_terms_found", "terms_missing", "lone_term"),
    "titles": ("title_", "whole_title"),
    "openings": ("in_first_sentences", "in_opening", "in_one_window", "in_early_window", "in_phrases", "echo"),
    "latent space": ("latent", "field"),
    "prominence": ("prominence", "very_prominent", "generality"),
}


class Text(NamedTuple):
    source: str
    group: str
    features: np.ndarray
    right: np.ndarray
    tags: int
    substance: float
    floor: float


def gather(engine, source, rows):
    finder = CandidateFinder(engine.kb)
    for row in rows:
        reading, links = engine.read(row["text"])
        if row["tags"] and (candidates := finder.find(reading, links)):
            right = np.array([engine.kb.titles[concept] in row["tags"] for concept in candidates.concepts.tolist()])
            features = np.kron(genres_of(reading), np.array(list(candidates.features.values()), float).T)
            # Texts about one article stay in one fold.
            yield Text(
                source,
                row["tags"][0],
                features.astype(np.float32),
                right,
                len(row["tags"]),
                substance(candidates),
                tagger.least_best_score(reading),
            )


def sentences_of(kb, pages, per_page=4):
    rng = random.Random(0)
    for page in pages:
        opening = [page.title, *(target for anchor, target in page.links[:12] if anchor in page.text[:500])]
        topics = [kb.titles[concept] for concept in dict.fromkeys(map(kb.find, opening)) if concept is not None]
        later = [page.text[a:b] for a, b in tokens.sentences(page.text[:12_000]) if a > 500 and 50 < b - a < 220]
        yield from ({"text": text, "tags": topics} for text in rng.sample(later, min(per_page, len(later))))


def all_texts(data, work):
    articles, pages = data / "wikipedia/articles.jsonl.xz", data / "wikipedia/pages.xml.bz2"
    without_pages, wiki = built(work / "kb-1", [articles]), built(work / "kb-2", [articles, pages])
    sets = {name: read_jsonl(data / f"tags/{name}.jsonl") for name in ("posts", "questions", "tweets")}
    news = read_jsonl(data / "tags/news-train.jsonl.xz")
    sets["news"] = news[:250]
    texts = [text for name, rows in sets.items() for text in gather(wiki, name, rows)]
    texts += gather(without_pages, "sentences", sentences_of(without_pages.kb, wiki_pages(pages)))
    texts += gather(Fahras("starter"), "starter", sets["posts"][::4] + news[250:400])
    features = CandidateFinder(wiki.kb).find(*wiki.read(news[0]["text"])).features
    return texts, [f"{genre}:{name}" for genre in GENRES for name in features]


def fit(texts, names, used):
    """Each listed tag competes with the unlisted ones. A small set counts for more than its size."""
    texts = [text for text in texts if text.right.any()]
    sizes = Counter(text.source for text in texts)
    matrix = np.concatenate([text.features[:, used] for text in texts])
    right = np.concatenate([text.right for text in texts])
    owners = np.arange(len(texts)).repeat([len(text.right) for text in texts])
    importance = np.array([(max(sizes.values()) / sizes[text.source]) ** BALANCE for text in texts])[owners]
    tag_importance = right * importance / np.sqrt(np.bincount(owners, right))[owners]

    def loss(weights):
        logits = (matrix @ weights.astype(np.float32)).astype(float)
        odds = np.exp(np.clip(logits, -30, 30))
        field = odds + np.bincount(owners, odds * ~right)[owners]
        value = tag_importance @ (np.log(field) - logits) + POINTWISE_SHARE * importance @ (
            np.log1p(odds) - right * logits
        )
        slope = np.where(
            right, tag_importance * (odds / field - 1), odds * np.bincount(owners, tag_importance / field)[owners]
        )
        slope += POINTWISE_SHARE * importance * (sigmoid(logits) - right)
        return value, slope.astype(np.float32) @ matrix

    weights = np.zeros(len(used))
    weights[used] = minimize(loss, weights[used], PENALTY, [_bounds(name) for name in np.array(names)[used]])
    weights[names.index("any:bias")] += math.log(ACCEPTED_PER_LISTED)
    return weights


def _bounds(name):
    """The sets' tags are mostly countries and single words. Users' tags are not, so that lesson is limited."""
    genre, feature = name.split(":")
    if genre == "any" and feature in PENALTIES:
        return None, PENALTIES[feature]
    if genre == "long" and feature == "in_longer_name":
        return None, -PENALTIES[feature] / 2
    if feature in ("lone_term", "terms_missing"):
        return None, 0
    if genre == "long" and (feature in ("nation", *CONCEPT_TYPES) or feature.startswith("linked_")):
        return 0, 0
    if genre == "any" and feature in ("nation", "place", "linked_place"):
        return -0.4, 0.4
    if feature in CONCEPT_TYPES or feature.startswith("linked_"):
        return (-0.5, 0.5) if genre == "any" else (-2.5, 2.5)
    if genre == "any" and feature not in ("bias", "very_prominent"):
        return 0, None
    return None, None


def cross_validate(texts, names, used):
    fold_of, ranks, recalls = folds(texts, lambda text: text.group, FOLDS), defaultdict(list), defaultdict(list)
    for fold in range(FOLDS):
        weights = fit([text for text, at in zip(texts, fold_of, strict=True) if at != fold], names, used)
        for text in (text for text, at in zip(texts, fold_of, strict=True) if at == fold):
            scores = sigmoid(text.features @ weights) * text.substance
            best = np.argsort(-scores)[:10]
            shown = (scores[best] >= tagger.SHARE_OF_BEST * scores.max()) & (scores.max() >= text.floor)
            in_order = text.right[best] & shown
            ranks[text.source].append(1 / (1 + in_order.argmax()) if in_order.any() else 0)
            recalls[text.source].append(in_order.sum() / text.tags)
    return "; ".join(
        f"{name} MRR {np.mean(ranks[name]):.3f}, recall {np.mean(recalls[name]):.3f}" for name in sorted(ranks)
    )


def main():
    options = parse_options(__doc__)
    texts, names = all_texts(options.data, options.work)
    everything = np.ones(len(names), bool)
    weights = Weights(zip(names, fit(texts, names, everything).tolist(), strict=True))
    weights.write(tagger.WEIGHTS)
    print("all features:", cross_validate(texts, names, everything), flush=True)
    for group, prefixes in GROUPS.items() if options.ablate else ():
        used = np.array([not name.partition(":")[2].startswith(prefixes) for name in names])
        print(f"without {group}:", cross_validate(texts, names, used), flush=True)


if __name__ == "__main__":
    main()
