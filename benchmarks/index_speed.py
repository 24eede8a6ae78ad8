"""Indexing, querying and adding one document: Fahras beside bm25s + PyStemmer, each in a fresh process.

    python benchmarks/index_speed.py articles.jsonl questions.jsonl --all

Both files hold JSON lines with a `text` field, plain or xz-compressed. The articles are cut into passages, which are
the documents. `--all` adds a million short documents and the kills of index_kills.py to the comparison.
"""

import argparse
import json
import lzma
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count, islice
from pathlib import Path

SHORT_WORDS = 15
SINGLE_ADDS = 40
THREADS, CROWD_SECONDS = 32, 8


def texts_of(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from (json.loads(line)["text"] for line in lines)


def passages(articles, length):
    """Once the articles are used up, they are cut again at other places."""
    for shift in count():
        for text in texts_of(articles):
            words = text.split()[shift * 7 :]
            yield from (" ".join(words[at : at + length]) for at in range(0, len(words), length))


def write(path, texts):
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps({"id": str(n), "text": t}, ensure_ascii=False) + "\n" for n, t in enumerate(texts))
    return path


def clocks():
    """Wall seconds, and CPU seconds with those of finished workers."""
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), time.process_time() + workers.ru_utime + workers.ru_stime


def timed(work):
    before = clocks()
    work()
    return [after - start for start, after in zip(before, clocks(), strict=True)]


def median_ms(work, items):
    times = [timed(lambda item=item: work(item)) for item in items]
    return [1000 * statistics.median(column) for column in zip(*times, strict=True)]


def peer(corpus, queries):
    import bm25s
    import Stemmer

    texts, stemmer, retriever = list(texts_of(corpus)), Stemmer.Stemmer("arabic"), bm25s.BM25()
    options = {"stopwords": None, "stemmer": stemmer, "show_progress": False}  # bm25s has no Arabic stop words
    indexing = timed(lambda: retriever.index(bm25s.tokenize(texts, **options), show_progress=False))

    def search(query):
        retriever.retrieve(bm25s.tokenize(query, return_ids=False, **options), k=10, show_progress=False)

    return {"index": indexing, "query": median_ms(search, texts_of(queries))}


