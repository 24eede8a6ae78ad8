"""Make an archive of stored folders with the Fahras that is installed: python -m tests.stored.make RECIPE OUT.zip

Add an archive when a format changes. Never make an old one again: later releases must open what users have.
"""

import shlex
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.samples import news, write_jsonl
from tests.wiki import dump

RECIPES = {
    "folders": [
        "kb build ../wiki.xml --out base",
        "kb build ../topics.csv --over base --out layer",
        "kb add 'نجيب محفوظ' --alias 'أديب نوبل' --type person --kb layer",
        "train tags ../news.jsonl --kb base --out tags",
        "train keyphrases ../news.jsonl --kb base --out keyphrases",
        "train keyphrases ../news.jsonl --kb base --method bayes --out keyphrases-bayes",
        "index add --input ../news.jsonl --kb base --index index",
        "index choose n1 --accept المدرب --reject-tag القاهرة --index index",
        "index remove n2 --index index",
    ],
    "classes": ["train classes ../news.jsonl --out classes"],
    "kernel": [
        "train classes ../news.jsonl --method okapi-rbf --out classes-rbf",
        "train classes ../news.jsonl --method ngram-okapi --pca 5 --out classes-pca",
    ],
}


def main(recipe, out):
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(out, "x", zipfile.ZIP_DEFLATED) as archive:
        Path(scratch, "wiki.xml").write_bytes(dump())
        Path(scratch, "topics.csv").write_text("label,uri\nالزراعة المائية,urn:example:1\n", encoding="utf-8")
        write_jsonl(Path(scratch, "news.jsonl"), news())
        stored = Path(scratch, "stored")
        stored.mkdir()
        for command in RECIPES[recipe]:
            subprocess.run([sys.executable, "-m", "fahras", *shlex.split(command)], cwd=stored, check=True)
        for path in sorted(stored.rglob("*")):
            archive.write(path, path.relative_to(stored))


if __name__ == "__main__":
    main(*sys.argv[1:])
