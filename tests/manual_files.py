"""Small stand-ins, made on demand, for the files and folders that the manual's examples read."""

import bz2
import csv
import re
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

import openpyxl

from fahras.corpus import build_corpus
from tests.samples import news, write_jsonl
from tests.wiki import dump

_NAME = r"""(?<![^\s"'=@])[\w-][\w./-]*+(?![^\s"'])"""
_WRITTEN = r"""(?:--(?:out|output|train|plot|graph|runs) |-o |> ?|\b(?:out|train|test)=["'])([\w./-]+)"""


def supply(code):
    """Make what the code reads and the current folder lacks, and clear away files that it writes anew."""
    written = {*re.findall(_WRITTEN, code), *re.findall(r"corpus split .*--test (\S+)", code)}
    for name in written:
        if Path(name).is_file() and "--force" not in code:
            Path(name).unlink()
    for name in dict.fromkeys(re.findall(_NAME, re.sub("# .*", "", code))):
        make = next((make for pattern, make in MAKERS.items() if fnmatch(name, pattern)), None)
        if make and name not in written and not Path(name).exists():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            make(Path(name))


def _rows():
    cells = ([" | ".join(cell) if isinstance(cell, list) else cell for cell in item.values()] for item in news())
    return [list(news()[0]), *cells]


def _table(rows):
    def write(path):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(rows)

    return write


def _text(content):
    return lambda path: path.write_text(content, encoding="utf-8")


def _records(path):
    mention = {"start": 4, "end": 13, "concept": None, "type": "organization"}
    return write_jsonl(path, [item | {"mentions": [mention]} for item in news()])


def _workbook(path):
    book = openpyxl.Workbook()
    for row in _rows():
        book.active.append(row)
    book.save(path)


def _pages(folder):
    folder.mkdir()
    for item in news():
        head = f'<title>{item["title"]}</title><meta name="keywords" content="{",".join(item["keyphrases"])}">'
        body = f"<article><p>{item['text']}</p></article>"
        _text(f"<html><head>{head}</head><body>{body}</body></html>")(folder / f"{item['id']}.html")


def _beir(folder):
    (folder / "qrels").mkdir(parents=True)
    write_jsonl(folder / "corpus.jsonl", [{"_id": item["id"], "text": item["text"]} for item in news()])
    write_jsonl(folder / "queries.jsonl", [{"_id": "1", "text": "منتخب مصر"}])
    _JUDGED(folder / "qrels" / "test.tsv")


def _rated_sheet(path):
    _command("eval sheet {news} --out {path}")(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    for number, row in enumerate(rows):
        row[header.index("relevant")] = int(number % 3 > 0)
    _table([header, *rows])(path)


def _command(words):
    def run(path):
        arguments = words.format(news=_records(Path("samples.jsonl")), path=path).split()
        subprocess.run([sys.executable, "-m", "fahras", *arguments], check=True, capture_output=True)

    return run


_JUDGED = _table([("query-id", "corpus-id", "score"), (1, "n1", 1), (1, "n3", 1)])
_SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:example:1> a skos:Concept ; skos:prefLabel "أسعار النفط"@ar .
<urn:example:2> a skos:Concept ; skos:prefLabel "كرة القدم"@ar .
"""

MAKERS = {
    # The first pattern that fits a name says how it is made.
    "subjects.csv": _table([("label", "uri"), ("تاريخ مصر", "urn:example:1"), ("أسعار النفط", "urn:example:2")]),
    "topics.csv": _table([("label",), ("الزراعة المائية",)]),
    "expert-?.csv": _rated_sheet,
    "queries.csv": _table([("id", "text"), (1, "منتخب مصر")]),
    "judged.csv": _JUDGED,
    "topics.txt": _text("<top>\n<num> Number: 1\n<title> منتخب مصر\n</top>\n"),
    "qrels.txt": _text("1 0 n1 1\n1 0 n3 1\n"),
    "*.run": _text("1 Q0 n3 1 2.0 peer\n1 Q0 n9 2 1.0 peer\n"),
    "*.ttl": _text(_SKOS),
    "*.xml.bz2": lambda path: path.write_bytes(bz2.compress(dump())),
    "*.trec": lambda path: build_corpus(_records(Path("samples.jsonl")), out=path),
    "*.jsonl": _records,
    "*.[ct]sv": _table(_rows()),
    "*.xlsx": _workbook,
    "*.txt": _text("\n".join(item["text"] for item in news()[::5])),
    "arcd/": _beir,
    "saved-pages": _pages,
    "*/": _pages,
    "archive": _command("index add --input {news} --index {path}"),
    "newsroom": _command("train tags {news} --out {path}"),
    "sections": _command("train classes {news} --out {path}"),
}
