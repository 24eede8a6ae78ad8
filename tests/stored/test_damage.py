"""A damaged folder is refused by name, and a damaged cache is compiled again."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from fahras import Fahras, FahrasError, storage
from fahras.keyphrases.training import train_keyphrases
from tests.samples import news

TEXT = "ارتفعت أسعار النفط في القاهرة"
DAMAGES = {
    "cut": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "missing": None,
    "garbled": lambda data: random.Random(0).randbytes(len(data)),
    "one bit": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
}


def damage(path, how):
    path.unlink() if DAMAGES[how] is None else path.write_bytes(DAMAGES[how](path.read_bytes()))


@pytest.fixture(params=["base", "tags", "classes", "keyphrases"])
def stored(request, wiki, tmp_path):
    """A new folder, and a use of it."""
    folder = tmp_path / "stored"
    if request.param == "base":
        shutil.copytree(wiki.kb.folder, folder)
        return folder, lambda: Fahras(folder).tag(TEXT)
    if request.param == "tags":
        wiki.train_tags([(item["text"], item["tags"]) for item in news()], folder)
        return folder, lambda: wiki.tag(TEXT, model=folder)
    if request.param == "classes":
        wiki.train_classes([(item["text"], item["label"]) for item in news()], folder)
        return folder, lambda: wiki.classify(TEXT, folder)
    train_keyphrases([(item["text"], item["keyphrases"]) for item in news()], folder, wiki.kb, "default")
    return folder, lambda: wiki.keyphrases(TEXT, model=folder)


def test_damage_to_any_file_is_named(stored):
    folder, use = stored
    for path in sorted(folder.iterdir()):
        whole = path.read_bytes()
        for how in DAMAGES if whole else ["missing"]:
            damage(path, how)
            with pytest.raises(FahrasError, match=path.name):
                use()
            path.write_bytes(whole)
    assert use()


def test_a_newer_releases_folder_asks_for_an_upgrade(stored):
    folder, use = stored
    manifest = json.loads((folder / storage.MANIFEST).read_bytes())
    (folder / storage.MANIFEST).write_text(json.dumps({"kind": manifest["kind"], "format": 99}), encoding="utf-8")
    with pytest.raises(FahrasError, match="Upgrade"):
        use()


@pytest.mark.parametrize("how", DAMAGES)
@pytest.mark.parametrize("name", ["small", "inner/large", storage.MANIFEST])
def test_a_damaged_cache_is_filled_again_by_one_of_those_who_need_it(monkeypatch, tmp_path, name, how):
    monkeypatch.setenv("FAHRAS_HOME", str(tmp_path))
    files, fills = {"small": b"some bytes", "inner/large": bytes(5_000_000)}, []

    def fill(draft):
        fills.append(draft)
        (draft / "inner").mkdir()
        for each, data in files.items():
            (draft / each).write_bytes(data)

    damage(storage.cached("thing", fill) / name, how)
    with ThreadPoolExecutor(3) as threads:
        (folder,) = set(threads.map(storage.cached, ["thing"] * 3, [fill] * 3))
    assert {each: (folder / each).read_bytes() for each in files} == files
    assert len(fills) == 2
