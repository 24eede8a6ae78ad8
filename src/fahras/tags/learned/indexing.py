"""Turning an archive's documents, a batch at a time, into a model's tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import marisa_trie
import numpy as np
from scipy import sparse

from fahras.knowledge.arrays import Array, Ragged, Strings, offsets_of, save, top
from fahras.tags.learned.archive import HABIT_SMOOTHING, WEAKEST_HABIT, Weighted, salience
from fahras.tags.learned.describing import Description
from fahras.tags.learned.labels import Label
from fahras.tags.learned.names import LabelName, LabelNames, save_names
from fahras.tags.learned.words import Read, rarity, term_of, term_uses, unit_vector
from fahras.tries import save_trie

MOST_POSTINGS = 3000
"""A term keeps only the documents in which it weighs most, so that tagging does not slow as the archive grows."""
MOST_EXAMPLES = 200
_HABIT_ROWS = 500


class Survey(NamedTuple):
    """What a batch of documents holds."""

    words: dict[str, str]
    terms: list[str]
    bags: Weighted
    """Each document's places in `terms`, with their weights."""
    named: Weighted
    lengths: list[int]


def survey(texts: Iterable[str], read: Read, names: LabelNames) -> Survey:
    words: dict[str, str] = {}
    places: dict[str, int] = {}
    bags, named, lengths = [], [], []
    for text in texts:
        reading, links = read(text)
        lengths.append(len(reading.words))
        terms = list(map(term_of, reading.words))
        words.update(zip([word.spelling for word in reading.words], terms, strict=True))
        uses = term_uses(terms, links, names.title_of)
        columns = [places.setdefault(term, len(places)) for term in uses.terms]
        bags.append((np.array(columns, np.int32), uses.weights))
        named.append(salience(names.mentions(reading, links)))
    return Survey(words, list(places), _stacked(bags), _stacked(named), lengths)


def save_labels(folder: Path, labels: Sequence[Label], descriptions: Sequence[Description]) -> None:
    Strings.save(folder, "labels", (label.label for label in labels))
    Strings.save(folder, "uris", (label.uri for label in labels))
    save(folder, "listed", np.array([label.listed for label in labels]))
    save(folder, "traits", np.array([described.traits for described in descriptions], np.float32))
    groups: dict[str | int, int] = {}
    synonyms = [groups.setdefault(described.concept or n, n) for n, described in enumerate(descriptions)]
    save(folder, "synonyms", np.array(synonyms, np.int32))
    save_names(folder, [LabelName(n, name) for n, described in enumerate(descriptions) for name in described.names])


def save_documents(
    folder: Path, work: Path, surveys: Iterable[Survey], descriptions: Sequence[Description], tags: Ragged
) -> None:
    """Terms can be weighed only when all are counted, so the bags wait in `work`."""
    words = {word: term for described in descriptions for word, term in described.terms.items()}
    counts = Counter(dict.fromkeys(["", *words.values()], 0))
    named, lengths = [], []
    for number, found in enumerate(surveys):
        words.update(found.words)
        lengths += found.lengths
        counts.update(dict(zip(found.terms, np.bincount(found.bags.rows.values).tolist(), strict=True)))
        Strings.save(work, f"terms-{number}", found.terms)
        found.bags.save(work, f"bags-{number}")
        named.append(_matrix(found.named, len(descriptions)))
    save(folder, "log-lengths", np.log1p(np.array(lengths, np.float32)))
    terms = _save_words(folder, words, counts)
    documents_with = np.array([counts[terms.restore_key(term)] for term in range(len(terms))], np.int32)
    save(folder, "term-documents", documents_with)
    _save_label_terms(folder, [[terms[term] for term in d.terms.values()] for d in descriptions], documents_with)
    rarities = rarity(documents_with, len(tags))
    vectors = (_vectors(work, number, terms, rarities) for number in range(len(named)))
    _save_postings(folder, sparse.vstack(list(vectors), "csr").tocsc())
    all_named = sparse.vstack(named, "csr")
    _weighted(all_named).save(work, "named")
    _save_tags(folder, tags, all_named)


