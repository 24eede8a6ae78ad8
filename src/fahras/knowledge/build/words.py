"""Fifth stage: each distinct word is analysed once."""

from zlib import crc32

import marisa_trie
import numpy as np

from fahras.arabic import analyze_word, prepare
from fahras.arabic.normalize import fold
from fahras.knowledge.arrays import Array, Strings, save
from fahras.knowledge.build.catalogue import kept_fields
from fahras.knowledge.build.job import Folders, Job
from fahras.knowledge.lexicon import NO_TERM, term_entry, term_label
from fahras.knowledge.name_keys import without_article
from fahras.tries import save_trie

WORDS_PER_TASK = 40_000
MOST_WORDS = 2_000_000
"""Apart from those in names. The rest of a large wiki's words occur once or twice, and most are misspelt."""
UNKNOWN = ""
"""The entry that stands for them."""


def make_word_table(job: Job) -> dict[str, object]:
    folders = job.folders
    frequencies: dict[str, int] = {}
    for words, counts in job.each("Counting words", count_shard, job.shards):
        for word, count in zip(words, counts, strict=True):
            frequencies[word] = frequencies.get(word, 0) + count
    facts = {"words": sum(frequencies.values()), "distinct_words": len(frequencies)}
    if len(frequencies) > MOST_WORDS:
        least = np.partition(np.fromiter(frequencies.values(), np.int64), -MOST_WORDS)[-MOST_WORDS]
        frequencies = {word: count for word, count in frequencies.items() if count > least}
    for name in Strings(folders.base, "name-spellings"):
        for word in name.split(" "):
            frequencies.setdefault(word, 0)

    words = sorted(frequencies, key=frequencies.__getitem__, reverse=True)
    prepare()
    tasks = [words[start : start + WORDS_PER_TASK] for start in range(0, len(words), WORDS_PER_TASK)]
    numbers = {"": 0}
    labelled, forms = [np.zeros(0, np.int32)], []
    for labels, task_forms in job.each("Analysing words", analyse, tasks):
        labelled.append(np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int32))
        forms.append(task_forms)

    word_labels, labels = np.concatenate(labelled), list(numbers)[1:]
    totals = np.bincount(word_labels, list(map(frequencies.__getitem__, words)), len(numbers))[1:]
    by_frequency = np.argsort(-totals, kind="stable")
    label_terms = by_frequency.argsort().astype(np.int32)
    commonest = np.zeros(len(numbers), np.int64)
    commonest[word_labels[::-1]] = np.arange(len(words))[::-1]
    Strings.save(folders.base, "terms", map(words.__getitem__, commonest[1:][by_frequency].tolist()))

    table = dict(zip(words, np.append(np.int32(NO_TERM), label_terms)[word_labels].tolist(), strict=True))
    table |= {
        term_entry(label): t for label, t in zip(labels, label_terms.tolist(), strict=True) if table.get(label) != t
    }
    table[UNKNOWN] = NO_TERM
    _save(folders, table, np.concatenate([*forms, np.zeros(len(table) - len(words), np.uint32)]))
    return {**facts, "terms": len(labels)}


def count_shard(folders: Folders, shard: int) -> tuple[list[str], list[int]]:
    counts = np.bincount(kept_fields(folders, shard).values)
    used, vocabulary = counts.nonzero()[0], folders.read(f"vocabulary-{shard}")
    return list(map(vocabulary.__getitem__, used.tolist())), counts[used].tolist()


def _save(folders: Folders, terms: dict[str, int], forms: Array) -> None:
    trie = marisa_trie.Trie(terms)
    save_trie(trie, folders.base / "words.marisa")
    order = np.fromiter(map(trie.get, terms), np.int64, len(terms)).argsort()
    save(folders.base, "word-terms", np.fromiter(terms.values(), np.int32, len(terms))[order])
    save(folders.work, "word-forms", forms[order])


def analyse(folders: Folders, spellings: list[str]) -> tuple[list[str], Array]:
    """Each word's term, and a hash that is the same with and without its article and attached particles."""
    words = list(map(analyze_word, spellings))
    forms = [crc32(without_article(fold(word.base)).encode()) for word in words]
    return list(map(term_label, words)), np.array(forms, np.uint32)
