import json

import pytest
from click.testing import CliRunner

from fahras.cli import fahras
from fahras.index import Index

TABLE = """id;العنوان;النص;التاريخ;القسم;الوسوم
a;قمة الدوري;فاز ريال مدريد على برشلونة;2024-03-02;رياضة;كرة القدم|إسبانيا
b;;وصل الوفد إلى مدريد;05/01/2023;سياسة;
"""


@pytest.fixture
def call(tmp_path):
    """Run a command in this process, on a scratch index."""

    def invoke(*arguments, stdin=None, status=0):
        result = CliRunner().invoke(fahras, [*map(str, arguments), "--index", str(tmp_path / "index")], stdin)
        assert result.exit_code == status, result.output or result.exception
        return result

    return invoke


@pytest.fixture
def table(tmp_path):
    (tmp_path / "news.csv").write_bytes(TABLE.encode("cp1256"))
    return tmp_path / "news.csv"


def hits(result):
    return [hit["id"] for hit in json.loads(result.stdout)["hits"]]


def test_the_default_index_needs_no_setting_up(run):
    assert run("index", "add", "ذهبنا للمكتبة صباحا", "--id", "first", "--initial-only").stdout == "first\n"
    assert "[للمكتبة]" in run("search", "المكتبة").stdout


def test_a_table_gives_titles_dates_tags_and_metadata(call, table):
    assert "--date-format" in call("index", "add", "-i", table).stderr
    answer = json.loads(call("search", "مدريد", "--since", "2020", "--count", "القسم", "-f", "jsonl").stdout)
    (hit,) = answer["hits"]
    assert (hit["title"], hit["date"], hit["metadata"]) == ("قمة الدوري", "2024-03-02", {"القسم": "رياضة"})
    assert (hit["tags"][:2], answer["counts"]) == (["كرة القدم", "إسبانيا"], {"القسم": {"رياضة": 1}})
    assert hits(call("search", "مدريد", "-برشلونة", "-f", "jsonl")) == ["b"]
    assert hits(call("search", "--where", "القسم=سياسة", "-f", "jsonl")) == ["b"]
    assert hits(call("search", "--like", "b", "-f", "jsonl")) == ["a"]
    assert "replaced 2" in call("index", "add", "-i", table, "--date-format", "%d/%m/%Y", "--initial-only").stderr
    assert hits(call("search", "--until", "2023-01", "-f", "jsonl")) == ["b"]
    assert hits(call("search", "--since", "2024", "-f", "jsonl")) == ["a"]


def test_records_without_ids_never_replace_others(call, tmp_path):
    for text in ("الأول", "الثاني", "الأول"):
        (tmp_path / "rows.csv").write_text(f"text\n{text}\n", encoding="utf-8")
        call("index", "add", "-i", tmp_path / "rows.csv", "--initial-only")
    call("index", "add", "--initial-only", stdin='{"text": "الثالث"}\n')
    call("index", "add", "--initial-only", stdin='{"id": 1, "text": "الرابع"}\n')
    call("index", "add", "--initial-only", "--lines", stdin="الخامس\n\nالسادس\n")
    with Index(tmp_path / "index") as index:
        assert (len(index), index.get(1).text) == (6, "الرابع")


def test_an_empty_id_is_not_the_number_of_its_row(call, tmp_path):
    call("index", "add", "--initial-only", stdin='{"id": 2, "text": "الأول"}\n{"id": "", "text": "الثاني"}\n')
    with Index(tmp_path / "index") as index:
        assert (len(index), index.get(2).text) == (2, "الأول")


def test_choose_show_export_remove_and_import(call, table, tmp_path):
    call("index", "add", "-i", table, "--initial-only")
    call("index", "choose", "b", "--reject", "الوفد")
    call("index", "choose", "b", "--accept", "الوفد")
    initial, final = call("index", "show", "b").stdout.split("Final index")
    assert "Initial index" in initial
    assert "وفد" in final.splitlines()[2] and "accepted" in final.splitlines()[2]
    call("index", "export", "--out", tmp_path / "all.jsonl")
    assert "left alone" in call("index", "export", "--out", table, status=1).stderr
    call("index", "remove", "a", "b")
    assert "Added 2" in call("index", "import", tmp_path / "all.jsonl").stderr
    assert json.loads(call("index", "show", "b", "-f", "jsonl").stdout)["keyphrases"] == ["الوفد"]
    assert "قمة الدوري" in call("index", "list").stdout


def test_mistakes_make_no_index_and_bad_records_are_counted(call, tmp_path):
    assert "no index here" in call("search", "خبر", status=1).stderr
    call("index", "add", "-i", tmp_path / "absent.csv", status=1)
    assert not (tmp_path / "index").exists()
    result = call("index", "add", "--initial-only", stdin='{"text": "خبر"}\n{"text": }\n{"text": "آخر"}\n', status=1)
    assert "line 2" in result.stderr and "Added 2" in result.stderr
    assert "no document has the id" in call("index", "show", "x", status=1).stderr
