import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from fahras import FahrasError
from fahras.classes.classification import Classification
from fahras.classes.linear import features
from fahras.classes.methods import METHODS
from fahras.classes.model import ClassModel
from fahras.classes.train import train_classes
from fahras.sklearn import Classifier
from tests.classes.news import PAIRS, UNSEEN


@pytest.fixture(scope="module")
def folder(starter, tmp_path_factory):
    out = tmp_path_factory.mktemp("classes") / "model"
    train_classes(PAIRS, out, starter.kb)
    return out


@pytest.fixture(scope="module")
def model(folder):
    return ClassModel(folder)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_trains_stores_and_says_why(starter, tmp_path, method):
    training = starter.train_classes(PAIRS, tmp_path / "model", method=method)
    assert (training.method, training.classes) == (method, dict.fromkeys(UNSEEN, 6))
    for label, text in UNSEEN.items():
        found = starter.classify(text, tmp_path / "model")
        assert found.label == label == next(iter(found.scores))
        assert sum(found.scores.values()) == pytest.approx(1, abs=1e-4)
        assert found.terms
        assert all(text[term.start : term.end] == term.text and term.weight > 0 for term in found.terms)
    assert starter.classify("", tmp_path / "model") == Classification(None, {}, [])


@pytest.mark.parametrize("text", ["", " \n", "😀!", "في من على", "qzxw", "https://example.org/رياضة"])
def test_a_text_with_nothing_to_go_on_has_no_class(model, text):
    assert model.classify([text]) == [Classification(None, {}, [])]


def test_a_published_method_gives_its_scores_when_no_word_is_in_favour(starter, tmp_path):
    train_classes([("فاز الفريق", "a"), ("فاز الفريق", "b")], tmp_path / "m", starter.kb, method="okapi", neighbours=2)
    assert ClassModel(tmp_path / "m").classify(["الفريق"]) == [Classification("a", {"a": 0.5, "b": 0.5}, [])]


def test_a_text_has_one_answer_alone_in_a_batch_and_however_it_is_typed(model):
    texts = ["", *UNSEEN.values(), "😀", " ".join(text for text, _ in PAIRS)]
    assert model.classify(texts) == [model.classify([text])[0] for text in texts]
    plain, decorated = model.classify(["سجل اللاعب هدفا", "  سَجَّلَ  اللاعـــب\u00a0هدفاً\n"])
    assert plain.scores == decorated.scores


def test_the_deciding_words_are_those_of_the_class_each_given_once(model):
    (found,) = model.classify(["😀 قال أمس: «المباراة» هي المباراة التي ينتظرها الطبيب"])
    assert (found.label, found.terms[0].text, found.terms[0].start) == ("رياضة", "المباراة", 12)
    words = [term.text for term in found.terms]
    assert words.count("المباراة") == 1
    assert not {"الطبيب", "هي", "التي"} & set(words)


def test_words_that_no_example_has_are_known_by_their_subject(model):
    assert [found.label for found in model.classify(["مونديال", "ضرائب", "كوليرا"])] == ["رياضة", "اقتصاد", "صحة"]


def test_a_later_analyser_does_not_change_what_training_words_mean(model, monkeypatch):
    before, analyze = model.classify([PAIRS[0][0]]), features.analyze_word
    monkeypatch.setattr(features, "analyze_word", lambda word: analyze(word)._replace(lemma="آخر", stop=True))
    assert model.classify([PAIRS[0][0]]) == before


@pytest.mark.parametrize("pairs", [[("كرة", "a"), ("نفط", "b")], [("كرة", "a")] * 9 + [("نفط", "b"), ("!", "c")]])
def test_one_example_of_a_class_is_enough(starter, tmp_path, pairs):
    assert train_classes(pairs, tmp_path / "model", starter.kb).accuracy is None
    assert [found.label for found in ClassModel(tmp_path / "model").classify(["الكرة", "النفط"])] == ["a", "b"]


def test_a_failed_training_leaves_the_model_and_strangers_folders_alone(starter, folder, tmp_path):
    with pytest.raises(FahrasError, match="no words"):
        train_classes([("!", "a"), ("؟", "b")], folder, starter.kb)
    with pytest.raises(TypeError, match="no option 'neighbours'"):
        train_classes(PAIRS, folder, starter.kb, neighbours=3)
    assert ClassModel(folder).labels == sorted(UNSEEN)
    (tmp_path / "notes.txt").touch()
    with pytest.raises(FahrasError, match="not a Fahras class model"):
        train_classes(PAIRS, tmp_path, starter.kb)


@pytest.mark.parametrize("estimator", [Classifier(), Classifier("okapi-rbf", options={"neighbours": 1})])
def test_the_estimator_clones_fits_and_pickles(estimator):
    numbers = {label: 10 * number for number, label in enumerate(UNSEEN)}
    texts, labels = np.array([text for text, _ in PAIRS]), [numbers[label] for _, label in PAIRS]
    fitted = pickle.loads(pickle.dumps(clone(estimator).fit(texts, labels)))
    assert fitted.predict(UNSEEN.values()).tolist() == [0, 10, 20]
    assert fitted.predict_proba(["", "هدف"]).sum(axis=1) == pytest.approx([1, 1])
    assert cross_val_score(estimator, texts, labels, cv=2).mean() > 0.6
    with pytest.raises(ValueError, match="not one string"):
        fitted.predict("هدف")
    with pytest.raises(ValueError, match="two classes"):
        clone(estimator).fit(texts, [1] * len(texts))
