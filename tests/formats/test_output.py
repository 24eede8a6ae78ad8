import csv
import io
from dataclasses import dataclass
from pathlib import Path

import pytest

from fahras.errors import FahrasError
from fahras.formats.documents import Document
from fahras.formats.output import Output, format_of


@dataclass(frozen=True)
class Tag:
    label: str
    score: float


def written(format, *results):
    stream = io.BytesIO()
    with Output(format, ["label", "score"]).to_stream(stream) as output:
        for result in results:
            output.write(*result)
    return stream.getvalue().decode()


def test_jsonl_never_looks_at_rows():
    rows = map(pytest.fail, ["the rows were read"])
    line = written("jsonl", (Document(7, ""), {"tags": [Tag("مصر", 0.5)]}, rows))
    assert line == '{"id":7,"tags":[{"label":"مصر","score":0.5}]}\n'


def test_csv_keeps_other_columns_and_holds_no_formula():
    text = written(
        "csv",
        (Document("=1+1", "", fields={"label": "@a", "n": "-3"}), {}, [("مصر", -0.5), (" +x", 1)]),
        (Document(2, "", fields={"=late": "a\nb"}), {}, []),
    )
    assert text[0] == "\ufeff"
    assert list(csv.reader(io.StringIO(text[1:]))) == [
        ["id", "input_label", "n", "'=late", "label", "score"],
        ["'=1+1", "'@a", "-3", "", "مصر", "-0.5"],
        ["'=1+1", "'@a", "-3", "", "' +x", "1"],
        ["2", "", "", "a\nb", "", ""],
    ]


def test_csv_loses_nothing_when_the_run_fails():
    stream = io.BytesIO()
    with pytest.raises(KeyboardInterrupt), Output("csv", ["label"]).to_stream(stream) as output:
        output.write(Document(1, ""), {}, [["a"]])
        raise KeyboardInterrupt
    assert stream.getvalue().decode("utf-8-sig") == "id,label\r\n1,a\r\n"


def test_table_is_aligned_by_display_width_and_harmless():
    text = written("table", (Document(None, ""), {}, [("مِصْر", 0.456), ("\x1b[2J\n\u202ex", 12.0), ("😀", 1.0)]))
    assert text.splitlines() == [
        "label   score",
        "\u200eمِصْر\u200e      0.46",
        "\ufffd[2J x  12.00",
        "😀       1.00",
    ]


def test_table_headings():
    text = written("table", (Document(0, ""), {}, []), (Document("b", ""), {}, []))
    assert text == "# 0\n(no results)\n\n# b\n(no results)\n"


def test_jsonl_without_fields():
    assert written("jsonl", (Document("a", ""), {}, [])) == '{"id":"a"}\n'


@pytest.mark.parametrize(("name", "format"), [("a.XLSX", "xlsx"), ("a.csv.gz", "csv"), ("a.txt", "table")])
def test_a_name_tells_the_format(name, format):
    assert format_of(Path(name)) == format


@pytest.mark.parametrize("name", ["a", "a.xls", "a.xlsx.gz"])
def test_a_name_that_tells_no_format(name):
    with pytest.raises(FahrasError, match=r"End it in \.xlsx"):
        format_of(Path(name))


@pytest.mark.parametrize("format", ["xlsx", "csv", "jsonl"])
def test_a_failed_run_leaves_the_old_file_and_no_other(tmp_path, format):
    path = tmp_path / f"a.{format}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), Output(format, ["label"]).to_file(path) as output:
        output.write(Document(1, ""), {}, [["a"]])
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
