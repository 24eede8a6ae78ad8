"""The labels that a text may deserve, and the named features by which they are ranked."""

from typing import NamedTuple

import numpy as np

from fahras.knowledge.arrays import Array, distinct, grouped, ranges, top
from fahras.knowledge.lexicon import NO_TERM
from fahras.tags.learned.archive import HABIT_SMOOTHING, TRAITS, WEAKEST_HABIT, salience
from fahras.tags.learned.comparison import Comparison, maxima, spread, totals
from fahras.tags.learned.words import earliness, headline_words, rarity

NEIGHBOURS = 60
CLOSE_NEIGHBOURS = 20
VOTED_LABELS = 50
HABITUAL_LABELS = 15
COVERED_LABELS = 50
LEAST_SIMILARITY = 0.1
"""A text that is no nearer than this to any document gets only the labels that it names."""

Columns = dict[str, Array]


class Scores(NamedTuple):
    """Columns of values for some labels, which are ascending."""

    labels: Array
    columns: Columns

    def best(self, column: str, count: int) -> Array:
        values = self.columns[column]
        return self.labels[top(values, min(count, int(np.count_nonzero(values))))]

    def of(self, labels: Array) -> Columns:
        return {name: spread(self.labels, values, labels) for name, values in self.columns.items()}


def candidates(text: Comparison) -> Scores:
    named, votes, habits = _mentions(text), _votes(text), _habits(text)
    proposed = [named.labels, _covered(text)]
    if text.similarities.max() >= LEAST_SIMILARITY:
        proposed += [votes.best("vote", VOTED_LABELS), habits.best("habit", HABITUAL_LABELS)]
    labels = distinct(np.concatenate(proposed))
    labels = labels[text.is_visible(labels)]
    columns = named.of(labels) | votes.of(labels) | habits.of(labels) | _wording(text, labels)
    columns |= _likeness(text, labels) | _genre(text, labels) | _record(text, labels, columns)
    columns |= {f"root_{name}": np.sqrt(columns[name]) for name in ("vote", "close_vote", "habit", "usual_habit")}
    columns |= dict(zip(TRAITS, text.archive.traits[labels].T, strict=True))
    columns |= {name: np.full(len(labels), value) for name, value in _substance(text, votes).items()}
    return Scores(labels, columns)


def _substance(text: Comparison, votes: Scores) -> dict[str, float]:
    """Whether the text is about anything that the archive knows."""
    rarities = rarity(text.documents_with, len(text.archive)) / np.log(2 * len(text.archive) + 2)
    return {
        "text_length": np.log((len(text.reading.words) + 1) / 300),
        "text_names_labels": float(salience(text.mentions)[1].max(initial=0)),
        "text_rarity": rarities.sum() / (len(rarities) + 1),
        "neighbours_agree": votes.columns["vote"].max(initial=0),
    }


def _mentions(text: Comparison) -> Scores:
    mentions = text.mentions
    labels, places = grouped(mentions["label"])
    size, spelled, lengths = len(labels), ~mentions["linked"], mentions["stop"] - mentions["first"]
    early = mentions["chance"] * earliness(mentions["first"])
    longest = maxima(ranges(mentions["first"], lengths), (lengths * spelled).repeat(lengths), len(text.reading.words))
    alone = longest[mentions["first"]] <= lengths
    counts = totals(places, spelled, size)
    columns = {
        "spelled": (counts > 0) * 1.0,
        "spelled_exactly": maxima(places, mentions["exact"], size),
        "spellings": np.log1p(counts),
        "spellings_alone": np.log1p(totals(places, spelled & alone, size)),
        "density": np.sqrt(counts / (len(text.reading.words) + 20)) * 5,
        "spelled_early": maxima(places, early * spelled, size),
        "in_headline": maxima(places, mentions["chance"] * (mentions["first"] < headline_words(text.reading)), size),
        "links": np.log1p(totals(places, mentions["chance"] * (~spelled & ~mentions["adjective"]), size)),
        "adjectives": np.log1p(totals(places, mentions["chance"] * mentions["adjective"], size)),
        "linked_early": maxima(places, early * ~spelled, size),
    }
    return Scores(labels, columns)


def _votes(text: Comparison) -> Scores:
    """Each label's share of the nearest documents."""
    nearest = top(text.similarities, NEIGHBOURS)
    weights = text.similarities[nearest]
    close = weights**3 * (np.arange(len(nearest)) < CLOSE_NEIGHBOURS)
    tags = text.archive.tags.take(nearest)
    labels, places = grouped(tags.values)
    shares = {"vote": weights / (weights.sum() or 1), "close_vote": close / (close.sum() or 1)}
    return Scores(labels, {name: totals(places, share[tags.owners], len(labels)) for name, share in shares.items()})


