"""A document's initial and final index of weighted terms."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from fahras.arabic import analyze_word, tokens
from fahras.index.document import Document
from fahras.index.results import DocumentIndex, WeightedTerm
from fahras.index.terms import LEMMA, ROOT, as_written, of_kind, terms_of
from fahras.index.view import View

Unit = Literal["lemma", "root"]
FACTORS = {None: 1, "keyphrase": 2, "accepted": 4}


def weigh(view: View, document: Document, by: Unit) -> DocumentIndex:
    """A weight is tf × (1 + ln(N / df)), which for an index's only document is tf alone."""
    if by not in ("lemma", "root"):
        raise ValueError(f"by must be 'lemma' or 'root', not {by!r}.")
    counts = Counter(_terms([document.title, document.text], by))
    raised: dict[str, Literal["keyphrase", "accepted"]] = {}
    raised.update(dict.fromkeys(_terms(document.keyphrases, by), "keyphrase"))
    raised.update(dict.fromkeys(_terms(document.accepted, by), "accepted"))

    def weighted(term: str, cause: Literal["keyphrase", "accepted"] | None) -> WeightedTerm:
        idf = 1 + math.log(max(view.documents, 1) / max(view.count(term), 1))
        return WeightedTerm(
            as_written(term), round(max(counts[term], 1) * idf * FACTORS[cause], 3), counts[term], cause
        )

    initial = [weighted(term, None) for term in counts]
    final = [weighted(term, raised.get(term)) for term in {**counts, **raised}]
    return DocumentIndex(*(sorted(terms, key=lambda term: -term.weight) for terms in (initial, final)))


def spelled_out(index: DocumentIndex, document: Document) -> DocumentIndex:
    """With each lemma's hamza, ة and ى, which the terms fold away."""
    typed = dict.fromkeys(tokens.words(" ".join([document.title, document.text, *document.accepted])))
    lemmas = {as_written(terms_of(word).lemmas): analyze_word(word).lemma for word in reversed(typed)}
    return DocumentIndex(
        *(
            [WeightedTerm(lemmas.get(each.term, each.term), each.weight, each.count, each.raised_by) for each in terms]
            for terms in (index.initial, index.final)
        )
    )


def _terms(texts: Iterable[str], by: Unit) -> list[str]:
    return of_kind(LEMMA if by == "lemma" else ROOT, " ".join(texts))
