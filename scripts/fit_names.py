"""Fit the weights that rank candidate names, and print their cross-validated precision, recall and F1.

    python scripts/fit_names.py names.jsonl.xz --kb WIKIPEDIA_BASE --write

Each line holds `text` and `mentions` with `start`, `end` and `type`. Every sentence is read twice, against the given
base and against the starter, so that the weights suit large and small bases. Folds are runs of consecutive sentences.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from fitting import as_matrix, minimize, read_jsonl

from fahras import Fahras
from fahras.entities.finder import EntityFinder
from fahras.entities.unknown import candidates
from fahras.entities.unknown.ranker import TYPES, WEIGHTS
from fahras.entities.unknown.recognizer import marked_symbols
from fahras.knowledge.default import STARTER

FOLDS, RUN = 5, 100
PENALTY = 1.0
FEWEST_USES = 20
SMALLEST_WEIGHT = 0.4


def widened(text, start, end, kind):
    """To whole words, because the data's labellers included attached particles."""
    return text.rfind(" ", 0, start) + 1, (text + " ").find(" ", end), kind


def gold_names(row):
    return {widened(row["text"], m["start"], m["end"], m["type"]) for m in row["mentions"] if m["type"] in TYPES}


def gather(rows, read, finder):
    """Each candidate's features, and its fold, stretch, first word, stop and true type (-1 for none)."""
    features, facts = [], []
    for number, (row, (reading, links)) in enumerate(zip(rows, read, strict=True)):
        gold, symbols = gold_names(row), marked_symbols(reading, finder.linked(reading, links))
        for word, window, in_sport in candidates.stretches(symbols):
            opened = True
            for first, stop, opening, body, closing in candidates.spans(window):
                named = candidates.opening_features(opening) + candidates.body_features(body)
                named += candidates.sport_features(body[0]) if in_sport else []
                features.append(Counter(named + candidates.closing_features(closing)))
                span = reading.span(word + first, word + stop)
                truth = next((at for at, kind in enumerate(TYPES) if widened(row["text"], *span, kind) in gold), -1)
                gold -= {widened(row["text"], *span, kind) for kind in TYPES}
                facts.append((fold_of(number), opened, first, stop, truth))
                opened = False
    return features, facts


def fold_of(number):
    return number // RUN % FOLDS


def fit(matrix, facts):
    """The weights under which the true names are likeliest, a row for each feature and a column for each type."""
    _, opened, first, stop, truth = facts.T
    stretch, places = np.cumsum(opened) - 1, stop.max() + 1
    wanted = (truth[:, None] == np.arange(len(TYPES))).astype(float)
    ending, starting = ([np.flatnonzero(side == place) for place in range(places)] for side in (stop, first))

    def loss(weights):
        scores = matrix @ weights.reshape(-1, len(TYPES))
        odds = np.exp(scores)
        total = odds.sum(1)
        before, after = np.ones((2, places, stretch[-1] + 1))
        for place in range(1, places):
            rows = ending[place]
            before[place] = before[place - 1]
            np.add.at(before[place], stretch[rows], before[first[rows], stretch[rows]] * total[rows])
        for place in reversed(range(places - 1)):
            rows = starting[place]
            after[place] = after[place + 1]
            np.add.at(after[place], stretch[rows], after[stop[rows], stretch[rows]] * total[rows])
        chances = odds * (before[first, stretch] * after[stop, stretch] / after[0, stretch])[:, None]
        return np.log(after[0]).sum() - (scores * wanted).sum(), (matrix.T @ (chances - wanted)).ravel()

    return minimize(loss, np.zeros(matrix.shape[1] * len(TYPES)), PENALTY).reshape(-1, len(TYPES))


def fitted(matrix, facts, names):
    """Fitted twice, the second time without the features that are rare or say little."""
    kept = np.flatnonzero((matrix != 0).sum(0) >= FEWEST_USES)
    kept = kept[np.abs(fit(matrix[:, kept], facts)).max(1) >= SMALLEST_WEIGHT]
    return {names[column]: tuple(row) for column, row in zip(kept, fit(matrix[:, kept], facts).tolist(), strict=True)}


def report(label, rows, read, finders):
    right = found = wanted = 0
    for number, (row, analysis) in enumerate(zip(rows, read, strict=True)):
        entities = finders[fold_of(number)].entities(*analysis)
        gold, ours = (
            gold_names(row),
            {widened(row["text"], e.start, e.end, e.type) for e in entities if e.type in TYPES},
        )
        right, found, wanted = right + len(gold & ours), found + len(ours), wanted + len(gold)
    print(f"{label}: precision {right / found:.3f}, recall {right / wanted:.3f}, F1 {2 * right / (found + wanted):.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", type=Path)
    parser.add_argument("--kb", type=Path, required=True)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()

    rows = read_jsonl(options.names)
    engines = {"given base": Fahras(options.kb), "starter": Fahras(STARTER)}
    read = {label: [engine.read(row["text"]) for row in rows] for label, engine in engines.items()}
    gathered = [gather(rows, read[label], EntityFinder(engine.kb, {})) for label, engine in engines.items()]
    features = [named for part, _ in gathered for named in part]
    facts = np.array([fact for _, part in gathered for fact in part])
    names = sorted({name for named in features for name in named})
    matrix = as_matrix(features, names)

    held_out = [fitted(matrix[facts[:, 0] != fold], facts[facts[:, 0] != fold], names) for fold in range(FOLDS)]
    for label, engine in engines.items():
        report(label, rows, read[label], [EntityFinder(engine.kb, weights) for weights in held_out])
    if options.write:
        lines = [[name, *(f"{weight:.2f}" for weight in row)] for name, row in fitted(matrix, facts, names).items()]
        WEIGHTS.write_text("".join("\t".join(line) + "\n" for line in [["feature", *TYPES], *lines]), encoding="utf-8")


if __name__ == "__main__":
    main()
