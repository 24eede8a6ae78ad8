"""Fourth stage: every name of every concept, filed under its key."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import marisa_trie
import numpy as np

from fahras.knowledge import titles
from fahras.knowledge.arrays import Array, Ragged, Strings, load, offsets_of
from fahras.knowledge.build.catalogue import NO_CONCEPT
from fahras.knowledge.build.job import Folders, Job
from fahras.knowledge.build.naming import names_of
from fahras.knowledge.name_keys import name_key
from fahras.knowledge.names import NAME_ROW, Origin
from fahras.tries import save_trie

MOST_SENSES = 8
RAREST_ANCHOR_SHARE = 0.01
# Plain numbers, because arithmetic on flags is slow.
_OWN, _ANCHOR, _PART = int(Origin.TITLE | Origin.ALIAS | Origin.FAMILIAR), int(Origin.ANCHOR), int(Origin.PART)


def make_name_table(job: Job) -> dict[str, object]:
    folders = job.folders
    senses: dict[str, dict[int, int]] = {}
    for name, concept, origin in _given_names(folders):
        if spelled := titles.spelled(name):
            origins = senses.setdefault(spelled, {})
            origins[concept] = origins.get(concept, 0) | origin

    anchors: Counter[tuple[str, int]] = Counter()
    linked: Counter[str] = Counter()
    for shard in job.metered("Gathering names", job.shards, len(job.shards)):
        for spelled, concept, count in folders.read(f"anchors-{shard}"):
            linked[spelled] += count
            if concept != NO_CONCEPT:
                anchors[spelled, concept] += count
    for (spelled, concept), count in anchors.items():
        if count >= max(2, RAREST_ANCHOR_SHARE * linked[spelled]):
            origins = senses.setdefault(spelled, {})
            origins[concept] = origins.get(concept, 0) | _ANCHOR

    prominence = load(folders.base, "prominence").tolist()
    spellings, rows = [], []
    for spelled, origins in senses.items():
        named = [(concept, origin, anchors.get((spelled, concept), 0)) for concept, origin in origins.items()]
        if len(named) > MOST_SENSES:
            named.sort(key=lambda sense: (not sense[1] & _OWN, -sense[2], sense[1] == _PART, -prominence[sense[0]]))
        for sense in named[:MOST_SENSES]:
            spellings.append(spelled)
            rows.append((*sense, linked.get(spelled, 0), 0, 0))
    file_names(folders.base, spellings, np.array(rows, NAME_ROW))
    return {"names": len(senses)}


def _given_names(folders: Folders) -> Iterator[tuple[str, int, int]]:
    curated = load(folders.base, "curated").tolist()
    has_links = folders.read("link-facts")["links"] >= len(curated)
    for concept, (title, concept_type, aliases, lead_names) in enumerate(folders.read("concept-names")):
        for name, origin in names_of(title, concept_type, aliases, lead_names, not (has_links or curated[concept])):
            yield name, concept, int(origin)
    for title, concepts in folders.read("senses"):
        yield from ((titles.split_qualifier(title)[0], concept, int(Origin.SENSE)) for concept in concepts)


def file_names(base: Path, spellings: list[str], rows: Array) -> None:
    keys = [name_key(spelled.split(" ")) for spelled in spellings]
    trie = marisa_trie.Trie(_with_leading_parts(keys))
    save_trie(trie, base / "names.marisa")
    filed = np.fromiter(map(trie.get, keys), np.int64, len(keys))
    order = filed.argsort(kind="stable")
    Ragged(offsets_of(np.bincount(filed, minlength=len(trie))), rows[order]).save(base, "names")
    Strings.save(base, "name-spellings", map(spellings.__getitem__, order.tolist()))


def _with_leading_parts(keys: list[str]) -> Iterator[str]:
    for key in keys:
        while key:
            yield key
            key = key.rpartition(" ")[0]
