"""How good ranked descriptors and query scores are, and how long a description takes.

    python benchmarks/kernel_descriptors.py --keyphrases akec.jsonl logmani.jsonl.xz --collection arcd

A descriptor is right if it is one of the text's keyphrases or a part of one. Queries rank all of a BEIR collection.
"""

import argparse
import resource
import time
from pathlib import Path

import numpy as np

from fahras import Fahras
from fahras.classes.kernel.sources import entry_of
from fahras.formats.beir import beir_file
from fahras.formats.records import read_records

TOP = 10
QUERIES = 100
RANKINGS = {
    "count": lambda descriptor: -len(descriptor.spans),
    "plain_weight": lambda descriptor: -descriptor.plain_weight,
    "weight": lambda descriptor: -descriptor.weight,
}


def descriptors(engine, path):
    shares = []
    for record in read_records(path, {}, ["text", "keyphrases"]):
        gold = "".join(f" {entry_of(phrase)} |" for phrase in record.texts("keyphrases"))
        found = sorted(engine.describe(record.text("text")).descriptors, key=lambda descriptor: descriptor.spans[0])
        shares.append([sum(f" {d.term} " in gold for d in sorted(found, key=by)[:TOP]) for by in RANKINGS.values()])
    figures = ", ".join(
        f"by {name} {share / TOP:.3f}" for name, share in zip(RANKINGS, np.mean(shares, 0), strict=True)
    )
    print(f"{path.name}: precision at {TOP} {figures}", flush=True)


def queries(engine, folder):
    texts, questions = (
        {
            record.text("_id"): record.text("text")
            for record in read_records(beir_file(folder, part), {}, ["_id", "text"])
        }
        for part in ("corpus", "queries")
    )
    judged = list(read_records(beir_file(folder, "qrels"), {}, ["query-id", "corpus-id"]))
    judged = judged[:: len(judged) // QUERIES][:QUERIES]
    graphs = {name: engine.describe(texts[name]) for name in (record.text("corpus-id") for record in judged)}
    weights = [{d.term: d.plain_weight for d in graph.descriptors} for graph in graphs.values()]
    ranks = []
    for record in judged:
        question, wanted = questions[record.text("query-id")], list(graphs).index(record.text("corpus-id"))
        terms = [d.term for d in engine.describe(question).descriptors]
        by_graph = np.array([graph.score(question) for graph in graphs.values()])
        by_okapi = np.array([sum(plain.get(term, 0) for term in terms) for plain in weights])
        ranks.append([(scores >= scores[wanted]).sum() for scores in (by_graph, by_okapi)])
    by_graph, by_okapi = (1 / np.array(ranks)).mean(axis=0)
    print(
        f"{folder.name}, {len(graphs)} texts: MRR by the graph {by_graph:.3f}, by summed plain weights {by_okapi:.3f}"
    )


def timings(engine, paths):
    words = [
        word for path in paths for record in read_records(path, {}, ["text"]) for word in record.text("text").split()
    ]
    whole = " ".join(words)
    long = (whole * (5_500_000 // len(whole) + 1))[:5_500_000]
    for name, text in (("2,000 words", " ".join(words[:2000])), (f"{len(long.encode()) / 1e6:.0f} MB", long)):
        start = time.process_time()
        description = engine.describe(text)
        middle = time.process_time()
        description.score(" ".join(d.label for d in description.descriptors[:5]))
        sizes = f"{len(description.descriptors):,} terms, {len(description.edges):,} edges"
        print(f"{name} ({sizes}): {middle - start:.3f} CPU s, a query {time.process_time() - middle:.3f} CPU s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keyphrases", type=Path, nargs="+", required=True)
    parser.add_argument("--collection", type=Path)
    parser.add_argument("--kb", default="starter")
    arguments = parser.parse_args()
    engine = Fahras(arguments.kb)
    engine.describe("نص قصير يفتح المعجم")
    timings(engine, arguments.keyphrases)
    for path in arguments.keyphrases:
        descriptors(engine, path)
    if arguments.collection:
        queries(engine, arguments.collection)


if __name__ == "__main__":
    main()
