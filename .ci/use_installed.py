"""Do the main jobs with an installed Fahras, in the current folder. The clone is on the path, but not its src."""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import fahras
from fahras.formats.documents import read_documents
from tests.samples import news, write_jsonl
from tests.server.serving import serving

SOURCE = Path(__file__).parents[1] / "src" / "fahras"
INSTALLED = Path(fahras.__file__).parent
HEADLINE = "زيدان: أخشى أن يسقط ريال مدريد مجددا"


def run(*arguments):
    command = [Path(sys.executable).with_name("fahras"), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def check_files():
    assert INSTALLED.resolve().is_relative_to(Path(sys.prefix).resolve()), INSTALLED
    tracked = subprocess.run(["git", "ls-files"], cwd=SOURCE, capture_output=True, encoding="utf-8").stdout
    missing = [name for name in tracked.splitlines() if not (INSTALLED / name).exists()]
    assert not missing, missing


def check_commands():
    assert version("fahras") in run("--version")
    assert "ريال مدريد" in run("tag", HEADLINE)
    write_jsonl(Path("أخبار.jsonl"), news() * 30)
    run("analyze", "--input", "أخبار.jsonl", "--output", "نتائج.xlsx", "--workers", "2")
    assert [row.text for row in read_documents(Path("نتائج.xlsx"))] == [item["text"] for item in news() * 30]
    write_jsonl(Path("أرشيف.jsonl"), news())
    for kind in ("tags", "classes"):
        run("train", kind, "أرشيف.jsonl", "--out", kind)
    assert json.loads(run("classify", "--model", "classes", "-f", "jsonl", "فاز المنتخب بهدفين"))["label"] == "رياضة"
    run("index", "add", "--input", "أرشيف.jsonl")
    assert "أوبك" in run("search", "أوبك")


def check_editor():
    editor = INSTALLED / "server" / "editor"
    with serving("--model", "tags", "--model", "classes") as server:
        assert "editor/app.js" in server.client.get("").raise_for_status().text
        for path in editor.iterdir():
            assert server.client.get(f"editor/{path.name}").content == path.read_bytes(), path
        found = server.client.post("api/analyze", json={"text": HEADLINE}).raise_for_status().json()
        assert "ريال مدريد" in [entity["concept"] for entity in found["entities"]]
        assert server.client.get("api/search", params={"query": "أوبك"}).json()["hits"]


if __name__ == "__main__":
    check_files()
    check_commands()
    check_editor()
    print(f"Fahras {version('fahras')} works as installed.")
