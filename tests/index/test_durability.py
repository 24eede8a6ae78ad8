import json
import os
import runpy
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from fahras import FahrasError
from fahras.index import ConflictError, Index, bulk, folder, terms

WRITER = """
import sys
from fahras.index import Index
index = Index(sys.argv[1])
for number in range(6):
    index.add(f"خبر {sys.argv[2]}{number}", id=f"{sys.argv[2]}{number}", enrich=False)
    print(f"{sys.argv[2]}{number}", flush=True)
"""
READER = """
import sys
from fahras import FahrasError, Index
index = Index(sys.argv[1])
try:
    index.add("خبر", enrich=False)
except FahrasError as error:
    print(index.search("جديد").hits[0].id, len(list(index)), error)
"""


def found(path, query):
    with Index(path) as index:
        return sorted(hit.id for hit in index.search(query, 100).hits)


def test_kills_lose_no_acknowledged_write(tmp_path):
    benchmark = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "index_kills.py")
    assert benchmark["kill_repeatedly"](tmp_path / "index", 3) > 0


def test_readers_answer_while_two_processes_make_and_fill_one_index(tmp_path):
    path = tmp_path / "index"
    command = [sys.executable, "-c", WRITER, path]
    with (
        subprocess.Popen([*command, "a"], stdout=subprocess.PIPE, text=True) as first,
        subprocess.Popen([*command, "b"], stdout=subprocess.PIPE, text=True) as second,
        Index(path) as reader,
    ):
        for names in zip(first.stdout, second.stdout, strict=True):
            assert {name.strip() for name in names} <= {hit.id for hit in reader.search("خبر", 100).hits}
        assert reader.search("خبر", total=True).total == 12


def test_a_reader_does_not_wait_for_a_writer(fill):
    index = fill(a="خبر")
    with folder.lock(index.folder):
        index._record.remove(["other"])  # the record is now ahead, as in the middle of a write
        assert found(index.folder, "خبر") == ["a"]


def test_of_threads_that_edit_one_revision_only_one_wins(fill):
    index = fill(a="خبر")
    with ThreadPoolExecutor(4) as pool:
        edits = [pool.submit(index.add, f"نسخة {n}", id="a", revision=1, enrich=False) for n in range(4)]
    assert sorted(isinstance(edit.exception(), ConflictError) for edit in edits) == [False, True, True, True]


@pytest.mark.parametrize("lost", ["marker", "commit"])
def test_the_inverted_index_catches_up(fill, tmp_path, lost):
    index = fill(a="خبر قديم", b="خبر قديم", c="خبر قديم")
    before = shutil.copytree(index.folder, tmp_path / "before")
    fill(a="خبر جديد", d="خبر جديد").remove("b")
    index.close()
    (inverted,) = index.folder.glob("terms-*")
    shutil.copy(before / "terms.json", index.folder)
    if lost == "commit":
        shutil.copytree(before / inverted.name, inverted, dirs_exist_ok=True)
    assert (found(index.folder, "جديد"), found(index.folder, "خبر")) == (["a", "d"], ["a", "c", "d"])
    assert inverted.exists(), "it was rebuilt, not caught up"


@pytest.mark.parametrize("damaged", ["terms.json", "terms-*/meta.json", "terms-*/*.idx"])
def test_a_damaged_inverted_index_is_rebuilt(fill, damaged):
    index = fill(a="خبر")
    index.close()
    for path in index.folder.glob(damaged):
        path.write_bytes(b"")
    assert found(index.folder, "خبر") == ["a"]


@pytest.mark.parametrize("suffix", ["idx", "term", "pos", "fast", "fieldnorm"])
def test_damage_that_only_a_search_meets_names_its_remedy(fill, suffix):
    index = fill(**{f"d{number}": f"خبر جديد w{number}" for number in range(300)})
    index.close()
    (path,) = index.folder.glob(f"terms-*/*.{suffix}")
    whole = path.read_bytes()
    path.write_bytes(b"\xff" * (len(whole) - 150) + whole[-150:])
    for read in (lambda: index.search('"خبر جديد" w7', total=True), lambda: index.similar("d7")):
        try:
            read()
        except FahrasError as error:
            assert "fahras index rebuild" in str(error)
    index.rebuild()
    assert found(index.folder, '"جديد w7"') == ["d7"]


