import bz2
import csv
import gzip
import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fahras.cli import COMMANDS
from tests.mirror import serve
from tests.samples import news, write_jsonl
from tests.wiki import ARTICLES, dump, page_id, sql


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def own_home(home, starter, tmp_path):
    """A home in which the default base may change."""
    shutil.copytree(home / "cache", tmp_path / "home" / "cache")
    return {"FAHRAS_HOME": str(tmp_path / "home")}


def test_the_readmes_first_command(run):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    rows = run(*shlex.split(re.search(r"bin/fahras (tag .*)", readme)[1])).stdout.splitlines()
    assert "زين الدين زيدان" in rows[1] + rows[2]
    assert "ريال مدريد" in rows[1] + rows[2]


def test_help_lists_every_command_without_importing_numpy(run):
    done = run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert all(name in done.stdout for name in COMMANDS)
    assert "click" in done.stderr
    assert "numpy" not in done.stderr


def test_text_comes_from_an_argument_standard_input_or_a_file(run, starter, tmp_path):
    text = "وصل إلى بغداد وأقام ببغداد"
    (tmp_path / "a.txt").write_text(text, encoding="cp1256")
    expected = [(e.start, e.end, e.concept) for e in starter.entities(text)]
    assert len(expected) == 2
    for done in (
        run("entities", "-f", "jsonl", text),
        run("entities", "-f", "jsonl", stdin=text),
        run("entities", "-f", "jsonl", "--input", tmp_path / "a.txt"),
    ):
        assert [(e["start"], e["end"], e["concept"]) for e in lines(done)[0]["entities"]] == expected


def test_a_bad_record_is_named_and_the_rest_are_done_in_order(run, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"id": 7, "text": "مصر"}\n{oops\n{"id": 3, "text": ""}\n', encoding="utf-8")
    done = run("tag", "--input", tmp_path / "in.jsonl", "-f", "csv", "--top", 1)
    rows = list(csv.DictReader(io.StringIO(done.stdout.lstrip("\ufeff"))))
    assert [(row["id"], row["label"]) for row in rows] == [("7", "مصر"), ("3", "")]
    assert (done.returncode, "line 2" in done.stderr) == (1, True)


@pytest.mark.parametrize("kind", ["tags", "keyphrases"])
def test_training_goes_on_past_a_bad_record_and_says_so(run, tmp_path, kind):
    with write_jsonl(tmp_path / "in.jsonl", news()).open("a", encoding="utf-8") as file:
        file.write("{oops\n")
    done = run("train", kind, tmp_path / "in.jsonl", "--out", tmp_path / "model")
    assert (done.returncode, f"line {len(news()) + 1}" in done.stderr) == (1, True)
    assert (tmp_path / "model" / "fahras.json").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["tag", "--kb", "nowhere", "نص"], 1, "no such knowledge base"),
        (["tag", "--input", "nowhere.txt"], 1, "nowhere.txt"),
        (["tag", "--input", "a.txt", "نص"], 2, "not both"),
        (["tag", __file__], 2, "--input"),
        (["kb", "use", "nowhere"], 1, "no such knowledge base"),
    ],
)
def test_faults_end_with_a_message(run, arguments, status, message):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_closed_pipe_ends_quietly(tmp_path, workers):
    (tmp_path / "in.txt").write_text("زار مصر\n" * 5000, encoding="utf-8")
    command = [sys.executable, "-m", "fahras", "words", "--lines", "--input", tmp_path / "in.txt", "--workers", workers]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(300_000)  # past the first batch
        process.stdout.close()
        assert process.stderr.read() == b""


def test_build_on_workers_then_use_add_and_inspect(run, own_home, tmp_path):
    (tmp_path / "pages.xml").write_bytes(dump())
    assert (
        run("kb", "build", tmp_path / "pages.xml", "--out", tmp_path / "w", "--workers", 2, **own_home).returncode == 0
    )
    assert run("kb", "use", tmp_path / "w", **own_home).returncode == 0
    assert run("kb", "add", "أم كلثوم", "--alias", "سيدة الغناء", **own_home).returncode == 0
    (info,) = lines(run("kb", "info", "-f", "jsonl", "--topics", 2, **own_home))
    assert (info["concepts"], info["own_concepts"], len(info["topics"])) == (ARTICLES, 1, 2)
    assert "CC BY-SA" in info["credit"]
    assert lines(run("related", "سيدة الغناء", "-f", "jsonl", **own_home))[0]["concept"]["title"] == "أم كلثوم"

    shutil.rmtree(tmp_path / "w")
    assert "kb use starter" in run("tag", "مصر", **own_home).stderr
    assert run("kb", "use", "starter", **own_home).returncode == 0
    assert set(lines(run("analyze", "-f", "jsonl", "مصر", **own_home))[0]) == {"id", "tags", "entities", "keyphrases"}


def test_a_wikis_name_is_downloaded_built_and_made_the_default(run, own_home):
    nile = page_id("نهر النيل")
    with serve() as mirror:
        mirror.publish("arwiki", [bz2.compress(dump())])
        mirror.publish_run(
            "arwiki",
            categorylinks=gzip.compress(sql("categorylinks", ["cl_from", "cl_target_id"], [(nile, 7)])),
            linktarget=gzip.compress(sql("linktarget", ["lt_id", "lt_namespace", "lt_title"], [(7, 14, "أنهار_مصر")])),
            page_props=gzip.compress(sql("page_props", ["pp_page", "pp_propname", "pp_value"], [(nile, "a", "b")])),
        )
        mirror.fail(".bz2", "drop")
        done = run("kb", "build", "arwiki", "--mirror", mirror.url, **own_home)
    assert done.returncode == 0, done.stderr
    assert "أنهار مصر" in [tag["label"] for tag in lines(run("tag", "-f", "jsonl", "نهر النيل", **own_home))[0]["tags"]]


def test_a_base_without_a_folder_is_known_by_name_and_not_replaced_by_another(run, own_home, tmp_path):
    (tmp_path / "w.xml").write_bytes(dump())
    (tmp_path / "w.csv").write_text("label\nزراعة\n", encoding="utf-8")
    assert run("kb", "build", tmp_path / "w.xml", **own_home).returncode == 0
    assert "other sources" in run("kb", "build", tmp_path / "w.csv", **own_home).stderr
    assert lines(run("kb", "info", "--kb", "w", "-f", "jsonl", **own_home))[0]["concepts"] == ARTICLES
