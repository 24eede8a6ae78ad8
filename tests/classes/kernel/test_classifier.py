import json
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csr_array

from fahras import FahrasError
from fahras.classes.kernel import forms
from fahras.classes.kernel.model import KernelClassifier
from fahras.classes.kernel.neighbours import Examples
from fahras.classes.kernel.options import METHODS, KernelOptions
from fahras.classes.kernel.passages import Passages

SPORT = [
    "سجل اللاعب هدفا في المباراة وفاز الفريق",
    "خسر الفريق المباراة وغضب المدرب من اللاعب",
    "قال المدرب إن الفريق جاهز لبطولة كرة القدم",
    "تألق اللاعب في البطولة وسجل هدفا رائعا",
]
MONEY = [
    "ارتفعت أسهم البنك في البورصة وزادت الأرباح",
    "تراجعت أرباح الشركة فهبطت الأسهم",
    "أعلن البنك قروضا جديدة للشركات",
    "أغلقت البورصة على مكاسب بفضل أسهم الشركات",
]
TEXTS, LABELS = SPORT + MONEY, np.repeat([0, 1], 4)
UNSEEN = ["اللاعبون والمدربون في الملعب قبل المباريات", "البنوك تشتري أسهما في البورصات"]


@pytest.fixture(scope="module")
def fit(starter):
    def fitted(method="okapi-rbf", texts=TEXTS, labels=LABELS, **options):
        return KernelClassifier.fit(texts, labels, 2, method, starter.kb, KernelOptions(**options))

    return fitted


def vectors(model, texts):
    passages = Passages.read(texts, model.words.forms).filtered(model.dictionaries)
    return model.space.vectors(passages, model.dictionaries).toarray()


def entries(dictionary):
    return {entry for link in dictionary.contents()[1] for entry in link[:2]}


@pytest.mark.parametrize("components", [None, 3])
@pytest.mark.parametrize("method", METHODS)
def test_each_method_classifies_explains_and_is_stored(fit, tmp_path, method, components):
    model = fit(method, components=components)
    scores, pulls = model.decide([*UNSEEN, "في من", ""])
    assert scores.argmax(axis=1)[:2].tolist() == [0, 1]
    assert scores.sum(axis=1) == approx(1)
    assert scores[2:] == approx(0.5)
    assert pulls[2:] == [None, None]
    start, end, _ = pulls[1][0]
    assert UNSEEN[1][start:end] in ("البنوك", "أسهما", "البورصات")

    facts = json.loads(json.dumps(model.save(tmp_path)))
    loaded = KernelClassifier.load(tmp_path, facts)
    assert loaded.scores(UNSEEN) == approx(scores[:2], abs=1e-6)
    assert np.array(loaded.decide(UNSEEN)[1][1]) == approx(np.array(pulls[1]), abs=1e-6)


def test_the_three_weightings_by_hand(fit):
    texts, labels = ["كاتب مكتوب سفينة", "سفينة"], np.array([0, 1])
    # The first text is 1.5 times the mean length, and a term of one text in two has an idf of ln 2.
    roots = fit("okapi", texts, labels)
    assert vectors(roots, texts)[0, roots.space.terms["كتب"]] == approx(2 * np.log(2) / (0.25 + 0.75 * 1.5 + 2))
    counts = fit("ngram", texts, labels)
    assert [*counts.space.terms] == ["كات", "اتب", "مكت", "كتو", "توب", "سفي", "فين", "ينه"]
    assert vectors(counts, ["والكاتب كاتب في مكتب"]).tolist() == [[2, 2, 1, 0, 0, 0, 0, 0]]
    assert vectors(fit("ngram-okapi", texts, labels), texts)[0, 0] == approx(np.log(2) / (0.25 + 0.75 * 1.5 + 1))


def test_trigrams_are_chained_and_those_of_related_words_paired(fit, tmp_path):
    texts, labels = ["سفينة. قلعة", "مطرقة"], np.array([0, 1])
    # سفي - فين - ينه and قلع - لعه: the median edge joins degrees 1 and 2.
    assert vectors(fit("ngram-rbf", texts, labels), texts)[0, :5] == approx([1.5, 2, 1.5, 5 / 3, 5 / 3])
    (tmp_path / "own.csv").write_text("term,related\nسفينة,قلعة\n", "utf-8")
    related = fit("ngram-rbf", texts, labels, dictionaries=[tmp_path / "own.csv"])
    # Now also سفي - قلع, فين - لعه and ينه - قلع: degrees 2, 3, 2, 3, 2, and every edge is the median.
    assert vectors(related, texts)[0, :5] == approx([2, 2.5, 2, 2.5, 2])


