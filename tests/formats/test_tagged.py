import gzip
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras.errors import FahrasError
from fahras.formats.tagged import GoldTag, gold_tags, read_tagged

A, B = "http://example.org/a", "http://example.org/b,c"
LABELS = (GoldTag("مصر"), GoldTag("نهر النيل"))
URIS = (GoldTag("", A), GoldTag("", B))


def read(tmp_path, name, content, encoding="utf-8", **options):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return list(read_tagged(tmp_path / name, **options))


@pytest.mark.parametrize(
    ("name", "content", "tags"),
    [
        ("a.jsonl", '{"text": "نص", "tags": ["مصر ", "نهر  النيل", "مصر", "", null]}', LABELS),
        ("a.jsonl", '{"text": "نص", "keywords": "مصر، نهر النيل"}', LABELS),
        ("a.jsonl", json.dumps({"text": "نص", "subjects": [{"uri": A, "label": "مصر"}]}), (GoldTag("مصر", A),)),
        ("a.csv", "أرشيف\n\nالنص;الوسوم\nنص;مصر|نهر النيل\n", LABELS),
        ("a.csv", f'text,subject_uris\nنص,"<{A}> {B}"\n', URIS),
        ("a.csv", f'text,tags\nنص,"{A},{B}"\n', URIS),
        ("a.tsv", f"text\ttags\nنص\t{A}|{B}\n", URIS),
        ("a.tsv", f"\nنص\t<{A}> <{B}>\r\n", URIS),
    ],
)
def test_every_form_gives_the_same_tags(tmp_path, name, content, tags):
    assert [(document.text, document.tags) for document in read(tmp_path, name, content)] == [("نص", tags)]


def test_keeps_ids_other_fields_and_untagged_records(tmp_path):
    content = '{"id": "x", "text": "أ"}\n{"text": "ب", "desk": "رياضة", "ours": ["مصر"]}'
    first, second = read(tmp_path, "a.jsonl", content, tags_column="ours")
    assert (first.id, first.tags) == ("x", ())
    assert (second.id, second.tags, second.fields) == (2, LABELS[:1], {"desk": "رياضة"})


def test_reads_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Text", "Tags"], ["نص", "مصر; نهر النيل"], ["آخر", 1973]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert [document.tags for document in read_tagged(tmp_path / "a.xlsx")] == [LABELS, (GoldTag("1973"),)]


def test_annif_tsv_is_not_quoted_and_may_start_untagged(tmp_path):
    (tmp_path / "a.tsv.gz").write_bytes(gzip.compress(f'"أول\t\n"قال" ثان\t<{A}>\n'.encode("utf-16")))
    found = [(document.id, document.text, document.tags) for document in read_tagged(tmp_path / "a.tsv.gz")]
    assert found == [(1, '"أول', ()), (2, '"قال" ثان', URIS[:1])]


def test_annif_folder(tmp_path):
    files = {"1.txt": "أ", "1.tsv": f"<{A}>\tمصر\t12\n", "2.TXT": "ب", "2.key": "مصر\n\nنهر النيل\n", "3.txt": ""}
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    found = [(document.id, document.tags) for document in read_tagged(tmp_path)]
    assert found == [("1.txt", (GoldTag("مصر", A),)), ("2.TXT", LABELS), ("3.txt", ())]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,desk\nنص,رياضة\n", "only 'desk'. Name it with --tags-column"),
        ("a.txt", "نص فقط", "a text without tags"),
        ("a.tsv", f"نص\t<{A}>\nسطر مكسور\n", "line 2"),
        ("a.jsonl", '{"text": "نص", "tags": []}\n{"text": \n', "line 2"),
    ],
)
def test_faults_name_their_cause(tmp_path, name, content, message):
    with pytest.raises(FahrasError, match=message):
        read(tmp_path, name, content)


def test_folder_without_subjects(tmp_path):
    (tmp_path / "1.txt").write_text("نص", encoding="utf-8")
    with pytest.raises(FahrasError, match="subjects"):
        list(read_tagged(tmp_path))


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.text("مصر \t\xa0", max_size=6)))
def test_labels_are_tidy_and_distinct(labels):
    tags = gold_tags(labels)
    assert {tag.label for tag in tags} == {" ".join(label.split()) for label in labels} - {""}
    assert gold_tags(tags) == tags


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.tsv", "أ\t<urn:1>\nno tab\nب\t<urn:2>\n"), ("a.csv", "text,tags\nأ,x\n1,2,3\nب,y\n")],
)
def test_a_bad_record_is_reported_and_the_rest_read(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    errors = []
    assert [document.text for document in read_tagged(tmp_path / name, on_error=errors.append)] == ["أ", "ب"]
    with pytest.raises(FahrasError, match=f"{name}, line") as raised:
        list(read_tagged(tmp_path / name))
    assert list(map(str, errors)) == [str(raised.value)]


CATALOGUE = "فهرس\nTitle,Abstract,Subject 1,Subject 2,Place\nعنوان,ملخص,أ,ب; أ,ج\nوحده,,أ,,\n" + 'رأس,"رأس\nومتن",,ب,\n'


def test_a_catalogues_title_leads_its_text_and_numbered_subjects_are_joined(tmp_path):
    found = [(each.text, [tag.label for tag in each.tags]) for each in read(tmp_path, "a.csv", CATALOGUE)]
    assert found == [("عنوان\nملخص", ["أ", "ب"]), ("وحده", ["أ"]), ("رأس\nومتن", ["ب"])]


def test_named_columns_are_read_alone_or_joined(tmp_path):
    assert read(tmp_path, "a.csv", CATALOGUE, text_column="abstract")[0].text == "ملخص"
    first = read(tmp_path, "a.csv", CATALOGUE, text_column="abstract + title", tags_column="place+subject 1")[0]
    assert (first.text, first.tags) == ("ملخص\nعنوان", (GoldTag("ج"), GoldTag("أ")))
    with pytest.raises(FahrasError, match=r"no column 'title\+notes'"):
        read(tmp_path, "a.csv", CATALOGUE, text_column="title+notes")
