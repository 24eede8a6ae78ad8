"""Second stage: which articles become concepts, and which concept each title stands for."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from pathlib import Path

import marisa_trie
import numpy as np

from fahras.errors import FahrasError
from fahras.knowledge.arrays import Array, Ragged, Strings, offsets_of, save
from fahras.knowledge.build.categories import CategoryPage, save_categories
from fahras.knowledge.build.duplicates import merge_duplicates
from fahras.knowledge.build.job import Folders, Job
from fahras.knowledge.build.shards import FIELDS, Article
from fahras.knowledge.build.tables import apply_tables
from fahras.knowledge.entries import CONCEPT_TYPES
from fahras.knowledge.lexical import MAX_CONCEPTS
from fahras.tries import save_trie

NO_CONCEPT = -1
LONGEST_REDIRECT_CHAIN = 10


def make_catalogue(job: Job) -> dict[str, object]:
    folders = job.folders
    articles: list[Article] = []
    category_pages: list[CategoryPage] = []
    redirects: dict[str, str] = {}
    senses: list[tuple[str, list[str]]] = []
    shard_sizes = []
    for shard in job.metered("Cataloguing", job.shards, len(job.shards)):
        pages = folders.read(f"pages-{shard}")
        articles += map(Article._make, pages["articles"])
        category_pages += map(CategoryPage._make, pages["categories"])
        redirects.update(pages["redirects"])
        senses += pages["senses"]
        shard_sizes.append(len(pages["articles"]))

    known = apply_tables(job, articles, category_pages)
    kept = merge_duplicates(articles)
    if known.disambiguations:
        kept = kept[[articles[place].page_id not in known.disambiguations for place in kept.tolist()]]
    if job.settings.max_articles:
        kept = _best_linked(job, articles, kept, redirects, job.settings.max_articles)
    if not len(kept):
        raise FahrasError("The sources hold no articles, only redirects or other pages. Check that they are complete.")
    if len(kept) >= MAX_CONCEPTS:
        raise FahrasError(f"The sources hold more than {MAX_CONCEPTS:,} articles. Use --max-articles.")
    concepts = [articles[place] for place in kept.tolist()]
    article_concepts = np.full(len(articles), NO_CONCEPT, np.int32)
    article_concepts[kept] = np.arange(len(kept))
    save(folders.work, "article-concepts", article_concepts)
    save(folders.work, "shard-offsets", offsets_of(np.array(shard_sizes)))

    by_title = {concept.title: number for number, concept in enumerate(concepts)}
    followed = dict(_follow(redirects, by_title))
    for title, number in followed.items():
        concepts[number].aliases.append(title)
    by_title |= followed
    _save_targets(folders, by_title)
    folders.write("senses", [(title, [by_title[s] for s in listed if s in by_title]) for title, listed in senses])
    folders.write("concept-names", [(c.title, c.type, c.aliases, c.lead_names) for c in concepts])
    save_concepts(folders.base, concepts)
    save(folders.work, "lengths", np.array([concept.length for concept in concepts], np.int32))
    save(folders.base, "wikidata", np.array([known.wikidata.get(c.page_id, 0) for c in concepts], np.uint32))
    views = np.zeros(len(concepts), np.int64)
    for title in known.views.keys() & by_title.keys():
        views[by_title[title]] += known.views[title]
    save(folders.work, "views", views)
    categories = save_categories(folders.base, concepts, category_pages)
    return {"concepts": len(concepts), "categories": categories, "redirects": len(followed)}


def _best_linked(job: Job, articles: list[Article], kept: Array, redirects: dict[str, str], count: int) -> Array:
    inlinks: Counter[str] = Counter()
    for targets in job.each("Counting links", count_targets, job.shards):
        for target, links in targets.items():
            inlinks[redirects.get(target, target)] += links

    def merit(place: int) -> tuple[bool, int, int]:
        return articles[place].curated, inlinks[articles[place].title], articles[place].length

    return np.sort(np.array(nlargest(count, kept.tolist(), key=merit), np.int64))


def count_targets(folders: Folders, shard: int) -> Counter[str]:
    return Counter(target for links in folders.read(f"links-{shard}") for target in {target for _, target in links})


def _follow(redirects: dict[str, str], by_title: dict[str, int]) -> Iterator[tuple[str, int]]:
    for title, target in redirects.items():
        for _ in range(LONGEST_REDIRECT_CHAIN):
            if target in by_title or target not in redirects:
                break
            target = redirects[target]
        if target in by_title and title not in by_title:
            yield title, by_title[target]


def _save_targets(folders: Folders, by_title: dict[str, int]) -> None:
    trie = marisa_trie.Trie(by_title)
    concepts = np.zeros(len(trie), np.int32)
    concepts[list(map(trie.get, by_title))] = list(by_title.values())
    save_trie(trie, folders.work / "targets.marisa")
    save(folders.work, "targets", concepts)


def save_concepts(base: Path, concepts: list[Article]) -> None:
    Strings.save(base, "titles", (concept.title for concept in concepts))
    Strings.save(base, "descriptions", (concept.description for concept in concepts))
    Strings.save(base, "uris", (concept.uri for concept in concepts))
    save(base, "types", np.array([CONCEPT_TYPES.index(concept.type) for concept in concepts], np.uint8))
    save(base, "curated", np.array([concept.curated for concept in concepts], bool))


def concepts_in(folders: Folders, shard: int) -> Array:
    """The concept of each of a shard's articles, or NO_CONCEPT. Concepts ascend through the shards."""
    start, end = np.load(folders.work / "shard-offsets.npy")[shard : shard + 2]
    concepts: Array = np.load(folders.work / "article-concepts.npy", mmap_mode="r")[start:end]
    return np.array(concepts)


def kept_fields(folders: Folders, shard: int) -> Ragged:
    """The words of the articles that became concepts, three rows for each."""
    kept = (concepts_in(folders, shard) != NO_CONCEPT).nonzero()[0]
    return Ragged.open(folders.work, f"words-{shard}").take((kept[:, None] * len(FIELDS) + FIELDS).ravel())
