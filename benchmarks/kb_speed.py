"""Build a base and tag with it, beside gensim's WikiCorpus, LsiModel and MatrixSimilarity.

    python benchmarks/kb_speed.py DUMP... --texts posts.jsonl --work DIR [--peer tag|build]

A base that is already in DIR/fahras is tagged with but not built again.
"""

import argparse
import itertools
import json
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path

import numpy as np
from measuring import command_seconds, latencies, run_process

FAHRAS = [sys.executable, "-m", "fahras"]
DIMENSIONS = 1000
LATENT_TERMS = 200_000
TURN = 140


def build_with_gensim(dumps, folder):
    """As gensim's own Wikipedia script does: one pass for the dictionary, one to store the counts, then LSI."""
    from gensim import corpora, models, similarities

    def wikis(dictionary):
        return [corpora.WikiCorpus(str(dump), dictionary=dictionary, article_min_tokens=1) for dump in dumps]

    dictionary = corpora.Dictionary(itertools.chain.from_iterable(wiki.get_texts() for wiki in wikis({})))
    dictionary.filter_extremes(no_below=3, no_above=0.1, keep_n=LATENT_TERMS)
    corpora.MmCorpus.serialize(str(folder / "counts.mm"), itertools.chain.from_iterable(wikis(dictionary)))
    tfidf = models.TfidfModel(dictionary=dictionary)
    weighted = tfidf[corpora.MmCorpus(str(folder / "counts.mm"))]
    lsi = models.LsiModel(weighted, DIMENSIONS, dictionary, dtype=np.float32)
    index = similarities.MatrixSimilarity(lsi[weighted], num_features=DIMENSIONS, num_best=10)
    for name, part in {"dictionary": dictionary, "tfidf": tfidf, "lsi": lsi, "index": index}.items():
        part.save(str(folder / name))


def gensim_tagger(kb):
    """gensim's classes holding the base's own space: a query costs the same whoever fitted it."""
    from gensim import corpora, models, similarities

    from fahras.knowledge.arrays import Strings

    words = list(itertools.islice(Strings(kb.parts[0], "terms"), len(kb.term_space)))
    dictionary = corpora.Dictionary([[word] for word in words])
    tfidf, dimensions = models.TfidfModel(dictionary=dictionary), kb.facts["dimensions"]
    lsi = models.LsiModel(None, dimensions, dictionary, dtype=np.float32)
    lsi.projection.u = kb.term_space.bytes * kb.term_space.scales[:, None]
    lsi.projection.s = kb.term_space.singular_values
    index = similarities.MatrixSimilarity(None, num_features=dimensions, num_best=10, corpus_len=len(kb))
    index.index = kb.concept_space.bytes * kb.concept_space.scales[:, None]
    return lambda text: index[lsi[tfidf[dictionary.doc2bow(corpora.wikicorpus.tokenize(text))]]]


def compare_decompositions(sources, folder):
    """The share of one matrix's variance that each SVD captures, since the two builds weigh different terms."""
    from gensim import matutils, models
    from scipy import sparse

    from fahras.knowledge.build import build, matrix
    from fahras.knowledge.default import open_base

    weigh, parts = matrix.weigh, []
    matrix.weigh = lambda *given: parts.append(weigh(*given)) or parts[-1]
    build(sources, folder)
    kb = open_base(folder)
    rows = sparse.vstack([matrix.as_matrix(*part, len(kb.term_space)) for part in parts], "csr")
    corpus = matutils.Sparse2Corpus(sparse.csr_matrix(rows), documents_columns=False)
    lsi = models.LsiModel(corpus, kb.facts["dimensions"], dict(enumerate(range(rows.shape[1]))), dtype=np.float32)
    return kb.facts["variance_captured"], float(np.square(rows @ lsi.projection.u).sum()) / rows.shape[0]


