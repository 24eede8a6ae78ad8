import json
import math
from dataclasses import replace

import pytest

from fahras import FahrasError, parallel
from fahras.arabic import analyze_word
from fahras.index import (
    Added,
    Choices,
    ConflictError,
    Document,
    Filter,
    Index,
    NoSuchDocumentError,
    Suggestions,
    bulk,
    fields,
    vocabulary,
)
from fahras.index.rows import content_of
from fahras.index.terms import terms_of
from fahras.knowledge.lexicon import term_label

STORY = "أعلن البنك المركزي في مصر رفع سعر الفائدة. وقال البنك المركزي إن التضخم في مصر ما زال مرتفعا."


def found(index, query, **options):
    return [hit.id for hit in index.search(query, **options).hits]


def test_each_write_is_searchable_at_once_even_through_another_handle(index):
    with Index(index.folder) as other:
        assert index.add("زرت المتحف", id=7, enrich=False).revision == 1
        assert found(other, "متحف") == ["7"]
        assert index.add("زرت الحديقة", id="7", enrich=False).revision == 2
        assert (found(other, "متحف"), found(other, "حديقة"), len(other)) == ([], ["7"], 1)
        index.remove(7)
        assert (found(other, "حديقة"), 7 in other) == ([], False)


def test_a_stale_revision_or_a_missing_id_changes_nothing(fill):
    index = fill(a="الأول")
    for stale in (0, 2):
        with pytest.raises(ConflictError, match="revision 1"):
            index.add("الثاني", id="a", revision=stale, enrich=False)
    with pytest.raises(ConflictError):
        index.remove("a", revision=5)
    with pytest.raises(NoSuchDocumentError):
        index.remove("a", "b")
    assert index.get("a").text == "الأول"


def test_choices_overrule_suggestions_and_outlive_an_edit(index):
    document = index.add(STORY, id="bank")
    assert "مصر" in document.tags and "البنك المركزي" in document.keyphrases
    choices = Choices(["التضخم"], ["بنك مركزي"], ["اقتصاد مصر"], ["مصر"])
    index.choose("bank", choices, revision=1)
    edited = index.add(STORY + " انتهى.", id="bank")
    assert (edited.choices, edited.revision) == (choices, 3)
    assert edited.keyphrases[0] == "التضخم" and "البنك المركزي" not in edited.keyphrases
    assert found(index, "", where=Filter(tags=["مصر"])) == []
    assert found(index, "", where=Filter(tags=["اقتصاد مصر"])) == ["bank"]


def test_the_first_document_weighs_by_frequency_and_accepted_phrases_rise(fill):
    index = fill(first="النفط ثم النفط ثم الطاقة")
    assert [(t.term, t.weight) for t in index.terms("first").initial] == [("نفط", 2), ("طاقة", 1)]
    fill(second="سوق النفط")
    index.choose("first", Choices(accepted_phrases=["الطاقة"]))
    terms, idf = index.terms("first"), 1 + math.log(2)
    assert [(t.term, t.weight) for t in terms.initial] == [("نفط", 2), ("طاقة", round(idf, 3))]
    assert [(t.term, t.weight, t.raised_by) for t in terms.final] == [
        ("طاقة", round(4 * idf, 3), "accepted"),
        ("نفط", 2, None),
    ]
    assert index.terms("first", "root").final[0].term == "طوق"


def test_enriching_later_keeps_the_revision_and_raises_keyphrases(fill):
    index = fill(bank=STORY)
    before = index.search("البنك المركزي").hits[0].score
    assert (index.get("bank").suggestions, index.enrich(), index.enrich()) == (None, 1, 0)
    assert index.get("bank").revision == 1
    assert index.terms("bank").final[0].raised_by == "keyphrase"
    assert index.search("البنك المركزي").hits[0].score > before
    assert index.search("البنك المركزي", keyphrases=False, concepts=False).hits[0].score == pytest.approx(before)


def test_enrichment_does_not_overwrite_an_edit_made_meanwhile(fill, monkeypatch):
    monkeypatch.setattr(bulk, "_MOST_UNCOMMITTED", 1)
    monkeypatch.setattr(bulk, "BATCH_SIZE", 1)
    index = fill(first=STORY, second=STORY)
    assert index.enrich(meter=lambda *_: lambda _: index.add("نص جديد", id="second", enrich=False)) == 1
    assert index.get("second").suggestions is None


def test_statistics_count_live_documents(fill, starter):
    index = fill(a="المكتبة والمكتبات", b="مكتبة", c="بحر", d="مكتبتنا")
    index.remove("d")
    statistics = index.statistics()
    assert (statistics.documents, statistics.document_frequency(term_label(analyze_word("المكتبة")))) == (3, 2)
    assert starter.keyphrases(STORY, statistics=statistics)


def test_documents_before_a_bad_one_are_kept(index):
    with pytest.raises(FahrasError, match="year first"):
        index.add_many(["نص سليم", Document("نص", date="31/31/31"), "نص لم يقرأ"], enrich=False)
    assert [document.text for document in index] == ["نص سليم"]
    assert len(found(index, "سليم")) == 1


