"""Time each feature through the library, the command and HTTP, beside its peer, with peak memory, as one table.

    python benchmarks/everything.py labelled-news.jsonl --kb BASE [--dump pages.xml.bz2] [--scale 0.01]

The news, JSON lines with a text and a label, is cut into the inputs: tweets of 20 words, articles of 2,000, queries of
5, one text of 10 MB and 100,000 documents. Each figure is wall time in a fresh process, and memory is that of all its
processes without mapped files. A tweet, article or query gives the median of texts not seen before.

- The library's time leaves out imports and loading. It uses one core, except to index and to build.
- The command's is the whole process, and a peer's there is its time to import and load plus its time in the library.
- HTTP is a warm server. Big inputs go in batches at the server's limits, to a worker for each core.

A peer that reaches --cap is marked ~ if its time is scaled up from what it did, and > if it was stopped.
"""

import argparse
import json
import os
import pickle
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import httpx
from everything_features import BM25S, FEATURES, ONE_BY_ONE, TEXTS, WARMING, seconds_of, sklearn_training
from http_speed import serving, serving_annif, train_annif
from index_speed import passages, texts_of, write
from measuring import Memory, run_process

from fahras import parallel
from fahras.formats.classed import read_classed
from fahras.server import limits

FAHRAS = [sys.executable, "-m", "fahras"]
INTERFACES = ("library", "command", "http")
SIZES = (*TEXTS, "query", "labelled", "dump")
LONG_BYTES, MANY, COMMAND_RUNS = 10_000_000, 100_000, 5
LOADING_SECONDS = 60
"""Allowed to a peer beyond its cap."""


class Figure(NamedTuple):
    seconds: float
    peak_gb: float | None
    mark: str = ""
    ready: float = 0

    def cells(self):
        shown = f"{1000 * self.seconds:.3g} ms" if self.seconds < 0.9995 else f"{self.seconds:,.1f} s"
        return self.mark + shown, f"{1000 * self.peak_gb:,.0f} MB" if self.peak_gb else ""


def write_inputs(run):
    """Returns what to call each."""
    many, long_bytes = max(int(MANY * run.scale), 20), int(LONG_BYTES * run.scale)
    cuts = {"tweet": (20, 200), "article": (2000, 10), "query": (5, 200), "many": (run.words, many)}
    words = (word for text in passages(run.news, 1000) for word in text.split())
    for size, (length, count) in cuts.items():
        write(run.work / f"{size}.jsonl", (" ".join(islice(words, length)) for _ in range(count)))
    long = bytearray()
    for text in passages(run.news, 1000):
        long += text.encode() + b"\n"
        if len(long) >= long_bytes:
            break
    write(run.work / "long.jsonl", [long[:long_bytes].decode(errors="ignore")])
    examples = list(read_classed(run.news))[:: max(round(1 / run.scale), 1)]
    lines = (json.dumps({"text": text, "label": label}, ensure_ascii=False) + "\n" for text, label in examples)
    (run.work / "labelled.jsonl").write_text("".join(lines), encoding="utf-8")
    return {
        "long": f"{long_bytes / 1e6:g} MB text",
        "many": f"{many:,} documents",
        "labelled": f"{len(examples):,} articles",
    }


