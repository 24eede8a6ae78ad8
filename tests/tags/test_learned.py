import json
import random
import shutil
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras import Fahras
from fahras.errors import FahrasError
from fahras.formats.tagged import GoldTag
from fahras.knowledge.entries import ConceptEntry
from fahras.tags.learned import words
from fahras.tags.learned.archive import Archive, salience
from fahras.tags.learned.candidates import candidates
from fahras.tags.learned.comparison import Comparison, HeldOut
from fahras.tags.learned.labels import LabelList
from fahras.tags.learned.model import FLOOR, NEW_LABEL_URI, TagModel
from fahras.tags.learned.names import LabelNames
from fahras.tags.learned.train import train_tags

# A synthetic newsroom. No text holds its desk's name.
DESKS = {
    "ملاعب": "مباراة هدف مدرب لاعب بطولة حارس هجوم دوري فريق جمهور",
    "مال وأعمال": "أسهم بورصة فائدة تضخم أرباح مصرف أسعار ميزانية ضرائب استثمار",
    "عافية": "طبيب لقاح مرض علاج دواء مستشفى جراحة فيروس مريض عدوى",
}
COUNTRIES = ["مصر", "تونس", "العراق", "فرنسا", "اليابان"]
FILLER = "قال اليوم كبير جديد مساء أمس تقرير مصدر أكد الأسبوع صباح جميل"
TINY = [
    ("سجل المهاجم هدفين وفاز الفريق في المباراة النهائية", ["ملاعب"]),
    ("ارتفعت أسعار الأسهم في البورصة بعد خفض الفائدة", ["مال وأعمال"]),
    ("زار الوفد مصر والتقى عبد الله السالمي", ["مصر", "عبد الله السالمي"]),
]


def stories(count):
    draw = random.Random(0)
    for _ in range(count):
        desk, country = draw.choice(list(DESKS)), draw.choice(COUNTRIES)
        text = " ".join([*draw.sample(DESKS[desk].split(), 4), "في", country, *draw.sample(FILLER.split(), 3)])
        yield text, [desk, country] + ["مكتب باريس"] * (country == "فرنسا")


@pytest.fixture(scope="module")
def train(starter, tmp_path_factory):
    def train_model(archive, engine=starter, **options):
        folder = tmp_path_factory.mktemp("model")
        return folder, train_tags(archive, folder, engine.read, engine.kb, **options)

    return train_model


@pytest.fixture(scope="module")
def model(train):
    folder, training = train([*stories(150), ("افتتح مهرجان الفخار أبوابه", ["مهرجان الفخار"])])
    assert training.fitted
    assert not training.new_labels
    return folder


def labels(engine, text, model, top=10):
    return [tag.label for tag in engine.tag(text, top, model=model)]


def test_learns_unnamed_labels_and_habits(starter, model):
    tags = {tag.label: tag for tag in starter.tag("المدرب واللاعبون والجمهور في مباراة بفرنسا", model=model)}
    assert {label for label, tag in tags.items() if tag.score > 0.5} == {"ملاعب", "فرنسا", "مكتب باريس"}
    assert [(found.kind, found.text) for found in tags["فرنسا"].evidence] == [("mention", "فرنسا")]
    assert {found.kind for found in tags["ملاعب"].evidence} == {"term"}


@pytest.mark.parametrize(
    ("text", "label", "evidence"),
    [
        ("ارتفعت أرباح المصرف التونسي", "تونس", "التونسي"),
        ("لقاح جديد في جمهورية مصر العربية", "مصر", "جمهورية مصر العربية"),
        ("زوار كثيرون ولمهرجان الفخّار", "مهرجان الفخار", "مهرجان الفخّار"),
    ],
)
def test_matches_through_adjectives_aliases_and_clitics(starter, model, text, label, evidence):
    found = {tag.label: tag.evidence[0].text for tag in starter.tag(text, model=model)}
    assert found[label] == evidence