def lsa_recall(engine, texts):
    """How much of the top ten by an exhaustive floating-point search of the stored vectors `--method lsa` finds."""
    from fahras.knowledge.arrays import top
    from fahras.tags.lsa import nearest
    from fahras.tags.query import query_of

    kb = engine.kb
    vectors = np.array([kb.term_space.project(*query_of(kb, engine.read(text)[0])) for text in texts])
    vectors, space = vectors[vectors.any(axis=1)], kb.concept_space
    whitened = vectors / kb.term_space.singular_values**2
    chunks = [slice(start, start + 20_000) for start in range(0, len(kb), 20_000)]
    cosines = np.hstack(
        [whitened @ space.bytes[rows].T.astype(np.float32) * space.whitened_scales[rows] for rows in chunks]
    )
    found = [
        np.isin(top(exact, 10), nearest(kb, vector, 10)).mean() for vector, exact in zip(vectors, cosines, strict=True)
    ]
    return np.mean(found)


def folder_gb(folder):
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # a build is at work in it
            size += path.stat().st_size
    return size / 1e9


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dumps", type=Path, nargs="+")
    parser.add_argument("--texts", type=Path, help='Short texts, as lines of {"text"}.')
    parser.add_argument("--earlier", type=Path, help="Other texts, which a running service would have met before.")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--peer", choices=("tag", "build"), help="Time gensim's tagging, or that and its slow build.")
    parser.add_argument("--variance", action="store_true", help="Only compare the two SVDs, on one matrix.")
    parser.add_argument("--as-gensim", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    ours, theirs = options.work / "fahras", options.work / "gensim"
    if options.as_gensim:
        theirs.mkdir(parents=True, exist_ok=True)
        return build_with_gensim(options.dumps, theirs)
    if options.variance:
        return print(
            "variance captured: Fahras {:.4f}, gensim {:.4f}".format(
                *compare_decompositions(options.dumps, options.work / "variance")
            )
        )

    from fahras import Fahras
    from fahras.formats.documents import read_documents

    if not ours.exists():
        scratch, disk = ours.with_name(".fahras.building"), [0]
        built = run_process(
            [*FAHRAS, "kb", "build", *options.dumps, "--out", ours], lambda: disk.append(folder_gb(scratch))
        )
        print(f"Fahras build: {built}, {max(disk):.2f} GB of disk at most", flush=True)
    engine, texts = Fahras(ours), [json.loads(line)["text"] for line in options.texts.read_bytes().splitlines()]
    print(f"{len(engine.kb):,} articles, {folder_gb(ours):.2f} GB; seconds by stage: {engine.kb.facts['seconds']}")
    timing = "median {:.2f} ms, 99th percentile {:.1f} ms"
    print("Fahras tag:", timing.format(*latencies(engine.tag, texts)))
    if options.earlier:
        running = Fahras(ours)
        deque(running.pipe([document.text for document in read_documents(options.earlier)], task="tag"), 0)
        print("Fahras tag, after other texts:", timing.format(*latencies(running.tag, texts)))
    print("Fahras tag, lsa:", timing.format(*latencies(lambda text: engine.tag(text, method="lsa"), texts[:200])))
    print(f"lsa finds {lsa_recall(engine, texts[:100]):.3f} of the exact top ten")
    print(f"fahras tag TEXT: {command_seconds([*FAHRAS, 'tag', '--kb', ours, texts[0]]):.2f} s", flush=True)
    if options.peer:
        fresh, peer = Fahras(ours), gensim_tagger(engine.kb)
        # They take turns, so that a busy machine slows both alike.
        turns = [texts[start : start + TURN] for start in range(0, len(texts), TURN)]
        medians = np.array([(latencies(fresh.tag, turn)[0], latencies(peer, turn[:30])[0]) for turn in turns])
        own, others, ratio = np.median([*medians.T, medians[:, 1] / medians[:, 0]], axis=1)
        print(f"Taking turns: Fahras tag {own:.2f} ms, gensim {others:.2f} ms, {ratio:.1f}x", flush=True)
    if options.peer == "build":
        print("gensim build:", run_process([sys.executable, __file__, *sys.argv[1:], "--as-gensim"]))
    return None


if __name__ == "__main__":
    main()