class Bench:
    def __init__(self, run):
        self.run, self.work = run, run.work
        folders = {name: run.work / name for name in ("out", "classes", "index", "tags", "sklearn")}
        vars(run).update(folders)
        self.peer = cache(self._peer)

    def library(self, name, size):
        return self._in_process("fahras", name, size)

    def command(self, name, size):
        command = [*FAHRAS, *(word.format(**vars(self.run)) for word in FEATURES[name].command.split())]
        if size in ONE_BY_ONE:
            inputs = [["--", text] for text in self._texts(size)[:COMMAND_RUNS]]
        else:
            inputs = [["--input", self.work / f"{size}.jsonl"] if size in TEXTS else []]
        self._clear()
        runs = [self._quietly([*command, *given]) for given in inputs]
        return Figure(statistics.median(run.seconds for run in runs), max(run.peak_gb for run in runs))

    def http(self, name, size):
        feature, workers = FEATURES[name], 1 if size in ONE_BY_ONE else parallel.cores()
        index = self.run.index if "index" in feature.needs else self.run.out
        models = [word for kind in feature.needs if kind != "index" for word in ("--model", self.work / kind)]
        self._clear()
        with serving("--kb", self.run.kb, "--index", index, "--workers", workers, *models) as server:
            return self._served(partial(send, server.client, feature), server.process, size, workers)

    def prepare(self, name):
        """What a feature works on is made once, and not timed."""
        sources = {
            "classes": ["train", "classes", self.work / "labelled.jsonl", "--out"],
            "index": ["index", "add", "--input", self.work / "many.jsonl", "--index"],
            "tags": ["train", "tags", self.run.archive, "--out"],
        }
        for kind in FEATURES[name].needs:
            if not (self.work / kind).exists():
                self._quietly([*FAHRAS, *sources[kind], self.work / kind, "--kb", self.run.kb])

    def _peer(self, name, size):
        peer, run = FEATURES[name].peer, self.run
        if peer is None or not run.cap:
            return None
        if peer is BM25S and size not in ("many", "query"):  # it cannot add to an index
            return None
        if name == "kb-build" and run.dump.suffix != ".bz2":  # gensim would wait for ever
            return None
        if name == "suggest":
            return self._annif(size) if run.annif else None
        if name == "classify" and not run.sklearn.exists():
            run.sklearn.write_bytes(pickle.dumps(sklearn_training(run)(self._texts("labelled"))))
        try:
            return self._in_process("peer", name, size, run.cap + LOADING_SECONDS)
        except subprocess.TimeoutExpired:
            return Figure(run.cap, None, ">")
        except RuntimeError as error:
            print(f"{peer.name} failed: {error}", file=sys.stderr)
            return None

    def _annif(self, size):
        folder = self.work / "annif"
        folder.mkdir(exist_ok=True)
        train_annif(self.run.annif, self.run.archive, folder)
        with (
            serving_annif(self.run.annif, folder, 1) as (url, process),
            httpx.Client(base_url=url, timeout=120, trust_env=False) as client,
        ):
            return self._served(partial(send, client, FEATURES["suggest"], project="ensemble"), process, size, 1)

    def _served(self, ask, process, size, workers):
        texts = self._texts(size)
        with Memory(process.pid) as memory, ThreadPoolExecutor(2 * workers) as clients:
            list(clients.map(ask, [[WARMING]] * 8 * workers))
            if size in ONE_BY_ONE:
                seconds = statistics.median(seconds_of(ask, [text]) for text in texts)
            else:
                seconds = seconds_of(lambda batches: list(clients.map(ask, batches)), list(within_limits(texts)))
        return Figure(seconds, memory.peak_gb)

    def _in_process(self, side, name, size, cap=None):
        self._clear()
        script, settings = Path(__file__).with_name("everything_features.py"), json.dumps(vars(self.run), default=str)
        with tempfile.TemporaryFile() as output:
            run = self._quietly([sys.executable, script, side, name, size, settings], cap=cap, stdout=output)
            output.seek(0)
            ready, seconds, scaled_up = json.loads(output.readlines()[-1])
        return Figure(seconds, run.peak_gb, "~" * scaled_up, ready)

    def _quietly(self, command, **options):
        log = self.work / "errors.log"
        try:
            with log.open("wb") as errors:
                return run_process(command, stderr=errors, **options)
        except SystemExit:
            raise RuntimeError(log.read_text(encoding="utf-8")[-2000:]) from None

    def _texts(self, size):
        return list(texts_of(self.work / f"{size}.jsonl"))

    def _clear(self):
        shutil.rmtree(self.run.out, ignore_errors=True)


