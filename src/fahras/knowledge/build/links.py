"""Third stage: links between concepts, the words that they are made on, and how prominent each concept is."""

from collections import Counter
from functools import lru_cache

import numpy as np

from fahras.knowledge import titles
from fahras.knowledge.arrays import Array, Ragged, load, save
from fahras.knowledge.build.catalogue import NO_CONCEPT, concepts_in
from fahras.knowledge.build.job import Folders, Job
from fahras.tries import open_trie

CURATED_PROMINENCE = 2.5
_spelled = lru_cache(1 << 19)(titles.spelled)


def resolve_links(job: Job) -> dict[str, object]:
    folders = job.folders
    links = Ragged.join(list(job.each("Following links", resolve_shard, job.shards)))
    links.save(folders.base, "links")
    inlinks = np.bincount(links.values, minlength=len(links)).astype(np.int32)
    save(folders.work, "inlinks", inlinks)
    save(folders.base, "prominence", _prominence(folders, inlinks))
    return {"links": len(links.values)}


def resolve_shard(folders: Folders, shard: int) -> Ragged:
    targets, target_concepts = open_trie(folders.work / "targets.marisa"), load(folders.work, "targets")
    anchors: Counter[tuple[str, int]] = Counter()
    rows, has_links = [], []
    for concept, links in zip(concepts_in(folders, shard).tolist(), folders.read(f"links-{shard}"), strict=True):
        has_links.append(bool(links))
        if concept != NO_CONCEPT:
            resolved = {
                (_spelled(anchor), NO_CONCEPT if (row := targets.get(title)) is None else target_concepts.item(row))
                for anchor, title in links
            }
            anchors.update(resolved)
            rows.append(sorted({target for _, target in resolved} - {NO_CONCEPT, concept}))
    folders.write(f"anchors-{shard}", [(*link, count) for link, count in anchors.items() if link[0]])
    save(folders.work, f"has-links-{shard}", np.array(has_links, bool))
    return Ragged.from_rows(rows)


def _prominence(folders: Folders, inlinks: Array) -> Array:
    """On a logarithmic scale whose zero is the base's middling article, so that it means the same in any base."""
    signals = [np.log(load(folders.work, "lengths") + 20.0)]
    signals += [np.log(counts + 1.0) for counts in (inlinks, load(folders.work, "views")) if counts.mean() >= 1]
    prominence = np.mean([signal - np.median(signal) for signal in signals], axis=0)
    floor = np.where(load(folders.base, "curated"), CURATED_PROMINENCE, -np.inf)
    raised: Array = np.maximum(prominence, floor).astype(np.float32)
    return raised