def fahras(corpus, queries, folder, stage):
    from fahras.index import Document, Index
    from fahras.parallel import cores

    documents = [Document(text, str(number)) for number, text in enumerate(texts_of(corpus))]
    index, asked = Index(folder, "starter", workers=cores()), list(texts_of(queries))
    figures = {"index": timed(lambda: index.add_many(documents, enrich=stage == "final"))}
    figures["query"] = median_ms(index.search, asked)
    figures["again"] = median_ms(index.search, asked)
    figures["snippets"] = median_ms(lambda query: [hit.snippet for hit in index.search(query).hits], asked)

    def add_and_find(number):
        index.add(f"{documents[number].text} new{number}", id=f"new{number}")
        assert index.search(f"new{number}").hits[0].id == f"new{number}"

    figures["add"] = median_ms(add_and_find, range(SINGLE_ADDS))
    numbers = count(SINGLE_ADDS)
    crowd = [lambda: add_and_find(next(numbers)), lambda: index.search(random.choice(asked))] * (THREADS // 2)
    with ThreadPoolExecutor(THREADS) as pool:
        waits = list(pool.map(repeated, crowd))
    return figures | {"writers": waits[0::2], "readers": waits[1::2]}


def repeated(work):
    """The wall time of each call, in milliseconds."""
    waits, end = [], time.perf_counter() + CROWD_SECONDS
    while time.perf_counter() < end:
        waits.append(1000 * timed(work)[0])
        time.sleep(0.05)
    return waits


def in_fresh_process(*arguments):
    return json.loads(subprocess.check_output([sys.executable, __file__, "--measure", *map(str, arguments)]))


def report(work, unit, ours, theirs=None):
    cells = [f"{ours[0]:.2f} {unit} ({ours[1]:.2f})"]
    if theirs:
        cells += [
            f"{theirs[0]:.2f} {unit} ({theirs[1]:.2f})",
            f"{theirs[0] / ours[0]:.2f}x ({theirs[1] / ours[1]:.2f}x)",
        ]
    print(work, *cells, sep="\t", flush=True)


def compare(scratch, articles, queries, stage, documents, words):
    corpus = write(scratch / "corpus.jsonl", islice(passages(articles, words), documents))
    theirs = in_fresh_process("peer", corpus, queries)
    ours = in_fresh_process("fahras", corpus, queries, scratch / stage, stage)
    report(f"{stage} index of {documents:,}", "s", ours["index"], theirs["index"])
    report("  one query", "ms", ours["query"], theirs["query"])
    report("  one query, its words met before", "ms", ours["again"], theirs["query"])
    report("  one query, its ten snippets read", "ms", ours["snippets"], theirs["query"])
    report("  add one, enrich it and find it", "ms", ours["add"])
    for role in ("writers", "readers"):
        waits, fewest = list(chain(*ours[role])), min(map(len, ours[role]))
        times = f"median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms"
        print(
            f"  {THREADS // 2} {role} of {THREADS} threads",
            f"{len(waits)} calls, at least {fewest} each",
            times,
            sep="\t",
        )


def resident_megabytes(pid):
    """Of a process and its descendants, without mapped files, which the system can drop. Linux only."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return int(status.split("RssAnon:")[1].split()[0]) / 1024 + sum(map(resident_megabytes, children))
    except (OSError, IndexError):
        return 0


def at_scale(scratch, articles, documents):
    corpus, folder = write(scratch / "short.jsonl", islice(passages(articles, SHORT_WORDS), documents)), scratch / "big"
    command, memory = [sys.executable, "-m", "fahras"], []

    def add():
        with subprocess.Popen([*command, "index", "add", "--initial-only", "--index", folder, "-i", corpus]) as process:
            while process.poll() is None:
                memory.append(resident_megabytes(process.pid))
                time.sleep(0.2)
        assert not process.returncode

    report(f"fahras index add, {documents:,} of {SHORT_WORDS} words", "s", timed(add))
    quarters = [max(memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4], default=0) for n in range(4)]
    print("  peak memory of all processes, by quarter of the run", *(f"{peak:.0f} MB" for peak in quarters), sep="\t")
    print(f"  on disk\t{sum(path.stat().st_size for path in folder.rglob('*')) / 1e6:.0f} MB")
    search = [*command, "search", "--index", folder, "تاريخ المدينة"]
    report(
        "  fahras search, whole process", "s", timed(lambda: subprocess.run(search, capture_output=True, check=True))
    )


def main():
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps({"peer": peer, "fahras": fahras}[sys.argv[2]](*map(Path, sys.argv[3:5]), *sys.argv[5:])))
        return
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("articles", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--words", type=int, default=80, help="in a passage")
    parser.add_argument("--initial", type=int, default=100_000, help="documents for the initial index")
    parser.add_argument("--final", type=int, default=100_000, help="documents with phrases and concepts too")
    parser.add_argument("--short", type=int, default=0, help="short documents for the test of memory")
    parser.add_argument("--all", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    subprocess.run(
        [sys.executable, "-c", "from fahras import Fahras; Fahras('starter').keyphrases('كتاب')"], check=True
    )
    print(f"load {os.getloadavg()[0]:.1f}; wall time (CPU time)\tfahras\tbm25s\tratio")
    with tempfile.TemporaryDirectory() as name:
        scratch, asked = Path(name), list(texts_of(options.questions))
        queries = write(scratch / "queries.jsonl", random.Random(0).sample(asked, min(len(asked), 800)))
        for stage in ("initial", "final"):
            if documents := getattr(options, stage):
                compare(scratch, options.articles, queries, stage, documents, options.words)
        if options.short or options.all:
            at_scale(scratch, options.articles, options.short or 1_000_000)
    if options.all:
        subprocess.run([sys.executable, Path(__file__).with_name("index_kills.py")], check=True)


if __name__ == "__main__":
    main()