def _habits(text: Comparison) -> Scores:
    """How often each label was given to documents that name what this text names."""
    cues, salient = salience(text.mentions)
    rows, followers, together = text.archive.habits.cells(cues)
    together = together - text.own_salience(cues)[rows] * text.is_own_tag(followers)
    rates = together / (text.tallies(cues)[3] + HABIT_SMOOTHING)[rows]
    pulls = rates * (rates >= WEAKEST_HABIT) * salient[rows]
    labels, places = grouped(followers)
    usual = totals(places, pulls, len(labels)) / (salient.sum() + 1)
    return Scores(labels, {"habit": maxima(places, pulls, len(labels)), "usual_habit": usual})


def _covered(text: Comparison) -> Array:
    """Labels whose words all occur in the text, in any order."""
    labels = text.archive.labels_by_rarest_term.take(text.terms[text.terms != NO_TERM]).values
    labels = np.sort(labels[text.is_visible(labels)])
    return Scores(labels, _wording(text, labels)).best("all_words_early", COVERED_LABELS)


def _wording(text: Comparison, labels: Array) -> Columns:
    terms, size = text.archive.label_terms.take(labels), len(labels)
    owners, order = terms.owners, np.argsort(text.terms)
    counts = spread(text.terms[order], text.counts[order], terms.values)
    early = spread(text.terms[order], earliness(text.firsts[order]), terms.values)
    documents_with = text.archive.term_documents[terms.values] - (counts > 0) * bool(text.held_out)
    rarities = rarity(documents_with.clip(0), len(text.archive))
    shares = rarities / totals(owners, rarities, size)[owners]
    worded = terms.lengths > 0
    return {
        "words_present": totals(owners, shares * (counts > 0), size),
        "words_early": totals(owners, shares * early, size),
        "words_repeated": totals(owners, shares * np.log1p(counts), size),
        "all_words_early": (1 - maxima(owners, 1 - early, size)) * worded,
        "all_words_repeated": -np.log(maxima(owners, 1 / (1 + counts), size) + ~worded),
        "rarest_word": maxima(owners, rarities, size) / np.log(2 * len(text.archive) + 2),
    }


def _likeness(text: Comparison, labels: Array) -> Columns:
    """How near the text is to the documents that have each label."""
    examples, nearest = text.archive.examples.take(labels), text.similarities.max()
    similarities = text.similarities[examples.values]
    best = maxima(examples.owners, similarities, len(labels))
    others = (examples.lengths - text.is_own_tag(labels)).clip(1)
    return {
        "nearest_example": 2 * best,
        "mean_example": 4 * totals(examples.owners, similarities, len(labels)) / others,
        "example_is_nearest": best / (nearest or 1),
        "nearest_document": np.full(len(labels), 2 * nearest),
    }


def _genre(text: Comparison, labels: Array) -> Columns:
    """Desks differ in the length of their texts and in how many tags they give: a video's blurb is no editorial."""
    archive, length = text.archive, np.log1p(len(text.reading.words))
    examples = archive.examples.take(labels)
    others = examples.values != (text.held_out.document if text.held_out else -1)

    def mean(values: Array, usual: float) -> Array:
        count = totals(examples.owners, others, len(labels))
        smoothed: Array = (totals(examples.owners, values * others, len(labels)) + 2 * usual) / (count + 2)
        return smoothed

    def alike(lengths: Array) -> Array:
        closeness: Array = np.exp(-((lengths - length) ** 2) / 0.3) + 0.01
        return closeness

    usual_alike = float(alike(archive.log_lengths[:: len(archive) // 1000 + 1]).mean())
    usual_count = len(archive.tags.values) / len(archive)
    nearest = top(text.similarities, CLOSE_NEIGHBOURS)
    weights = text.similarities[nearest] ** 4
    near_count = (weights @ archive.tag_counts[nearest] + 1e-9 * usual_count) / (weights.sum() + 1e-9)
    return {
        "usual_length": np.log(mean(alike(archive.log_lengths[examples.values]), usual_alike) / usual_alike),
        "among_many_tags": np.log(mean(archive.tag_counts[examples.values], usual_count) / usual_count),
        "neighbours_tags": np.full(len(labels), np.log(near_count / usual_count)),
    }


def _record(text: Comparison, labels: Array, columns: Columns) -> Columns:
    """How editors used each label, above all where a document named it."""
    tagged, named, both, salient, salient_tags = text.tallies(labels)
    early = np.maximum(columns["spelled_early"], columns["linked_early"])
    taken, taken_early = (both + 0.3) / (named + 2), (salient_tags + 0.3) / (salient + 2)
    needs_name = (both + 0.5) / (tagged + 1)
    groups = grouped(text.archive.synonyms[labels])[1]
    return {
        "uses": np.log1p(tagged) / 2,
        "used_once": (tagged == 1) * 1.0,
        "never_used": (tagged == 0) * 1.0,
        "times_named": np.log1p(named) / 2,
        "log_taken": np.log(taken) / 2,
        "log_taken_early": np.log(taken_early) / 2,
        "taken_when_named": taken * (early > 0),
        "taken_when_early": taken_early * early,
        "needs_name": needs_name,
        "lacks_name": needs_name * (early == 0),
        "usual_synonym": (tagged + 0.1) / totals(groups, tagged + 0.1, len(labels))[groups],
    }
