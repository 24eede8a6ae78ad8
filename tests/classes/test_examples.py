import json

import numpy as np
import pytest

from fahras import FahrasError
from fahras.classes.examples import deal, read_examples
from tests.classes.news import NEWS, PAIRS, as_csv


def pairs_of(examples):
    return sorted(zip(examples.texts, (examples.classes[label] for label in examples.labels), strict=True))


def as_jsonl(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_tables_folders_and_pairs_give_the_same_examples(tmp_path):
    for label, texts in NEWS.items():
        (tmp_path / "folders" / label).mkdir(parents=True)
        for number, text in enumerate(texts):
            (tmp_path / "folders" / label / f"{number}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "folders" / "README").write_text("about")
    saved = tmp_path / "excel.csv"
    saved.write_text("\r\n".join(["الفئة;النص", *(f"{label};{text}" for text, label in PAIRS)]), encoding="cp1256")
    jsonl = as_jsonl(tmp_path / "a.jsonl", [{"text": text, "label": [label]} for text, label in PAIRS])
    for source in (PAIRS, saved, str(jsonl), tmp_path / "folders"):
        assert pairs_of(read_examples(source)) == sorted(PAIRS)
    assert read_examples(tmp_path / "folders").unlabelled == 1
    assert pairs_of(read_examples(as_csv(tmp_path / "b.csv", header="x,y"), "x", "y")) == sorted(PAIRS)


def test_labels_that_differ_by_spaces_or_spelling_are_one_class():
    labels = [
        "أخبار محلية",
        " أخبار  محلية\u00a0",
        "\u200fأخبار محلية",
        "اخبار محليه",
        "Sport",
        "Sport",
        "sport",
        "C++",
        "C#",
    ]
    examples = read_examples(("نص", label) for label in labels)
    assert examples.sizes == {"C#": 1, "C++": 1, "Sport": 3, "أخبار محلية": 4}
    assert examples.merged == {"اخبار محليه": "أخبار محلية", "sport": "Sport"}


def test_examples_without_a_text_or_a_label_are_counted(tmp_path):
    rows = [{"text": "أ"}, {"text": "ب", "label": 0}, {"text": " ", "label": 1}, {"text": "ج", "label": None}]
    rows += [{"text": "د", "label": 1.0}, {"text": "ه", "type": "draft"}]
    examples = read_examples(as_jsonl(tmp_path / "a.jsonl", rows))
    assert (examples.sizes, examples.unlabelled, examples.empty) == ({"0": 1, "1": 1}, 3, 1)
    from_pandas = read_examples([("أ", float("nan")), (float("nan"), "x"), ("ب", "x")])
    assert (from_pandas.sizes, from_pandas.unlabelled, from_pandas.empty) == ({"x": 1}, 1, 1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"text": "أ", "label": "x"}, {"text": "ب", "label": "x "}], "every text has the label 'x'"),
        ([{"text": "أ", "label": ""}], "no example has both a text and a label"),
        ([{"text": "أ", "desk": "x"}], "no column of labels beside the text, only 'desk'"),
        ([{"text": "أ", "label": ["x", "y"]}], "line 1: this text has 2 labels"),
        ([{"text": "أ", "section": "x", "topic": "y"}], "any of the columns 'section', 'topic'"),
        ([{"text": "أ", "label": number} for number in range(30)], "30 texts have 30 different labels"),
    ],
)
def test_a_file_that_cannot_be_learnt_from_says_why(tmp_path, rows, message):
    with pytest.raises(FahrasError, match=f"a.jsonl.*{message}"):
        read_examples(as_jsonl(tmp_path / "a.jsonl", rows)).check_learnable()


def test_plain_texts_have_no_labels(tmp_path):
    (tmp_path / "a.txt").write_text("نص", encoding="utf-8")
    with pytest.raises(FahrasError, match="text without labels"):
        read_examples(tmp_path / "a.txt")
    with pytest.raises(FahrasError, match="no folders in it"):
        read_examples(tmp_path)


def test_subsets_and_samples():
    examples = read_examples(PAIRS).only(["صحه", "رياضة"])
    assert pairs_of(examples) == sorted(pair for pair in PAIRS if pair[1] != "اقتصاد")
    assert examples.sample(2, seed=1).sizes == {"رياضة": 2, "صحة": 2}
    assert examples.sample(2, seed=1).texts == examples.sample(2, seed=1).texts != examples.sample(2, seed=2).texts
    with pytest.raises(FahrasError, match="no class 'فن'"):
        examples.only(["فن"])


def test_folds_spread_each_class_and_keep_copies_together():
    examples = read_examples(PAIRS * 2)
    folds = deal(examples.texts, examples.labels, 3)
    assert (folds[: len(PAIRS)] == folds[len(PAIRS) :]).all()
    assert np.bincount(3 * examples.labels + folds).tolist() == [4] * 9


def test_a_whole_number_is_one_label_with_or_without_its_point():
    examples = read_examples([("نص", label) for label in ("1", "1", "1.0", "1.5", "10", "-1.00", "-1.00", "-1")])
    assert examples.sizes == {"-1.00": 3, "1": 3, "1.5": 1, "10": 1}