def within_limits(texts):
    batch, characters, most = [], 0, limits.TEXT_CHARACTERS
    for part in (text[start : start + most] for text in texts for start in range(0, len(text), most)):
        if len(batch) == limits.BATCH_DOCUMENTS or characters + len(part) > most:
            yield batch
            batch, characters = [], 0
        batch.append(part)
        characters += len(part)
    yield batch


def send(client, feature, texts, project="tags"):
    documents, options = [{"text": text} for text in texts], feature.options or {}
    if feature.route == "suggest":
        response = client.post(f"v1/projects/{project}/suggest", data=documents[0])
    elif feature.route == "search":
        response = client.post("api/search", json={"query": texts[0], "plain": True})
    elif feature.route == "documents":
        response = client.put("api/documents", json={"documents": documents})
    elif len(texts) == 1:
        response = client.post(f"api/{feature.route}", json=documents[0] | options)
    else:
        response = client.post(f"api/{feature.route}/batch", json={"documents": documents} | options)
    response.raise_for_status()


def cases(run):
    for name in run.features:
        feature = FEATURES[name]
        offered = dict(zip(INTERFACES, (feature.library, feature.command, feature.route), strict=True))
        if {"kb-build": run.dump, "suggest": run.archive}.get(name, True):
            sizes = [size for size in feature.inputs if size in run.sizes]
            yield from ((name, size, way) for size in sizes for way in run.interfaces if offered[way])


def row(bench, name, size, way):
    bench.prepare(name)
    ours = getattr(bench, way)(name, size)
    # Annif is the only peer that has a server.
    theirs = bench.peer(name, size) if way != "http" or name == "suggest" else None
    if not theirs or (way == "command" and name == "search"):  # bm25s is not timed loading an index
        return *ours.cells(), "", "", "", ""
    if way == "command":
        theirs = theirs._replace(seconds=theirs.seconds + theirs.ready)
    ratio = f"{theirs.mark}{theirs.seconds / ours.seconds:.3g}x"
    return *ours.cells(), FEATURES[name].peer.name, *theirs.cells(), ratio


def settings():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("news", type=Path)
    parser.add_argument("--kb", default="starter")
    parser.add_argument("--dump", type=Path, help="A MediaWiki dump, for kb-build. gensim needs it in bz2.")
    parser.add_argument("--archive", type=Path, help="Tagged documents, for suggest.")
    parser.add_argument("--annif", type=Path, help="Annif's command, as the peer of suggest.")
    for name, choices in (("features", list(FEATURES)), ("sizes", SIZES), ("interfaces", INTERFACES)):
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=choices)
    parser.add_argument("--scale", type=float, default=1, help="Of the long text and the numbers of documents.")
    parser.add_argument("--words", type=int, default=30, help="In each of the many documents.")
    parser.add_argument("--cap", type=float, default=60, help="Seconds for a peer on one input. 0 leaves peers out.")
    return parser.parse_args()


def main():
    run, failed = settings(), False
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    subprocess.run([*FAHRAS, "analyze", "--kb", run.kb, WARMING], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as scratch:
        run.work = Path(scratch)
        titles, bench = write_inputs(run), Bench(run)
        print(f"{parallel.cores()} cores, load {os.getloadavg()[0]:.1f}\n")
        print("| Feature | Input | Through | Fahras | Memory | Peer | Its time | Its memory | Ratio |")
        print("|---" * 9 + "|")
        for name, size, way in cases(run):
            try:
                cells = row(bench, name, size, way)
            except (RuntimeError, httpx.HTTPError) as error:  # the rest of a long run is still worth having
                print(error, file=sys.stderr)
                cells, failed = ["failed", *[""] * 5], True
            print("|", " | ".join([name, titles.get(size, size), way, *cells]), "|", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
