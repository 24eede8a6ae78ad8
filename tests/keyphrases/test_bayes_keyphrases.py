import math

import numpy as np
import pytest

from fahras.arabic import analyze_word
from fahras.keyphrases import bayes
from fahras.keyphrases.syntax import parse


class Corpus:
    def __init__(self, documents, holding):
        self.documents, self._holding = documents, holding

    def document_frequency(self, term):
        return self._holding


def measured(starter, text, statistics=None):
    """Each candidate's TF-IDF and distance."""
    reading, _ = starter.read(text)
    found, measures = bayes.measure(parse([reading]), statistics)
    spans = (reading.span(found.firsts[head], found.firsts[head] + found.rows[head] + 1) for head in found.heads)
    return {text[start:end]: pair for (start, end), pair in zip(spans, zip(*measures, strict=True), strict=True)}


def test_a_term_grows_two_words_each_way_up_to_a_stop_word(starter, monkeypatch):
    monkeypatch.setattr(bayes, "INDEX_TERMS", 1)
    text = "كتب عن الجمهورية الجزائرية الديمقراطية الشعبية الحديثة. الجزائرية"
    assert set(measured(starter, text, Corpus(0, 0))) == {"الجمهورية الجزائرية الديمقراطية الشعبية", "الجزائرية"}


def test_punctuation_stops_a_phrase(starter):
    assert set(measured(starter, "زيت الزيتون، خبز القمح")) == {"زيت الزيتون", "خبز القمح"}


def test_the_most_noun_like_word_of_a_root_is_grown(starter):
    assert [bayes.priority(analyze_word(word)) for word in ("والمكتبة", "الكتاب", "كتابة", "يكتب")] == [0, 1, 2, 3]
    assert set(measured(starter, "يكتب، كتابة، الكتاب، المكتبة")) == {"المكتبة"}


def test_the_two_measures(starter):
    text = "في البحر، ثم الجبل، البحر"
    assert measured(starter, text, Corpus(0, 0)) == {"البحر": (2 / 5, 1 / 5), "الجبل": (1 / 5, 3 / 5)}
    tf_idf, _ = measured(starter, text, Corpus(8_000_000, 1_000_000))["البحر"]
    assert tf_idf == pytest.approx(2 / 5 * -math.log2(1 / 8), rel=1e-4)


def test_the_rank_of_a_worked_example():
    model = bayes.NaiveBayes(bayes.Histogram([0.1], [1, 7], [29, 9]), bayes.Histogram([0.5], [5, 3], [19, 19]))
    keyphrase, other = 8 / 46 * 0.8 * 0.6, 38 / 46 * 0.25 * 0.5
    scores = model.scores(bayes.Measures(np.array([0.3]), np.array([0.2])))
    assert scores == pytest.approx([keyphrase / (keyphrase + other)])


def test_the_shipped_model_prefers_frequent_and_early_phrases(starter):
    text = "الطاقة الشمسية، " + "هو في هذا، " * 100 + "الطاقة الشمسية، ثم الطاقة الشمسية، ثم الباب"
    assert [phrase.text for phrase in starter.keyphrases(text, method="bayes")] == ["الطاقة الشمسية", "الباب"]
