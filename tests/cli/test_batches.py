import contextlib
import csv
import gzip
import json
import os
import subprocess
import sys

import pytest

from fahras import FahrasError
from fahras.cli.batches import BATCH_DOCUMENTS
from fahras.formats.documents import read_documents
from fahras.parallel import cores

TEXTS = ["زار ريال مدريد القاهرة", "", "أوبك تقرر خفض إنتاج النفط", "وصل إلى بغداد وأقام ببغداد"]
MANY = 2 * BATCH_DOCUMENTS + 7

# A command whose work tells which process did it, and refuses some texts.
PROBE = """
import os, time, click
from fahras.cli.documents import in_batches
from fahras.errors import FahrasError

def work(texts):
    if "refused" in texts or os.environ.get("BROKEN"):
        raise FahrasError("It is too long.")
    if "rival" in texts:
        with open("out.jsonl", "w") as rival:
            rival.write("kept")
    started = time.process_time()
    while "slow" in texts and time.process_time() - started < 0.5:
        pass
    return [({"text": text, "process": os.getpid(), "batch": len(texts)}, []) for text in texts]

@click.command()
@in_batches
def command(documents):
    try:
        documents.answer_batches([], work)
    except FahrasError as error:
        raise click.ClickException(str(error))

if __name__ == "__main__":
    command()
"""


@pytest.fixture
def probe(tmp_path):
    (tmp_path / "probe.py").write_text(PROBE, encoding="utf-8")

    def run_probe(texts, *arguments, ending="", **environment):
        records = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        (tmp_path / "in.jsonl").write_text(records + ending, encoding="utf-8")
        command = [sys.executable, "probe.py", "-i", "in.jsonl", "-f", "jsonl", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=os.environ | environment)
        return done, [json.loads(line) for line in done.stdout.splitlines()]

    return run_probe


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "posts.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "author"), *((TEXTS[n % len(TEXTS)], f"a{n}") for n in range(MANY))])
    return path


@pytest.mark.parametrize("name", ["tag", "entities", "keyphrases", "analyze", "words", "reduce"])
def test_workers_give_what_one_process_gives_for_each_text_alone(run, posts, name):
    done = run(name, "--input", posts, "-f", "jsonl", "--workers", 2)
    assert (done.returncode, done.stderr) == (0, "")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer.pop("id") for answer in answers] == list(range(1, MANY + 1))
    assert answers == [answers[n % len(TEXTS)] for n in range(MANY)]
    assert json.loads(run(name, "-f", "jsonl", TEXTS[2]).stdout) == {"id": None, **answers[-1]}


def test_workers_come_in_only_when_much_is_left_to_do(probe):
    quick = probe(["a"] * MANY)[1]
    slow_but_short = probe(["slow", *["a"] * MANY])[1]
    assert len({answer["process"] for answer in quick}) == len({answer["process"] for answer in slow_but_short}) == 1
    long = probe(["slow", *["a"] * 4 * MANY])[1]
    assert len(long) == 4 * MANY + 1
    assert max(answer["batch"] for answer in long) == BATCH_DOCUMENTS
    assert (long[0]["process"] != long[-1]["process"]) == (cores() > 1)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_refused_text_is_reported_with_its_line_and_the_rest_are_done(probe, workers):
    texts = [str(number) for number in range(MANY)]
    texts[3] = texts[BATCH_DOCUMENTS + 9] = "refused"
    done, answers = probe(texts, "--workers", workers, ending="{oops\n")
    assert [answer["text"] for answer in answers] == [text for text in texts if text != "refused"]
    assert "in.jsonl, line 4: It is too long." in done.stderr
    assert f"in.jsonl, line {BATCH_DOCUMENTS + 10}: It is too long." in done.stderr
    assert (done.returncode, "3 of the records" in done.stderr) == (1, True)


def test_a_fault_that_is_no_records_is_said_once(probe):
    done, answers = probe(["a"] * MANY, BROKEN="1")
    assert (done.returncode, done.stderr, answers) == (1, "Error: It is too long.\n", [])


