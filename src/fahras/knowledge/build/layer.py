"""Compiling a few concepts into the terms and the latent space of the base under them."""

from dataclasses import replace
from pathlib import Path

import marisa_trie
import numpy as np

from fahras.arabic import Word, analyze_word
from fahras.knowledge.arrays import Array, Ragged, save
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.build import catalogue, name_table
from fahras.knowledge.build.categories import save_categories
from fahras.knowledge.build.counts import count_fields, openings, title_terms
from fahras.knowledge.build.duplicates import merge_duplicates
from fahras.knowledge.build.links import CURATED_PROMINENCE
from fahras.knowledge.build.matrix import as_matrix, weigh
from fahras.knowledge.build.naming import names_of
from fahras.knowledge.build.postings import invert, profiles
from fahras.knowledge.build.projection import project, save_scales
from fahras.knowledge.build.shards import Article, article_of, fields_of, number_words
from fahras.knowledge.entries import ConceptEntry, ConceptType
from fahras.knowledge.lexicon import NO_TERM, term_label
from fahras.knowledge.names import NAME_ROW
from fahras.knowledge.titles import spelled
from fahras.tries import save_trie


def compile_layer(lower: KnowledgeBase, entries: list[ConceptEntry], folder: Path, are_additions: bool) -> None:
    articles = [article_of(entry, len(entry.text)) for entry in entries]
    kept = merge_duplicates(articles).tolist()
    own = [articles[place] for place in kept]
    covered = _covering(lower, [replace(entries[place], title=articles[place].title) for place in kept], are_additions)
    stands_for = np.array([covered.get(row, len(lower) + row) for row in range(len(own))], np.int64)
    for row, concept in covered.items():
        article = own[row]
        own[row] = article._replace(
            uri=article.uri or lower.uri(concept),
            type=entries[kept[row]].type or lower.type(concept),
            description=article.description or lower.descriptions[concept],
        )
    save(folder, "stands-for", stands_for)
    save(folder, "prominence", _prominence(lower, covered, len(own)))
    save(folder, "generality", np.zeros(len(own), np.float32))
    Ragged.from_rows([] for _ in own).save(folder, "links")
    catalogue.save_concepts(folder, own)
    inherited = {row: lower.categories[concept].tolist() for row, concept in covered.items()}
    save_categories(folder, own, [], len(lower.category_titles), inherited)
    _save_names(lower, own, stands_for, folder)

    # A covered concept is found through the article under it.
    texts = [
        ("", "", "") if row in covered else fields_of(replace(entries[place], aliases=own[row].aliases))
        for row, place in enumerate(kept)
    ]
    _save_wording(lower, [field for fields in texts for field in fields], covered, folder)


def _covering(lower: KnowledgeBase, entries: list[ConceptEntry], are_additions: bool) -> dict[int, int]:
    """The lower concept that each entry means, if there is one. Equal titles have the first claim."""
    claims = []
    for row, entry in enumerate(entries):
        without_articles = entry.title.removeprefix("ال").replace(" ال", " ")
        for concept in map(lower.find, (entry.title, without_articles, f"ال{entry.title}")):
            if concept is not None:
                same_title = lower.titles[concept] == entry.title
                if same_title if are_additions else _may_mean(entry, lower.type(concept), same_title):
                    claims.append((not same_title, row, concept))
                    break
    rows: dict[int, int] = {}
    for _, row, concept in sorted(claims):
        rows.setdefault(concept, row)
    return {row: concept for concept, row in rows.items()}


def _may_mean(heading: ConceptEntry, lower_type: ConceptType, same_title: bool) -> bool:
    """A heading is seldom the film that bears its name, and القطر is not قطر."""
    if heading.type:
        return heading.type == lower_type
    return lower_type == "concept" or (lower_type != "work" and (same_title or " " in heading.title))


def _prominence(lower: KnowledgeBase, covered: dict[int, int], count: int) -> Array:
    prominence = np.full(count, CURATED_PROMINENCE, np.float32)
    prominence[list(covered)] = np.maximum(lower.prominence[list(covered.values())], CURATED_PROMINENCE)
    return prominence


def _save_names(lower: KnowledgeBase, own: list[Article], stands_for: Array, folder: Path) -> None:
    origins: dict[tuple[str, int], int] = {}
    for article, concept in zip(own, stands_for.tolist(), strict=True):
        for name, origin in names_of(article.title, article.type, article.aliases, [], with_parts=False):
            if spelling := spelled(name):
                origins[spelling, concept] = origins.get((spelling, concept), 0) | origin
    rows = [
        (concept, origin, 0, 0, 0, next((name.uses for name in lower.named(spelling)), 0))
        for (spelling, concept), origin in origins.items()
    ]
    name_table.file_names(folder, [spelling for spelling, _ in origins], np.array(rows, NAME_ROW))


def _save_new_terms(lower: KnowledgeBase, words: list[Word], folder: Path) -> tuple[Array, Array]:
    """Each word's term, and the IDF of all terms. One that the lower base lacks is as rare as a term can be."""
    known = [lower.lexicon.term(word) for word in words]
    labels = [term_label(word) if term == NO_TERM else "" for word, term in zip(words, known, strict=True)]
    new = marisa_trie.Trie(filter(None, labels))
    save_trie(new, folder / "terms.marisa")
    idf = np.full(len(new), np.log(len(lower) + 1), np.float32)
    save(folder, "idf", idf)
    terms = [len(lower.lexicon) + new[label] if label else term for label, term in zip(labels, known, strict=True)]
    return np.array(terms, np.int32), np.concatenate([lower.idf, idf])


def _save_wording(lower: KnowledgeBase, fields: list[str], covered: dict[int, int], folder: Path) -> None:
    vocabulary, words = number_words(fields)
    terms, idf = _save_new_terms(lower, list(map(analyze_word, vocabulary)), folder)
    in_fields = Ragged(words.offsets, terms[words.values])
    counts = count_fields(in_fields)
    save(folder, "title-terms", title_terms(in_fields))
    openings(in_fields).save(folder, "openings")

    posted, postings = invert(counts, len(lower), lower.facts["mean_length"])
    save(folder, "posted-terms", posted)
    postings.save(folder, "postings")
    for name, values in zip(("profile-terms", "profile-weights"), profiles(counts, idf), strict=True):
        save(folder, name, values)

    width = len(lower.term_space)
    vectors, scales, _ = project(as_matrix(*weigh(counts, idf, width), width), lower.term_space)
    rows, concepts = list(covered), np.array(list(covered.values()), np.int64)
    vectors[rows] = lower.concept_space.bytes[concepts]
    scales[:, rows] = lower.concept_space.scales[concepts], lower.concept_space.whitened_scales[concepts]
    save(folder, "concept-vectors", vectors)
    save_scales(folder, scales)