@pytest.mark.parametrize("text", ["", "😀", "هذا هو الذي كان", "صباح جميل", "ضع البصل في المقلاة"])
def test_a_text_about_nothing_gets_nothing(starter, model, text):
    assert labels(starter, text, model) == []


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(["وبمِصر", "للعراق", "😀", "\n", "لقاح", "الـدواء", "#تونس", "في", "ﷺ", "A"])))
def test_evidence_is_a_slice_and_scores_descend(starter, model, pieces):
    text = " ".join(pieces)
    tags = starter.tag(text, model=model)
    assert [tag.score for tag in tags] == sorted((tag.score for tag in tags), reverse=True)
    assert all(FLOOR <= tag.score <= 1 for tag in tags)
    assert all(text[found.start : found.end] == found.text for tag in tags for found in tag.evidence)


@pytest.mark.parametrize("size", [1, 3])
def test_a_tiny_archive_uses_the_shipped_weights(starter, train, size):
    folder, training = train(TINY[:size])
    assert not training.fitted
    assert labels(starter, "فاز الفريق بهدف المهاجم في المباراة", folder) == ["ملاعب"]
    assert labels(starter, "تحدث عبدالله السالمي", folder, 1) == ["عبد الله السالمي"][: size - 1]


def test_holding_a_document_out_equals_leaving_it_out(starter, train):
    pairs = list(stories(25))
    text = pairs[0][0] + " مهرجان الفخار"

    def features(archive, held):
        folder = train(archive)[0]
        tables, names, read = Archive(folder), LabelNames(folder, starter.kb), starter.read(text)
        held_out = HeldOut(0, *salience(names.mentions(*read))) if held else None
        found, columns = candidates(Comparison(tables, names, *read, held_out))
        order = np.argsort([tables.labels[label] for label in found.tolist()])
        return {name: values[order] for name, values in columns.items()}

    held, absent = features([(text, [*pairs[0][1], "مهرجان الفخار"]), *pairs[1:]], True), features(pairs[1:], False)
    for name in ("uses", "times_named", "log_taken", "log_taken_early", "habit", "usual_habit", "spelled"):
        assert held[name] == pytest.approx(absent[name], abs=1e-5), name
    assert held["vote"] == pytest.approx(absent["vote"], abs=0.03)


def test_tags_that_differ_in_spelling_are_one_label(starter):
    uses = {"إسرائيل": 3, "اسرائيل": 1, "\u200fإسرائيل": 1, "عبدالله": 1, "#عبد_الله": 1, "عُمان": 1, "عَمّان": 1}
    tags = Counter({GoldTag(label): count for label, count in uses.items()})
    tags.update([GoldTag("عين", "urn:a"), GoldTag("عين", "urn:b"), GoldTag("", "urn:b"), GoldTag("أميركا")])
    merged = LabelList(tags, [ConceptEntry("الولايات المتحدة", aliases=["اميركا"])], starter.kb)
    expected = ["إسرائيل", "عبدالله", "عُمان", "عَمّان", "عين", "عين", "الولايات المتحدة"]
    assert sorted(label.label for label in merged.labels) == sorted(expected)


@pytest.mark.parametrize("source", ["--vocabulary", "--kb"])
def test_uris_get_labels_and_unused_labels_are_suggested(run, tmp_path, source):
    uris = {
        label: f"http://example.org/{n}" for n, label in enumerate([*DESKS, *COUNTRIES, "مكتب باريس", "تربية النحل"])
    }
    vocabulary, archive, folder = tmp_path / "subjects.tsv", tmp_path / "archive.tsv", tmp_path / "model"
    vocabulary.write_text("".join(f"<{uri}>\t{label}\n" for label, uri in uris.items()), encoding="utf-8")
    lines = (text + "\t" + " ".join(f"<{uris[tag]}>" for tag in tags) for text, tags in stories(40))
    archive.write_text("\n".join(lines), encoding="utf-8")
    if source == "--kb":
        run("kb", "build", vocabulary, "--out", tmp_path / "kb")
        vocabulary = tmp_path / "kb"
    trained = run("train", "tags", archive, "--out", folder, source, vocabulary, "--workers", 1 + (source == "--kb"))
    assert trained.returncode == 0, trained.stderr
    # The model is used with the starter, whichever base it was trained with.
    found = {tag.label: tag.uri for tag in Fahras("starter").tag("طبيب يصف دواء وعلاجا بتربية النحل", model=folder)}
    assert found.items() >= {(label, uris[label]) for label in ("عافية", "تربية النحل")}


