import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.svm import LinearSVC

from fahras.arabic import tokens
from fahras.arabic.normalize import spelling
from fahras.classes import methods
from fahras.classes.linear import features, fitting
from fahras.classes.linear.calibration import calibrate, softmax
from fahras.classes.linear.solver import solve
from fahras.classes.linear.words import LONGEST_WORD, Pieces
from fahras.evaluate.classes import calibration_error

PARTS = ["مصر", "زارَ", " ", "  ", "\n", "،", "«", "😀", "@a", "http://a.b/c", "١٢", "3.5", "x", "\u200f", "ﷺ", "ـ", "."]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=8).map("".join), min_size=1, max_size=4))
def test_pieces_have_the_tokenisers_words_and_offsets(texts):
    pieces = Pieces(texts)
    words = pieces.texts().words
    expected = [[spelling(word)[:LONGEST_WORD] for word in tokens.words(text)] for text in texts]
    assert [[words.strings[word] for word in words.rows[row]] for row in range(len(texts))] == expected
    assert pieces.spans(np.arange(len(words.rows.values))) == [span for text in texts for span in tokens.spans(text)]


def test_words_share_the_codes_of_their_common_letters_only():
    owners, codes = features.grams(["كتاب", "كتب", "الكتاب"])
    first, second, third = (set(codes[owners == word].tolist()) for word in range(3))
    assert (len(first), len(first & second), len(first & third)) == (4 + 3 + 2, 1, 3 + 2 + 1)
    assert len(set(features.coded(["اب", "با", "", "ا", "اب"]).tolist())) == 4


def test_the_solver_agrees_with_liblinear():
    generator = np.random.default_rng(0)
    points = generator.normal(size=(80, 10))
    signs = np.sign(points[:, :2] + generator.normal(size=(80, 2)))
    used = np.arange(80) < 60
    _, margins = solve(lambda columns: points @ (points.T @ columns), signs, used[:, None] * 0.6, 60)
    for column in range(2):
        peer = LinearSVC(C=0.3, fit_intercept=False, tol=1e-9).fit(points[used], signs[used, column])
        assert margins[:, column] == pytest.approx(peer.decision_function(points), abs=1e-4)


def test_calibration_finds_the_weights_that_drew_the_labels():
    generator = np.random.default_rng(0)
    views = generator.normal(size=(5000, 4, 2))
    labels = generator.multinomial(1, softmax(views @ [2.0, 0.5])).argmax(axis=1)
    assert calibrate(views, labels, np.array([9.0, 9.0]), np.full(2, 0.01)) == pytest.approx([2, 0.5], abs=0.1)
    assert calibrate(views[:0], labels[:0], np.array([9.0, 1.0]), np.ones(2)).tolist() == [9, 1]


def synthetic(sizes, seed, clarity=0.15):
    """Each word is, by the chance `clarity`, one of its class's, and otherwise of any class's."""
    generator = random.Random(0)
    words = [["".join(generator.choices("bcdfghjklmnpqrst", k=6)) for _ in range(15)] for _ in sizes]
    generator.seed(seed)
    labels = np.arange(len(sizes)).repeat(sizes)

    def word(label):
        return generator.choice(words[label] if generator.random() < clarity else generator.choice(words))

    return [" ".join(word(label) for _ in range(12)) for label in labels], labels


def fitted(starter, texts, labels, **options):
    return methods.fit(texts, labels, labels.max() + 1, "default", starter.kb, methods.LinearOptions(**options))


def test_scores_are_calibrated_when_classes_overlap(starter):
    classifier = fitted(starter, *synthetic([900, 450, 150], seed=1))
    texts, labels = synthetic([1800, 900, 300], seed=2)
    scores = classifier.scores(texts)
    right = scores.argmax(axis=1) == labels
    assert 0.65 < right.mean() == pytest.approx(classifier.accuracy, abs=0.04)
    assert calibration_error(scores.max(axis=1), right) < 0.04


def test_balanced_finds_more_of_a_rare_class(starter):
    training, (texts, _) = synthetic([600, 30], seed=1, clarity=0.3), synthetic([0, 200], seed=2, clarity=0.3)
    plain, balanced = (
        fitted(starter, *training, balanced=on).scores(texts).argmax(axis=1).mean() for on in (False, True)
    )
    assert balanced > max(0.6, plain + 0.2)


def test_many_classes_give_one_model_with_any_number_of_workers(starter, monkeypatch):
    texts, labels = synthetic([8] * 20, seed=1, clarity=0.8)
    alone = fitted(starter, texts, labels)
    monkeypatch.setattr(fitting, "WORTH_WORKERS", 0)
    monkeypatch.setattr(fitting, "BATCH_CHARACTERS", 3000)
    texts_again, labels_again = synthetic([5] * 20, seed=2, clarity=0.8)
    scores = fitted(starter, texts, labels, workers=2).scores(texts_again)
    assert scores == pytest.approx(alone.scores(texts_again), abs=1e-4)
    assert (scores.argmax(axis=1) == labels_again).all()