@pytest.mark.parametrize("state", ["closed", "open elsewhere", "of another analyser"])
def test_a_read_only_index_is_searched_and_refuses_writes(fill, state):
    prefix = ["setpriv", "--bounding-set=-dac_override"] if sys.platform == "linux" and os.geteuid() == 0 else []
    if sys.platform == "win32" or (prefix and not shutil.which("setpriv")):
        pytest.skip("permissions do not bind here")
    index = fill(a="خبر قديم", b="خبر جديد")
    if state != "open elsewhere":
        index.close()
    if state == "of another analyser":
        (index.folder / "terms.json").write_text('["0123456789ab", "older-1", 2]')
    paths = {index.folder, *index.folder.rglob("*")}
    for path in paths:
        path.chmod(0o555)
    try:
        reader = subprocess.run([*prefix, sys.executable, "-c", READER, index.folder], capture_output=True, text=True)
        assert {index.folder, *index.folder.rglob("*")} == paths
    finally:
        for path in paths:
            path.chmod(0o755)
    assert reader.stdout.startswith("b 2 ") and "cannot be written" in reader.stdout, reader.stderr


def test_whoever_may_read_the_marker_may_read_the_inverted_index(fill):
    path = fill(a="خبر").folder
    assert {each.stat().st_mode for each in path.glob("terms-*/*.json")} == {(path / "terms.json").stat().st_mode}


def test_many_batches_make_one_segment(index, monkeypatch):
    monkeypatch.setattr(bulk, "BATCH_SIZE", 1)
    index.add_many(["خبر"] * 6, enrich=False)
    assert index.statistics().searcher.num_segments == 1


@pytest.mark.parametrize("writer", ["thread", "process"])
def test_a_stalled_bulk_write_lets_others_write(index, monkeypatch, writer):
    monkeypatch.setattr(bulk, "BATCH_SIZE", 1)

    def documents():
        yield from ["خبر"] * 6
        if writer == "thread":
            index.add("خبر", enrich=False)
        else:
            subprocess.run([sys.executable, "-c", WRITER, index.folder, "a"], check=True, timeout=60)
        assert index.search("خبر", total=True).total == len(index) > 6
        yield "خبر"

    assert index.add_many(documents(), enrich=False).new == 7
    assert index.search("خبر", total=True).total == len(index)


def test_a_damaged_record_names_its_remedy(fill):
    index = fill(a="خبر")
    index.close()
    with closing(sqlite3.connect(index.folder / folder.RECORD)) as connection, connection:
        connection.execute("UPDATE documents SET choices = x'ff'")
    with pytest.raises(FahrasError, match="Remove it"):
        index.search("خبر")
    index.remove("a")
    index.close()
    (index.folder / folder.RECORD).write_bytes(b"not a database" * 9999)
    with pytest.raises(FahrasError, match="backup"):
        index.search("خبر")


@pytest.mark.parametrize("room", [0, 100_000, 400_000])
def test_a_full_disk_is_an_error_and_loses_nothing(fill, room):
    resource = pytest.importorskip("resource")
    index = fill(a="خبر")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(FahrasError, match="free space"):
            fill(b=" ".join(f"w{number * 2654435761 % 2**32:x}" for number in range(25_000)))
        assert [hit.id for hit in index.search("خبر").hits] == ["a"]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert fill(c="خبر").search("", count_by=["tags"], total=True).total == len(index)
    assert found(index.folder, "خبر") == ["a", "c"]


def test_many_threads_each_find_what_they_wrote(fill):
    index = fill(first="خبر")

    def work(thread):
        for name in (f"t{thread}x{step}" for step in range(3)):
            if thread % 2:
                index.add(f"خبر {name}", id=name, enrich=False)
            assert [hit.id for hit in index.search(name).hits] == [name] * (thread % 2)

    with ThreadPoolExecutor(32) as pool:
        list(pool.map(work, range(32)))
    assert index.search("خبر", total=True).total == 49


def test_another_analyser_rebuilds_the_index(fill, monkeypatch):
    index = fill(a="خبر")
    (old,) = index.folder.glob("terms-*")
    monkeypatch.setattr(terms, "VERSION", "newer-1")
    monkeypatch.setattr(folder, "ANALYZER_VERSION", "newer")
    assert found(index.folder, "خبر") == ["a"]
    assert not old.exists()
    assert json.loads((index.folder / "fahras.json").read_bytes())["analyzer"] == "newer"


def test_a_restored_record_takes_the_search_back_with_it(fill, tmp_path):
    index = fill(a="خبر")
    index.close()
    shutil.copy(index.folder / folder.RECORD, tmp_path / "backup")
    fill(b="خبر").close()
    shutil.copy(tmp_path / "backup", index.folder / folder.RECORD)
    assert index.search("خبر", total=True).total == 1


def test_a_missing_record_is_an_error_not_an_empty_index(fill):
    index = fill(a="خبر")
    index.close()
    (index.folder / folder.RECORD).unlink()
    with pytest.raises(FahrasError, match="backup"):
        found(index.folder, "خبر")


@pytest.mark.parametrize("name", ["notes.txt", folder.RECORD, "fahras.json"])
def test_a_strangers_folder_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    for path in (tmp_path, tmp_path / name):
        with pytest.raises(FahrasError, match="document index"):
            Index(path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]
