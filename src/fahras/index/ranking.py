"""BM25 over a word's form, lemma and root, and over titles, keyphrases and concepts."""

from collections.abc import Iterable, Mapping

from tantivy import Occur, Query

from fahras.index import fields
from fahras.index.terms import FORM, LEMMA, ROOT, STOP, terms_of
from fahras.index.view import View

# A word as typed matches all three kinds of term, so it outranks its relatives.
WORD_WEIGHTS = {FORM: 0.4, LEMMA: 1.0, ROOT: 1.0}
MARK_WEIGHTS = {fields.TITLE: 1.0, fields.KEYPHRASE: 0.2, fields.ACCEPTED: 2.0}
CONCEPT_WEIGHT = 0.5

Weights = dict[str, float]
"""By term."""


def of_words(view: View, terms: Iterable[str], keyphrases: bool) -> Weights:
    weights = {term: WORD_WEIGHTS[term[0]] for term in terms if term[0] != STOP}
    return weights | _marked(view, {term: 1.0 for term in weights if term[0] == LEMMA}, keyphrases)


def of_lemmas(view: View, shares: Mapping[str, float], keyphrases: bool) -> Weights:
    whole = sum(WORD_WEIGHTS.values())
    return {lemma: whole * share for lemma, share in shares.items()} | _marked(view, shares, keyphrases)


def of_concepts(titles: Iterable[str]) -> Weights:
    return dict.fromkeys(map(fields.concept_term, titles), CONCEPT_WEIGHT)


def any_of(view: View, weights: Weights) -> Query:
    """One flat union of terms, in which tantivy can skip the documents that cannot reach the top."""
    should, queries = Occur.Should, zip(map(view.term, weights), weights.values(), strict=True)
    return Query.boolean_query(
        [(should, query if weight == 1 else Query.boost_query(query, weight)) for query, weight in queries]
    )


def phrase(view: View, text: str) -> Query | None:
    """The words' lemmas in a row, so that "ريال مدريد" finds لريال مدريد."""
    lemmas = terms_of(text).lemmas.split()
    if len(lemmas) > 1:
        return Query.phrase_query(view.schema, fields.LEMMAS, list(lemmas))
    return view.term(lemmas[0]) if lemmas else None


def _marked(view: View, shares: Mapping[str, float], keyphrases: bool) -> Weights:
    weights, marks = {}, MARK_WEIGHTS if keyphrases else [fields.TITLE]
    with view.reading:
        for lemma, share in shares.items():
            for mark in marks:
                if marked := view.frequency(mark + lemma):
                    # A common word is no rarer for being in few titles: it keeps the rarity that it has in texts.
                    rarity = view.idf(max(marked, view.frequency(lemma))) / view.idf(marked)
                    weights[mark + lemma] = MARK_WEIGHTS[mark] * share * rarity
    return weights