def test_weighted_dice_is_the_papers_on_sets():
    examples = Examples(csr_array(np.array([[1, 1, 1, 0], [0, 0, 2, 3]], np.float32)))
    (places,), (dice,) = examples.nearest(csr_array(np.array([[0, 1, 1, 0]], np.float32)), 2)
    assert dice[places.argsort()] == approx([2 * 2 / (2 + 3), 2 * 2 / (2 + 13)])


def test_the_document_frequency_cut(fit):
    assert "قرض" in fit("okapi").space.terms
    assert {"قرض", "فرق"} & fit("okapi", min_documents=2).space.terms.keys() == {"فرق"}
    with pytest.raises(FahrasError, match="No term is in 9"):
        fit("okapi", min_documents=9)


def test_each_class_grows_its_own_dictionary(fit):
    *_, sport, money = fit().dictionaries
    assert {"لاعب", "فريق", "مباراه"} <= entries(sport)
    assert {"سهم", "بورصه"} <= entries(money)
    assert not entries(sport) & entries(money)
    assert vectors(fit(), ["اللاعب. الفريق"]).sum() > vectors(fit(grow=False), ["اللاعب. الفريق"]).sum()


def test_a_texts_label_never_chooses_its_dictionary(fit):
    mixed = "اللاعب. الفريق. الأسهم. البورصة."
    model = fit(texts=[*TEXTS, mixed, mixed], labels=np.array([*LABELS, 0, 1]))
    as_sport, as_money = model.examples.vectors.toarray()[-2:]
    (unlabelled,) = vectors(model, [mixed])
    assert as_sport.tolist() == as_money.tolist() == unlabelled.tolist()
    # No two of its words share a sentence, so each gain comes from a dictionary, and both classes' are at work.
    plain = fit("okapi", [*TEXTS, mixed, mixed], np.array([*LABELS, 0, 1]))
    for root in ("لعب", "سهم"):
        assert unlabelled[model.space.terms[root]] > 1.2 * vectors(plain, [mixed])[0, plain.space.terms[root]]


def test_only_confidently_classified_texts_feed_a_dictionary(fit):
    sure, torn = "اللاعب والفريق والحارس في المباراة", "اللاعب والفريق والبورصة والأسهم والزرافة"
    model = fit(unlabelled=[sure, sure, torn, torn], neighbours=8, confidence=0.9)
    *_, sport, money = model.dictionaries
    assert "حارس" in entries(sport)
    assert "زرافه" not in entries(sport) | entries(money)
    assert model.examples.vectors.shape[0] == len(TEXTS)


def test_the_deciding_words_add_up_to_the_lead(fit):
    model, text = fit(neighbours=8), "اللاعب والفريق والمدرب"
    ((sport, money), _), (pro, mixed) = model.decide([text, f"{text} في البورصة"])
    assert {text[start:end] for start, end, _ in mixed} == set(text.split())
    assert sum(pull[2] for pull in pro) == approx(sport - money, abs=1e-5)


def test_a_text_scores_the_same_in_any_batch(fit, monkeypatch):
    model, texts = fit("ngram-okapi-rbf", neighbours=8), ["", *UNSEEN, "في", *TEXTS, ""]
    alone = np.concatenate([model.scores([text]) for text in texts])
    assert model.scores(texts) == approx(alone, abs=1e-6)
    monkeypatch.setattr(Passages.batches, "__defaults__", (7,))
    assert model.scores(texts) == approx(alone, abs=1e-6)
    assert model.scores([]).shape == (0, 2)


def test_a_stored_model_outlives_the_analyser(fit, tmp_path, monkeypatch):
    model = fit(neighbours=8)
    before, facts = model.scores(TEXTS), model.save(tmp_path)
    monkeypatch.setattr(forms, "form_of", lambda typed: forms.Form("آخر", "آخر", "آخر"))
    assert KernelClassifier.load(tmp_path, facts).scores(TEXTS) == approx(before)


def test_workers_read_words_as_one_process_does(monkeypatch):
    monkeypatch.setattr(forms, "_WORDS_IN_A_TASK", 5)
    words = " ".join(TEXTS).split()
    assert forms.analysed(words, 2) == [forms.form_of(word) for word in words]


def test_what_cannot_be_learnt_is_explained(fit, tmp_path):
    with pytest.raises(FahrasError, match="only stop words"):
        fit(texts=["في", "من 12"], labels=np.array([0, 1]))
    with pytest.raises(FahrasError, match="too few or too alike"):
        fit(texts=["سفينة قلعة"] * 2, labels=np.array([0, 1]), components=5)
    with pytest.raises(FahrasError, match="Choose okapi-rbf"):
        fit("okapi", dictionaries=[tmp_path])
    with pytest.raises(ValueError, match="whole number"):
        KernelOptions(neighbours=2.5)
    with pytest.raises(ValueError, match="percentile"):
        KernelOptions(percentile=float("nan"))


def test_the_methods_and_options_import_nothing_slow():
    code = "import sys; from fahras.classes.methods import METHODS; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
