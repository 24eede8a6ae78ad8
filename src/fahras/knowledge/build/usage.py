"""Sixth stage: how often each name occurs, and how often it could have been a link.

Runs of words are compared by their hashes, a length at a time, dropping those that begin no name.
"""

from itertools import repeat

import numpy as np

from fahras.knowledge.arrays import Array, Ragged, Strings, distinct, load, locate, reopen, run_starts, save
from fahras.knowledge.build.catalogue import NO_CONCEPT, concepts_in
from fahras.knowledge.build.job import Folders, Job
from fahras.knowledge.build.shards import BODY, FIELDS
from fahras.knowledge.build.words import UNKNOWN
from fahras.knowledge.names import Origin
from fahras.tries import open_trie

TYPICAL_BASE = 20_000
"""Counts in a larger base are scaled down to this many concepts."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def count_name_uses(job: Job) -> dict[str, object]:
    folders = job.folders
    words, spellings = open_trie(folders.base / "words.marisa"), list(Strings(folders.base, "name-spellings"))
    names = Ragged.from_rows(map(words.get, spelled.split(" ")) for spelled in spellings)
    forms, lengths = load(folders.work, "word-forms")[names.values], names.lengths
    hashes, beginnings = np.zeros(len(names), np.uint64), [np.zeros(0, np.uint64)]
    for length in range(lengths.max(initial=0)):
        longer = (lengths > length).nonzero()[0]
        hashes[longer] = _extended(hashes[longer], forms[names.offsets[longer] + length])
        beginnings.append(hashes[longer])
    table = distinct(np.concatenate(beginnings))
    save(folders.work, "name-hashes", table)

    uses, linkable = np.zeros(len(table), np.int64), np.zeros(len(table), np.int64)
    for found, counts, articles in job.each("Counting names", count_shard, job.shards):
        uses[found] += counts
        linkable[found] += articles

    rows, places = reopen(folders.base, "names"), table.searchsorted(hashes)
    rows["uses"], rows["linkable"] = uses[places], linkable[places]
    save(folders.base, "generality", _generality(folders, rows))
    return {}


def count_shard(folders: Folders, shard: int) -> tuple[Array, Array, Array]:
    """The names that occur, how often, and in how many articles that have links."""
    table, words = load(folders.work, "name-hashes"), open_trie(folders.base / "words.marisa")
    rows = np.fromiter(map(words.get, folders.read(f"vocabulary-{shard}"), repeat(words[UNKNOWN])), np.int32)
    save(folders.work, f"word-rows-{shard}", rows)
    kept = (concepts_in(folders, shard) != NO_CONCEPT).nonzero()[0]
    bodies = Ragged.open(folders.work, f"words-{shard}").take(kept * len(FIELDS) + BODY)
    forms, articles = load(folders.work, "word-forms")[rows][bodies.values], bodies.owners

    found = [np.zeros(0, np.int64)]
    ends, hashes = np.arange(len(forms)), np.zeros(len(forms), np.uint64)
    while len(ends):
        hashes = _extended(hashes, forms[ends])
        order = hashes.argsort()  # a search in order stays in the processor's cache
        hashes, ends = hashes[order], ends[order]
        places, known = locate(table, hashes)
        found.append(places[known] << 32 | articles[ends[known]])
        going = known & (ends + 1 < bodies.offsets[articles[ends] + 1])
        ends, hashes = ends[going] + 1, hashes[going]

    occurrences = np.sort(np.concatenate(found))
    starts = run_starts(occurrences >> 32)
    could_link = np.zeros(len(occurrences), np.int64)
    firsts = run_starts(occurrences)
    could_link[firsts] = load(folders.work, f"has-links-{shard}")[kept][occurrences[firsts] & 0xFFFFFFFF]
    return occurrences[starts] >> 32, np.diff(starts, append=len(occurrences)), np.add.reduceat(could_link, starts)


def _generality(folders: Folders, names: Array) -> Array:
    """From 0 to about 1: how often other articles link to a concept or, in a base without links, use its title."""
    references = load(folders.work, "inlinks").astype(np.float64)
    if references.mean() < 1:
        titles = names[names["origin"] & int(Origin.TITLE) > 0]
        references[titles["concept"]] = titles["uses"]
    generality: Array = np.log1p(references * TYPICAL_BASE / max(len(references), TYPICAL_BASE)) / 8
    return generality.astype(np.float32)


def _extended(hashes: Array, forms: Array) -> Array:
    mixed: Array = (hashes + forms + np.uint64(1)) * _MIXER
    mixed ^= mixed >> np.uint64(29)
    return mixed