def _save_words(folder: Path, words: dict[str, str], counts: Counter[str]) -> marisa_trie.Trie:
    terms, spellings = marisa_trie.Trie(counts), marisa_trie.Trie(words)
    save_trie(terms, folder / "terms.marisa")
    save_trie(spellings, folder / "words.marisa")
    word_terms = [terms[words[spellings.restore_key(row)]] for row in range(len(spellings))]
    save(folder, "word-terms", np.array(word_terms, np.int32))
    return terms


def _save_label_terms(folder: Path, rows: list[list[int]], documents_with: Array) -> None:
    Ragged.from_rows(rows).save(folder, "label-terms")
    worded = np.array([label for label, row in enumerate(rows) if row], np.int32)
    rarest = np.array([min(row, key=documents_with.item) for row in rows if row], np.int32)
    Ragged.from_pairs(rarest, worded, len(documents_with)).save(folder, "rarest-terms")
    counts = np.zeros((len(documents_with), 3), np.int32)
    for row in filter(None, rows):
        counts[row[0], 0] += 1
        counts[row[-1], 1] += 1
        counts[row, 2] += 1
    save(folder, "term-labels", counts)


def _vectors(work: Path, batch: int, terms: marisa_trie.Trie, rarities: Array) -> Any:
    bags = Weighted.open(work, f"bags-{batch}")
    numbers = np.array([terms[term] for term in Strings(work, f"terms-{batch}")], np.int32)[bags.rows.values]
    rows = []
    for start, end in pairwise(bags.rows.offsets.tolist()):
        kept, values = unit_vector(bags.weights[start:end], rarities[numbers[start:end]])
        rows.append((numbers[start:end][kept], values))
    return _matrix(_stacked(rows), len(terms))


def _save_postings(folder: Path, by_term: Any) -> None:
    for term in np.flatnonzero(np.diff(by_term.indptr) > MOST_POSTINGS):
        weights = by_term.data[by_term.indptr[term] : by_term.indptr[term + 1]]
        weights[top(-weights, len(weights) - MOST_POSTINGS)] = 0
    by_term.eliminate_zeros()
    _weighted(by_term).save(folder, "postings")


def _save_tags(folder: Path, tags: Ragged, named: Any) -> None:
    tags.save(folder, "tags")
    tagged = _matrix(Weighted(tags, np.ones(len(tags.values), np.float32)), named.shape[1])
    by_label = _weighted(tagged.tocsc()).rows
    spread = (by_label[label][:: -(-uses // MOST_EXAMPLES) or 1] for label, uses in enumerate(by_label.lengths))
    Ragged.from_rows(row.tolist() for row in spread).save(folder, "examples")
    both = named * tagged
    tallies = np.array([part.sum(axis=0) for part in (tagged, named > 0, both > 0, named, both)], np.float32)
    save(folder, "tallies", tallies.T.copy())
    by_name, habits = named.T.tocsr(), []
    for start in range(0, by_name.shape[0], _HABIT_ROWS):
        block = by_name[start : start + _HABIT_ROWS] @ tagged
        totals = tallies[3, start : start + _HABIT_ROWS].repeat(np.diff(block.indptr))
        # The margin keeps what would pass if one document were held out.
        block.data[block.data < WEAKEST_HABIT * (totals - 1 + HABIT_SMOOTHING)] = 0
        block.eliminate_zeros()
        habits.append(block)
    _weighted(sparse.vstack(habits, "csr")).save(folder, "habits")


def _stacked(rows: list[tuple[Array, Array]]) -> Weighted:
    columns, weights = zip(*rows, strict=True)
    offsets = offsets_of(np.array([len(row) for row in columns]))
    return Weighted(Ragged(offsets, np.concatenate(columns)), np.concatenate(weights, dtype=np.float32))


def _matrix(table: Weighted, width: int) -> Any:
    parts = (table.weights, table.rows.values, table.rows.offsets.astype(np.int32))
    return sparse.csr_array(parts, shape=(len(table.rows), width))


def _weighted(matrix: Any) -> Weighted:
    return Weighted(Ragged(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)), matrix.data)
