import json

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from fahras import FahrasError
from fahras.classes.examples import read_examples
from fahras.evaluate.classes import calibration_error, evaluate_classes
from fahras.sklearn import Classifier
from tests.classes.news import PAIRS, UNSEEN, as_csv


@pytest.fixture(scope="module")
def trained(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    examples = as_csv(folder / "news.csv", [*PAIRS, ("نص", ""), ("", "صحة"), ("ألم في المعدة", " صحه")])
    return examples, folder / "model", run("train", "classes", examples, "--out", folder / "model")


def test_training_says_what_it_left_out_and_merged(trained):
    done = trained[2]
    assert done.returncode == 0
    for note in ("no label: 1.", "no text: 1.", "'صحه' was taken for 'صحة'", "documents: 19, classes: 3"):
        assert note in done.stderr


def test_classify_answers_each_line_in_order(run, trained):
    lines = "\n".join([*UNSEEN.values(), "؟", "الطبيب والمدرب والبنك"])
    done = run("classify", "--model", trained[1], "--lines", "-f", "jsonl", "--top", 2, "--threshold", 0.8, stdin=lines)
    answers = list(map(json.loads, done.stdout.splitlines()))
    assert [answer["label"] for answer in answers] == [*UNSEEN, None, None]
    assert [len(answer["scores"]) for answer in answers] == [2, 2, 2, 0, 2]


def test_classify_imports_neither_scipy_nor_scikit_learn(run, trained):
    done = run("classify", "--model", trained[1], UNSEEN["صحة"], PYTHONPROFILEIMPORTTIME="1")
    assert "صحة" in done.stdout
    assert "numpy" in done.stderr
    assert "scipy" not in done.stderr
    assert "sklearn" not in done.stderr


def test_an_option_of_another_method_is_wrong_usage(run, trained):
    done = run("train", "classes", trained[0], "--out", trained[1], "--pca", 5)
    assert (done.returncode, "--pca does not apply to --method default" in done.stderr) == (2, True)


def test_eval_compares_methods_and_draws_their_confusions(run, trained, tmp_path):
    options = ["--method", "default", "--method", "ngram", "--neighbours", 1, "--classes", "صحة,رياضة", "--folds", 2]
    done = run("eval", "classes", trained[0], *options, "--repeats", 2, "-f", "json", "--plot", tmp_path / "a.png")
    report = json.loads(done.stdout)
    assert [(row["method"], row["figures"]["texts"]) for row in report["overall"]] == [("default", 26), ("ngram", 26)]
    assert [row["domain"] for row in report["classes"]] == ["رياضة", "رياضة", "صحة", "صحة"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_eval_tests_a_stored_model(run, trained, tmp_path):
    test = as_csv(tmp_path / "test.csv", [*((text, label) for label, text in UNSEEN.items()), ("قصيدة", "أدب")])
    report = json.loads(run("eval", "classes", test, "--model", trained[1], "-f", "json").stdout)
    assert report["overall"][0]["figures"]["accuracy"] == 0.75


def test_the_figures_agree_with_scikit_learn(starter):
    texts, labels = zip(*PAIRS, strict=True)
    gold = [*labels[:4], *labels[8:], *labels[4:8]]
    report = evaluate_classes(read_examples(PAIRS), starter.kb, test=read_examples(zip(texts, gold, strict=True)))
    chosen = Classifier().fit(texts, labels).predict(texts)
    rows = report.sections[1].results
    assert [row.curves["confusion"] for row in rows] == confusion_matrix(gold, chosen).tolist()
    figures = [[row.figures[name] for row in rows] for name in ("precision", "recall", "f1", "texts")]
    assert np.array(figures) == pytest.approx(np.array(precision_recall_fscore_support(gold, chosen)))
    assert report.result().figures["f1"] == pytest.approx(np.mean(figures[2]))
    with pytest.raises(FahrasError, match="not those that were learnt"):
        evaluate_classes(read_examples(PAIRS), starter.kb, test=read_examples([("نص", "x")]))


def test_calibration_error_by_a_worked_example():
    confidence, right = np.array([0.95, 0.95, 0.55, 0.55]), np.array([True, False, True, True])
    assert calibration_error(confidence, right) == pytest.approx((0.9 + 0.9) / 4)


def test_nan_is_not_in_range(run, trained, tmp_path):
    done = run("train", "classes", trained[0], "--out", tmp_path / "a", "--method", "okapi-rbf", "--percentile", "nan")
    assert (done.returncode, "nan is not a number" in done.stderr) == (2, True)