def test_uris_without_labels_still_learn(starter, train):
    folder, training = train([(text, [f"urn:x:{number}"]) for number, (text, _) in enumerate(TINY)])
    assert training.unnamed_uris == ("urn:x:0", "urn:x:1", "urn:x:2")
    assert labels(starter, "أسعار الأسهم في البورصة", folder, 1) == ["urn:x:1"]


def test_coins_labels_only_if_the_archive_does(starter, train):
    draw = random.Random(1)
    villages = ["قرية " + "".join(draw.sample("جدرزشطعغخص", 5)) for _ in range(130)]
    archive = [(f"{name}: {text}", [*tags, name]) for name, (text, tags) in zip(villages, stories(130), strict=True)]
    text = "قرية طرخزد: لقاح دواء علاج في مصر"
    coined = [tag for tag in starter.tag(text, model=train(archive)[0]) if tag.uri.startswith(NEW_LABEL_URI)]
    assert coined[0].label == coined[0].evidence[0].text == "قرية طرخزد"
    assert "قرية طرخزد" not in labels(starter, text, train(archive, new_labels=False)[0])


def test_outlives_a_change_of_analyser(starter, model, monkeypatch):
    text = "طبيب لقاح مرض علاج"
    before = list(TagModel(model, starter.kb).tags(*starter.read(text)))
    monkeypatch.setattr(words, "term_of", lambda word: word.spelling[::-1])
    assert list(TagModel(model, starter.kb).tags(*starter.read(text))) == before != []


@pytest.mark.parametrize(
    ("archive", "message"),
    [([], "no documents"), ([("نص", [" "])], "no document has a tag"), ([(" ", ["مصر"])], "empty text")],
)
def test_nothing_to_learn_leaves_the_old_model(starter, model, archive, message):
    with pytest.raises(FahrasError, match=message):
        train_tags(archive, model, starter.read, starter.kb)
    assert TagModel(model, starter.kb).facts["documents"] > 100


def test_the_command_says_what_it_left_out(run, tmp_path):
    rows = [*TINY, TINY[0], ("بلا وسوم", []), ("نص آخر", [" مِصر "])]
    archive = tmp_path / "archive.jsonl"
    archive.write_text("\n".join(json.dumps({"text": text, "tags": tags}) for text, tags in rows))
    notes = run("train", "tags", archive, "--out", tmp_path / "model").stderr
    assert all(note in notes for note in ("no tags: 1", "first copy: 1", "same label: 1", "documents: 4, labels: 4"))


def test_a_damaged_model_is_refused(starter, model, tmp_path):
    shutil.copytree(model, tmp_path / "copy")
    (tmp_path / "copy" / "postings.npy").write_bytes(b"")
    with pytest.raises(FahrasError, match="damaged"):
        starter.tag("مصر", model=tmp_path / "copy")


def test_tagging_imports_nothing_slow(model):
    script = f"import sys, fahras; fahras.Fahras().tag('مصر', model={str(model)!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"sklearn", "scipy"} & set(modules)


def test_an_alias_counts_as_its_label_and_strays_are_named(starter, train, tmp_path):
    (tmp_path / "subjects.csv").write_text("label,aliases\nتربية النحل,المناحل\nملاعب,\nمصر,", encoding="utf-8")
    folder, training = train(TINY, vocabulary=tmp_path / "subjects.csv")
    assert set(training.unlisted) == {"مال وأعمال", "عبد الله السالمي"}
    by_label, by_alias = (starter.tag(f"دراسة عن {name}", model=folder)[0] for name in ("تربية النحل", "المناحل"))
    assert by_alias.label == "تربية النحل"
    assert by_alias.score > by_label.score / 2
