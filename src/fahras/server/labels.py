"""From a tag's URI back to its label, for clients that name a subject by its URI alone."""

from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.entries import full_uri
from fahras.tags.learned.archive import Archive


def labels_of(uris: Collection[str], kb: KnowledgeBase, model: Path | None) -> dict[str, str]:
    """Those that the tag model, or else the base, knows."""
    wanted, found = {unquote(uri): uri for uri in uris}, dict[str, str]()
    pairs = _of_model(model) if model else _of_base(kb, list(wanted))
    while wanted and (pair := next(pairs, None)):
        if given := wanted.pop(unquote(pair[0]), None):
            found[given] = pair[1]
    return found


def _of_model(folder: Path) -> Iterator[tuple[str, str]]:
    archive = Archive(folder)
    for number in range(len(archive.labels)):
        label = archive.labels[number]
        yield archive.uris[number] or full_uri("", "concept", label), label


def _of_base(kb: KnowledgeBase, uris: Collection[str]) -> Iterator[tuple[str, str]]:
    """An article's address ends in its title, so only vocabularies and categories have to be gone through."""
    for uri in uris:
        if (concept := kb.find(uri.partition("/wiki/")[2].replace("_", " "))) is not None:
            yield kb.uri(concept), kb.titles[concept]
    for concept in np.union1d(kb.own_concepts, kb.curated.nonzero()[0]).tolist():
        yield kb.uri(concept), kb.titles[concept]
    for category in range(len(kb.category_titles)):
        yield kb.category_uri(category), kb.category_titles[category]
