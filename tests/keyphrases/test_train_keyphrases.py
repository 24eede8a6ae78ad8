import json
import random
import shutil
from pathlib import Path

import pytest

from fahras import FahrasError
from fahras.keyphrases import training
from fahras.keyphrases.training import train_keyphrases

FORMAT_1 = Path(__file__).parent / "format-1-model"
NOUNS = ["الزيتون", "الرمان", "القمح", "الحديد", "النحاس", "القطن", "الحرير", "الخشب", "الزجاج", "الورق", "العسل"]
UNSEEN = "الجبل، البحر، السهل، الوادي، النهر، الغابة، الرمل، الباب"


def last_is_key(count):
    """Synthetic documents whose keyphrase comes last, which the shipped models do not expect."""
    dice = random.Random(0)
    return [("، ".join(nouns), nouns[-1:]) for nouns in (dice.sample(NOUNS, 8) for _ in range(count))]


@pytest.mark.parametrize("method", ["default", "bayes"])
def test_a_model_learns_its_documents_habit(starter, tmp_path, method):
    result = train_keyphrases([*last_is_key(150), ("", ["شيء"]), ("نص", [])], tmp_path / "model", starter.kb, method)
    assert (result.documents, result.used, result.keyphrases) == (152, 150, 150)
    assert starter.keyphrases(UNSEEN, method=method)[0].text != "الباب"
    assert starter.keyphrases(UNSEEN, model=tmp_path / "model")[0].text == "الباب"


def test_a_model_of_format_1_keeps_its_habit(starter):
    """The first release trained it on `last_is_key(150)`."""
    assert starter.keyphrases(UNSEEN, model=FORMAT_1)[0].text == "الباب"
    text = "زيدان: أخشى أن يسقط ريال مدريد"
    assert "ريال مدريد" in [phrase.text for phrase in starter.keyphrases(text, model=FORMAT_1)]


def test_a_garbled_model_is_named(starter, tmp_path):
    weights = shutil.copytree(FORMAT_1, tmp_path / "model") / "weights.tsv"
    weights.write_bytes(b"\xff" * weights.stat().st_size)
    with pytest.raises(FahrasError, match="damaged"):
        starter.keyphrases(UNSEEN, model=weights.parent)


def test_one_document_does_not_wreck_the_default(starter, tmp_path):
    train_keyphrases(last_is_key(1), tmp_path / "model", starter.kb)
    text = "زيدان: أخشى أن يسقط ريال مدريد مجددا"
    assert {phrase.text for phrase in starter.keyphrases(text, model=tmp_path / "model")} == {"ريال مدريد", "زيدان"}


def test_a_large_corpus_is_drawn_from(starter, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MOST_DOCUMENTS", 5)
    result = train_keyphrases(iter(last_is_key(40)), tmp_path / "model", starter.kb, "bayes")
    assert (result.documents, result.used) == (40, 5)


def test_keyphrases_that_no_text_holds_are_refused(starter, tmp_path):
    with pytest.raises(FahrasError, match="train tags"):
        train_keyphrases([("فاز الفريق", ["رياضة"]), ("😀", ["فرح"])], tmp_path / "model", starter.kb)
    assert not (tmp_path / "model").exists()


def test_a_strangers_folder_is_left_alone(starter, tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(FahrasError, match="left alone"):
        train_keyphrases(last_is_key(2), tmp_path, starter.kb)
    with pytest.raises(FahrasError, match="not a Fahras keyphrase model"):
        starter.keyphrases("نص", model=tmp_path)


def test_the_commands(run, tmp_path):
    corpus, model = tmp_path / "corpus.csv", tmp_path / "model"
    rows = "".join(f"{text};{phrases[0]}\n" for text, phrases in last_is_key(60))
    corpus.write_text("النص;الكلمات المفتاحية\n" + rows, encoding="cp1256")
    assert "60 of 60" in run("train", "keyphrases", corpus, "--out", model, "--method", "bayes").stderr

    (phrase,) = json.loads(run("keyphrases", UNSEEN, "--model", model, "--top", 1, "-f", "jsonl").stdout)["keyphrases"]
    assert (phrase["text"], phrase["spans"]) == ("الباب", [[len(UNSEEN) - 5, len(UNSEEN)]])

    clash = run("keyphrases", UNSEEN, "--model", model, "--method", "default")
    assert clash.returncode == 1
    assert "for the bayes method" in clash.stderr


def test_a_corpus_without_keyphrases_is_named(run, tmp_path):
    (tmp_path / "corpus.jsonl").write_text('{"text": "نص"}\n', encoding="utf-8")
    done = run("train", "keyphrases", tmp_path / "corpus.jsonl", "--out", tmp_path / "model")
    assert done.returncode == 1
    assert "corpus.jsonl: no document has keyphrases" in done.stderr


def test_an_index_says_what_is_rare(run, tmp_path):
    from fahras.index import Index

    def best(*options):
        return json.loads(run("keyphrases", "الزيتون، الرمان", "-f", "jsonl", *options).stdout)["keyphrases"][0]["text"]

    usual = best()
    with Index(tmp_path / "index") as index:
        for number in range(40):
            index.add(usual, id=number, enrich=False)
    assert best("--index", tmp_path / "index") != usual
