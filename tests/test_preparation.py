"""Preparing a base changes how fast it answers, and nothing else."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from fahras import Fahras, FahrasError, preparation
from fahras.knowledge import prepared, reading
from fahras.knowledge.build import build
from fahras.storage import MANIFEST, PREPARED
from tests.wiki import PAGES, dump

TEXTS = [
    "زار الرئيس الفرنسي القاهرة، والتقى زيدان لاعب ريال مدريد في مصر وبمدريد.",
    "كُتُبٌ وكَتَبَ وكتب: أيضاً قال سامر الخطيب إنّ النفطَ في مِصْرَ قليل \ud83d",
    "",
]


@pytest.fixture
def folder(engine_on):
    return engine_on(PAGES).kb.folder


@pytest.fixture
def analysed(monkeypatch):
    """The words that a reader had to analyse."""
    words, analyze_word = [], reading.analyze_word
    for module in (reading, prepared):
        monkeypatch.setattr(module, "analyze_word", lambda typed: words.append(typed) or analyze_word(typed))
    return words


def answers(folder):
    return list(Fahras(folder).pipe(TEXTS))


def prepare(folder):
    preparation.prepare(Fahras(folder).kb, 6000)


def test_common_words_are_recalled_and_no_result_changes(folder, analysed):
    before = answers(folder)
    assert before[0].entities
    assert "الرئيس" in analysed
    prepare(folder)
    analysed.clear()
    assert answers(folder) == before
    assert "الرئيس" not in analysed
    assert "وكَتَبَ" in analysed


def test_a_table_serves_a_process_that_hashes_strings_otherwise(folder):
    text = "أسعار النفط ترتفع. سعر النفط وأسعارُ النفطِ، وبأسعار النفط."
    expected = [[phrase.text, len(phrase.spans)] for phrase in Fahras(folder).keyphrases(text)]
    prepare(folder)
    program = "import fahras, json, sys; found = fahras.Fahras(sys.argv[1]).keyphrases(sys.argv[2])\n"
    program += "print(json.dumps([[phrase.text, len(phrase.spans)] for phrase in found]))"
    command = [sys.executable, "-c", program, folder, text]
    assert json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "7"})) == expected


def test_an_added_name_is_found_though_its_word_was_prepared(folder, analysed):
    prepare(folder)
    Fahras(folder).add_concept("نادي الأمل", ["الأمل"], type="organization")
    analysed.clear()
    engine = Fahras(folder)
    assert "نادي الأمل" in [engine.kb.titles[link.sense.concept] for link in engine.read("فاز الأمل")[1]]
    assert "الأمل" not in analysed
    before = answers(folder), engine.analyze("فاز الأمل")
    prepare(folder)
    assert (answers(folder), Fahras(folder).analyze("فاز الأمل")) == before


@pytest.mark.parametrize(
    "fault", ["another release", "cut short", "zeroed past what the manifest checks", "no manifest"]
)
def test_a_table_that_cannot_be_trusted_is_left_unread(folder, analysed, monkeypatch, fault):
    before = answers(folder)
    prepare(folder)
    if fault == "cut short":
        os.truncate(folder / PREPARED / "records.npy", 1000)
    elif fault == "no manifest":
        (folder / PREPARED / MANIFEST).write_bytes(b"")
    elif fault.startswith("zeroed"):
        np.load(folder / PREPARED / "records.npy", mmap_mode="r+")[:] = 0
        manifest = json.loads((folder / PREPARED / MANIFEST).read_bytes())
        (folder / PREPARED / MANIFEST).write_text(json.dumps(manifest | {"checksums": {}}))
    else:
        monkeypatch.setattr(preparation, "_code_stamp", lambda: "later")
    analysed.clear()
    assert answers(folder) == before
    assert "الرئيس" in analysed
    prepare(folder)
    analysed.clear()
    assert answers(folder) == before
    assert "الرئيس" not in analysed


def test_a_table_serves_only_the_base_that_it_was_made_for(folder):
    before = Fahras(folder).kb
    (folder.parent / "fewer.xml").write_bytes(dump(dict(list(PAGES.items())[:4])))
    build([folder.parent / "fewer.xml"], folder)
    with pytest.raises(FahrasError, match="built again"):
        preparation.prepare(before, 6000)
    prepare(folder)
    assert preparation.prepared_count(Fahras(folder).kb) == 6000
    assert preparation.prepared_count(before) == 0


def test_the_starter_is_prepared_on_first_use(starter, analysed):
    Fahras("starter").tag(TEXTS[0])
    assert "الرئيس" not in analysed
    assert "وبمدريد" in analysed


def test_the_command_prepares_a_base_that_can_then_be_built_again(folder, run):
    def count():
        return json.loads(run("kb", "info", folder, "--topics", 0, "-f", "jsonl").stdout)["prepared_words"]

    assert count() == 0
    assert run("kb", "prepare", folder).returncode == 0
    assert count() == preparation.WORDS
    assert run("kb", "build", folder.parent / "pages.xml", "--out", folder).returncode == 0
    assert not (folder / PREPARED).exists()