def test_odd_text_is_kept_as_it_is_and_too_much_is_refused(index):
    texts = ["", "😀", "قبل\0بعد\r\n", "ك" * 70_000 + "x" * 70_000, "'; DROP TABLE documents; --", "ﷺ"]
    index.add_many([Document(text, f"'{n}\0") for n, text in enumerate(texts)])
    assert [index.get(f"'{n}\0").text for n in range(len(texts))] == texts
    assert index.add("نصف \ud83d رمز", enrich=False).text == "نصف \ufffd رمز"
    with pytest.raises(FahrasError, match="10,000,000"):
        index.add("ك" * 10_000_001)


def test_workers_and_rounds_give_the_same_index(tmp_path, monkeypatch):
    for name, size in {"BATCH_SIZE": 2500, "_MOST_UNCOMMITTED": 2}.items():
        monkeypatch.setattr(bulk, name, size)
    documents = [Document(f"{STORY} {number}", str(number % 20)) for number in range(24)]
    with Index(tmp_path / "one", "starter") as one, Index(tmp_path / "two", "starter", workers=2) as two:
        assert one.add_many(documents) == two.add_many(documents) == Added(new=20, replaced=4)
        assert [d.suggestions for d in one] == [d.suggestions for d in two]
        assert (found(two, "23"), found(two, "3"), two.search("مصر", total=True).total) == (["3"], [], 20)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_vocabulary_gives_each_text_its_own_terms(monkeypatch, workers):
    monkeypatch.setattr(vocabulary, "_MOST_CHUNKS", 10)
    texts = [STORY, "", "😀 (عبدالله)،وصل", STORY, "وصل", "وصل", "زر www.x.com/a(b):c"]
    with parallel.processes(workers) as mapper:
        found = [known for _, known in vocabulary.analysed([[content_of(Document(text))] for text in texts], mapper)]
    assert found == [{text: terms_of(text)} for text in texts]


def test_enrichment_gives_each_text_the_terms_that_a_rebuild_would(index):
    texts = [STORY, "", "😀 (عبدالله)،وصل إلى لِلْمَكْتَبَةِ", "زر www.x.com/a(b):c كتاب 3.5"]
    documents = [Document(text, title=title) for text in texts for title in texts]
    rows, known = index._enricher.enriched(list(map(content_of, documents)))
    for text in (text for row in rows for text in fields.texts_of(row)):
        assert [field.split() for field in known[text]] == [field.split() for field in terms_of(text)]


def test_suggestions_are_the_same_however_a_document_comes(index):
    alone = index.add(STORY, title="الفائدة").suggestions
    index.add_many(["خبر عن مصر", Document(STORY, "many", "الفائدة")])
    index.add(STORY, id="later", title="الفائدة", enrich=False)
    index.enrich()
    assert alone.tags and alone == index.get("many").suggestions == index.get("later").suggestions


def test_only_a_changed_text_is_enriched_again(index):
    index.add_many([Document(STORY, name, suggestions=Suggestions(tags=["قديم"])) for name in "ab"])
    index.add_many([Document(STORY, "a"), Document("خبر عن فرنسا", "b")])
    assert [document.tags for document in index] == [["قديم"], ["فرنسا"]]
    assert index.enrich(again=True) == 2 and "مصر" in index.get("a").tags


@pytest.mark.parametrize("name", [None, "bank"])
def test_export_and_import_lose_nothing(index, tmp_path, name):
    index.add(STORY, id="bank", title="الفائدة", date="2024-03-06T10:00", metadata={"n": [1, {"x": None}]})
    original = index.choose("bank", Choices(["التضخم"], rejected_tags=["مصر"]))
    with (tmp_path / "out.json").open("wb") as stream:
        index.export(stream, name)
    with Index(tmp_path / "copy") as copy:
        copy.import_file(tmp_path / "out.json")
        assert replace(copy.get("bank"), updated=original.updated) == original
        assert copy.terms("bank") == index.terms("bank")
    assert ("index" in json.loads((tmp_path / "out.json").read_bytes())) == bool(name)


@pytest.mark.parametrize("extra", ['"choices": {"accepted_tags": "x"}', '"suggestions": {"concepts": 1}', '"desk": 1'])
def test_importing_another_kind_of_file_names_the_line(index, tmp_path, extra):
    (tmp_path / "in.jsonl").write_text(f'{{"id": 1, "text": "a"}}\n{{"id": 2, "text": "b", {extra}}}\n')
    with pytest.raises(FahrasError, match="line 2"):
        index.import_file(tmp_path / "in.jsonl")


def test_a_stale_writer_cannot_overwrite_a_document_that_was_removed_and_added_again(tmp_path):
    with Index(tmp_path / "index") as index:
        stale = index.add("النسخة الأولى", id="a", enrich=False).revision
        index.remove("a")
        index.add("نص جديد", id="a", revision=0, enrich=False)
        with pytest.raises(ConflictError):
            index.add("تعديل قديم", id="a", revision=stale, enrich=False)
        assert index.get("a").text == "نص جديد"