def test_what_precedes_a_cut_in_the_file_is_answered(run, tmp_path):
    packed = gzip.compress("".join(f'{{"text": "word{number}"}}\n' for number in range(60_000)).encode())
    (tmp_path / "in.jsonl.gz").write_bytes(packed[: len(packed) // 2])
    done = run("words", "--lemmas", "-i", tmp_path / "in.jsonl.gz", "-f", "jsonl", "--workers", 2)
    ids = [json.loads(line)["id"] for line in done.stdout.splitlines()]
    assert (done.returncode, "cut short" in done.stderr) == (1, True)
    readable = []
    with pytest.raises(FahrasError):
        readable.extend(document.id for document in read_documents(tmp_path / "in.jsonl.gz"))
    assert ids == readable != []


def test_output_takes_its_format_from_its_name_and_keeps_the_inputs_columns(run, posts, tmp_path):
    done = run("tag", "--input", posts, "--output", tmp_path / "tagged.csv", "--top", 1)
    assert (done.returncode, done.stdout) == (0, "")
    with (tmp_path / "tagged.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == MANY
    assert (rows[0]["text"], rows[0]["author"], rows[0]["tags"]) == (TEXTS[0], "a0", "ريال مدريد")


def test_output_replaces_nothing_unasked_and_never_the_input(run, posts, tmp_path):
    before, old = posts.read_bytes(), tmp_path / "old.jsonl"
    old.write_bytes(b"kept")
    assert "being read" in run("words", "--input", posts, "--output", posts, "--force").stderr
    with posts.open("rb") as redirected:
        command = [sys.executable, "-m", "fahras", "words", "--output", posts, "--force"]
        assert b"being read" in subprocess.run(command, stdin=redirected, capture_output=True).stderr
    assert "--force" in run("words", "نص", "--output", old).stderr
    assert run("words", "نص", "--output", old, "--force", "--format", "csv").returncode == 2
    assert run("words", "--input", tmp_path / "absent.csv", "--output", old, "--force").returncode == 1
    assert (posts.read_bytes(), old.read_bytes()) == (before, b"kept")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old.jsonl", "posts.csv"]


def test_output_is_kept_when_records_were_skipped(run, tmp_path):
    done = run("words", "--lemmas", "-o", tmp_path / "out.jsonl", stdin='{"text": "كتب"}\n{oops\n{"text": "قلم"}\n')
    assert done.returncode == 1
    assert len((tmp_path / "out.jsonl").read_bytes().splitlines()) == 2


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_sees_progress_and_a_log_does_not(probe, tmp_path):
    assert probe(["a", *["slow"] * MANY], "--workers", "1")[0].stderr == ""
    screen, terminal = os.openpty()
    command = [sys.executable, "probe.py", "-i", "in.jsonl", "--workers", "1"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=terminal, env=environment):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # which is how Linux says that the other end has closed
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert f"{2 * BATCH_DOCUMENTS:,} documents".encode() in shown


def test_output_knows_the_input_under_another_name(run, posts, tmp_path):
    """As POSTS.csv is on Windows and macOS."""
    (tmp_path / "same.csv").hardlink_to(posts)
    assert "being read" in run("words", "--input", posts, "--output", tmp_path / "same.csv", "--force").stderr


def test_output_goes_through_a_link(run, tmp_path):
    (tmp_path / "shared.jsonl").write_bytes(b"old")
    (tmp_path / "latest.jsonl").symlink_to("shared.jsonl")
    assert run("words", "--lemmas", "نص", "--output", tmp_path / "latest.jsonl", "--force").returncode == 0
    assert (tmp_path / "latest.jsonl").is_symlink()
    assert b"lemmas" in (tmp_path / "shared.jsonl").read_bytes()


def test_output_leaves_a_file_that_appears_during_the_run(probe, tmp_path):
    done, _ = probe(["rival"], "--output", "out.jsonl")
    assert (done.returncode, "it exists" in done.stderr) == (1, True)
    assert (tmp_path / "out.jsonl").read_bytes() == b"kept"


def test_a_title_that_was_not_read_is_pointed_out(run, tmp_path):
    (tmp_path / "books.csv").write_text("Title,Abstract\nتاريخ بغداد,\n", encoding="utf-8")
    command = ("tag", "--input", tmp_path / "books.csv")
    assert "--text-column 'Title+Abstract'" in run(*command).stderr
    joined = run(*command, "--text-column", "Title+Abstract")
    assert "بغداد" in joined.stdout
    assert not joined.stderr
