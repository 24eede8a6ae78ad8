import csv
import json

import pytest
from click.testing import CliRunner

from fahras.cli import fahras

TEXT = "وصل الوفد إلى بغداد عاصمة العراق"


@pytest.fixture
def gold(tmp_path):
    mentions = [{"start": 14, "end": 19, "concept": "بغداد", "type": "place"}]
    (tmp_path / "gold.jsonl").write_text(json.dumps({"text": TEXT, "tags": ["بغداد"], "mentions": mentions}))
    return tmp_path / "gold.jsonl"


def evaluate(*arguments):
    done = CliRunner().invoke(fahras, ["eval", *map(str, arguments), "--kb", "starter"], catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def test_tags_side_by_side_with_a_plot(gold, tmp_path):
    methods = ("--method", "default", "--method", "lsa")
    results = json.loads(evaluate("tags", gold, *methods, "--top", 5, "-f", "json", "--plot", tmp_path / "p.png"))[
        "gold"
    ]
    assert [result["method"] for result in results] == ["default", "lsa"]
    assert results[0]["figures"]["recall@5"] == 1
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_entities(gold):
    report = json.loads(evaluate("entities", gold, "--method", "default", "--method", "ngram", "-f", "json"))
    assert [result["figures"]["f1"] for result in report["links"]] == [1, 1]
    assert report["names"][0]["figures"]["recall"] == 1


def test_a_sheet_goes_out_and_comes_back(gold, tmp_path):
    sheet = tmp_path / "sheet.csv"
    evaluate("sheet", gold, "--out", sheet)
    sheet.write_bytes(sheet.read_bytes().replace(",بغداد,,".encode(), ",بغداد,1,".encode()))
    _, header, row, *_ = evaluate("tags", sheet).splitlines()
    figures = dict(zip(header.split(), row.split(), strict=True))
    assert (figures["rated"], figures["mrr"]) == ("1", "1.000")


def test_a_bad_file_is_a_message(run, tmp_path):
    done = run("eval", "tags", tmp_path / "absent.jsonl")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no such file" in done.stderr


def test_tables_for_a_paper(tmp_path):
    (tmp_path / "gold.csv").write_text(f"text,tags,domain\n{TEXT},بغداد,=R&D|5%", encoding="utf-8")
    latex, markdown, table = (evaluate("tags", tmp_path / "gold.csv", "-f", f) for f in ("latex", "markdown", "csv"))
    assert "\\begin{tabular}{llrrrrrrrrr}\n" in latex
    assert "\n=R\\&D|5\\% & default & 1 & " in latex
    assert "\n| =R\\&D\\|5% | default | 1 | " in markdown
    rows = [(row["group"], row["recall@10"]) for row in csv.DictReader(table.splitlines())]
    assert sorted(rows) == [("", "1"), ("'=R&D|5%", "1")]
