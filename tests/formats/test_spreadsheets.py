"""A spreadsheet goes in, and the same comes out with results beside it."""

import csv
import datetime
import pickle
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras.errors import FahrasError
from fahras.formats import limits, spreadsheets
from fahras.formats.documents import Document, read_documents
from fahras.formats.output import Output, format_of


class Tag(NamedTuple):
    label: str
    score: float


class Entity(NamedTuple):
    text: str
    concept: str | None


def tagged(documents, path, rows="documents"):
    """Each word is a tag."""
    output = Output(format_of(path), ["label", "score"], rows)
    with output.to_file(path) as writer:
        for document in documents:
            tags = [Tag(word, 0.5) for word in document.text.split()[:3]]
            writer.put(document, pickle.loads(pickle.dumps(output.render({"tags": tags}, tags))))
    return writer.notes


def saved(path, content):
    path.write_text(content, encoding="utf-8")
    return read_documents(path)


def csv_cells(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def sheets(path):
    return {sheet.title: [list(row) for row in sheet.values] for sheet in openpyxl.load_workbook(path)}


POSTS = "الكاتب;المعرف;النص;tags;العدد\n@سلمى;1790000000000000001;مصر النيل;قديم;007\n=1+1;12;;;-2.5\n"


def test_csv_has_a_row_for_each_document_or_each_result(tmp_path):
    tagged(saved(tmp_path / "a.csv", POSTS), tmp_path / "b.csv")
    first, second = ["'@سلمى", "1790000000000000001", "مصر النيل", "قديم", "007"], ["'=1+1", "12", "", "", "-2.5"]
    assert csv_cells(tmp_path / "b.csv") == [
        ["الكاتب", "المعرف", "النص", "input_tags", "العدد", "tags"],
        [*first, "مصر | النيل"],
        [*second, ""],
    ]
    tagged(read_documents(tmp_path / "a.csv"), tmp_path / "b.csv", "results")
    assert csv_cells(tmp_path / "b.csv")[1:] == [[*first, "مصر", "0.5"], [*first, "النيل", "0.5"], [*second, "", ""]]


def test_a_workbook_made_from_csv_keeps_ids_and_zeros_and_counts_the_tags(tmp_path):
    tagged(saved(tmp_path / "a.csv", POSTS + "x;13;مصر;;1.50\n"), tmp_path / "b.xlsx")
    book = sheets(tmp_path / "b.xlsx")
    assert book["documents"][1:] == [
        ["@سلمى", "1790000000000000001", "مصر النيل", "قديم", "007", "مصر | النيل"],
        ["=1+1", "12", None, None, -2.5, None],
        ["x", "13", "مصر", None, "1.50", "مصر"],
    ]
    assert book["counts"][1:] == [["tags", "مصر", 2], ["tags", "النيل", 1]]
    sheet = openpyxl.load_workbook(tmp_path / "b.xlsx").active
    assert (sheet.sheet_view.rightToLeft, sheet["A3"].data_type, sheet.auto_filter.ref) == (True, "s", "A1:F4")


def test_a_workbook_keeps_its_cells(tmp_path):
    book = openpyxl.Workbook()
    moment = datetime.datetime(2024, 2, 1, 13, 5, 9)
    book.active.append(["النص", *"abcdefgh"])
    book.active.append(["مصر", moment, moment.date(), moment.time(), True, "12", 966_500_000_000, 0.25, 42])
    book.active["I2"].number_format = "00000"
    book.save(tmp_path / "a.xlsx")
    tagged(read_documents(tmp_path / "a.xlsx"), tmp_path / "b.xlsx")
    (before,), (after,) = read_documents(tmp_path / "a.xlsx"), read_documents(tmp_path / "b.xlsx")
    assert after.fields == {**before.fields, "tags": "مصر"}
    tagged([after], tmp_path / "c.csv")
    assert csv_cells(tmp_path / "c.csv")[1][:10] == [
        *("1", "مصر", "2024-02-01 13:05:09", "2024-02-01", "13:05:09", "True", "12", "966500000000", "0.25", "00042")
    ]


def test_numbers_that_excel_would_round_become_text(tmp_path):
    tagged(saved(tmp_path / "a.jsonl", '{"id": 1790000000000000001, "text": "", "n": 1.79e18}'), tmp_path / "b.xlsx")
    assert sheets(tmp_path / "b.xlsx")["documents"][1] == ["1790000000000000001", None, "1790000000000000000", None]


def test_what_does_not_fit_goes_on_or_is_noted(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_ROWS", 3)
    monkeypatch.setattr(spreadsheets, "_DOCUMENTS_BEFORE_HEADER", 2)
    documents = [Document(1, "a b c " + "😀" * 20_000), Document(2, "a"), Document(3, "b", fields={"late": 1})]
    late, cut = tagged(documents, tmp_path / "a.xlsx")
    assert "'late'" in late
    assert "32,767 characters: 1" in cut
    book = sheets(tmp_path / "a.xlsx")
    assert book["documents"][1][1].endswith("😀…")
    assert book["documents 2"] == [["id", "text", "tags"], [3, "b", "b"]]


def test_each_kind_of_result_has_a_cell():
    entities = [Entity("ببغداد", "بغداد"), Entity("سلمى", None), Entity("بغداد", "بغداد")]
    fields = {"entities": entities, "lemmas": ["في", "في"], "label": "رياضة", "scores": {"رياضة": 0.914}, "ratio": 0.5}
    assert spreadsheets.summary(fields) == fields | {"entities": ["بغداد", "سلمى"], "scores": "رياضة: 0.91"}


def test_a_graphs_edges_get_no_column(run):
    done = run("descriptors", "زار الوزير بغداد", "--format", "csv", "--rows", "documents")
    assert done.stdout.lstrip("\ufeff").splitlines()[0] == "text,descriptors"


PIECES = [
    *"=+@'\"<&\n\r\t\0\x1b 07.",
    "مصر",
    "😀",
    "<r>",
    "</r>",
    "_x000D_",
    "{=",
    "}",
    "http://a.b",
    "\uffff",
]


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), max_size=30))
def test_any_text_comes_back_from_a_workbook(tmp_path_factory, texts):
    texts += ["<r><f>1</f></r>"]
    path = tmp_path_factory.getbasetemp() / "any.xlsx"
    tagged([Document(number, text) for number, text in enumerate(texts)], path)
    assert [document.text for document in read_documents(path)] == texts


def test_the_old_excel_format():
    (document,) = read_documents(Path(__file__).with_name("posts.xls"))
    assert document == Document(7, "زار بغداد", "", {"التاريخ": datetime.date(2024, 2, 1), "الرمز": "007"})
    assert document.where.endswith("sheet بيانات, row 5")


def test_text_under_a_workbooks_name(tmp_path):
    assert [document.text for document in saved(tmp_path / "a.xls", "م\tالتغريدات\n1\tمصر\n")] == ["مصر"]
    with pytest.raises(FahrasError, match="HTML or XML"):
        list(saved(tmp_path / "a.xls", "<table><tr><td>text</td></tr></table>"))
