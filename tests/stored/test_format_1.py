"""Folders of format 1, as they were first written and since moved to another place, still open whole."""

import shutil
from pathlib import Path

import pytest

from fahras import Fahras, Index
from tests.samples import news
from tests.wiki import ARTICLES

OIL = "ارتفعت أسعار النفط في مسقط بعد تقرير من منظمة أوبك عن الإنتاج"


@pytest.fixture
def stored(tmp_path):
    for archive in Path(__file__).parent.glob("format-1*.zip"):
        shutil.unpack_archive(archive, tmp_path)
    return tmp_path


def test_a_base(stored):
    engine = Fahras(stored / "base")
    assert len(engine.kb) == ARTICLES
    tags = [tag.label for tag in engine.tag("غنت كوكب الشرق في الإسكندرية")]
    assert {"أم كلثوم", "الإسكندرية", "مدن مصر"} <= set(tags)
    assert [e.concept for e in engine.entities("وصل السلطان من مسقط على الخليج إلى عمان")] == ["مسقط", "سلطنة عمان"]
    assert [e.concept for e in engine.entities("قرأ المتنبي", method="ngram")] == ["المتنبي"]
    assert engine.tag("القصيدة والقافية والديوان", method="lsa")[0].label in ("بيت شعر", "المتنبي", "شعر")
    assert "ملعب البيت" in [near.label for near in engine.related("كرة القدم").concepts]


def test_a_layer_and_what_was_added_to_it(stored):
    tags = Fahras(stored / "layer").tag("كتب أديب نوبل عن الزراعة المائية في الإسكندرية")
    uris = {tag.label: tag.uri for tag in tags}
    assert {"نجيب محفوظ", "الإسكندرية"} <= uris.keys()
    assert uris["الزراعة المائية"] == "urn:example:1"


def test_a_tag_model(stored):
    tags = Fahras(stored / "base").tag(OIL, 2, model=stored / "tags")
    assert {tag.label for tag in tags} == {"أسعار النفط", "مسقط"}


@pytest.mark.parametrize("model", ["keyphrases", "keyphrases-bayes"])
def test_a_keyphrase_model(stored, model):
    phrases = Fahras(stored / "base").keyphrases(OIL, model=stored / model)
    assert any("النفط" in phrase.text for phrase in phrases)
    assert all(OIL[slice(*phrase.spans[0])] == phrase.text for phrase in phrases)
    shipped = Fahras(stored / "base").keyphrases(OIL, method="bayes" if "bayes" in model else "default")
    assert [phrase.score for phrase in phrases] != [phrase.score for phrase in shipped]


@pytest.mark.parametrize("model", ["classes", "classes-rbf", "classes-pca"])
def test_a_class_model(stored, starter, model):
    texts = [OIL, "فاز المنتخب في مباراة كرة القدم أمام الجمهور", "قرأ الشاعر قصائد من ديوان المتنبي"]
    assert [starter.classify(text, stored / model).label for text in texts] == ["اقتصاد", "رياضة", "ثقافة"]


def test_an_index(stored):
    kept = [item for item in news() if item["id"] != "n2"]
    with Index(stored / "index", stored / "base", create=False) as index:
        assert [(d.id, d.title, d.text, d.metadata["label"]) for d in index] == [
            (item["id"], item["title"], item["text"], item["label"]) for item in kept
        ]
        first = index.get("n1")
        assert (str(first.date), first.revision) == ("2024-02-15", 2)
        assert "المدرب" in first.choices.accepted_phrases
        assert "القاهرة" not in first.tags
        assert {hit.id for hit in index.search('"منتخب مصر"').hits} == {"n1", "n3"}
        index.add("افتتح متحف جديد", id="new")
        assert [hit.id for hit in index.search("المتاحف").hits] == ["new"]
