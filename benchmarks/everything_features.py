"""What everything.py times, and the process in which it times a library: Fahras's or a peer's.

A maker takes the run's settings, does what is not to be timed, and returns a function of a list of texts.
"""

import json
import pickle
import statistics
import sys
import time
from collections import deque
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from index_speed import texts_of

TEXTS = ("tweet", "article", "long", "many")
ONE_BY_ONE = ("tweet", "article", "query")
WARMING = "تحميل الجداول قبل القياس في القاهرة"
PEER_CHUNK = 1000


class Peer(NamedTuple):
    name: str
    make: Callable
    uses: str = "sys"
    """The benchmark that it comes from, which is imported before any clock starts."""


class Feature(NamedTuple):
    library: Callable | None
    command: str | None
    """Its words may name the run's settings, and `out`."""
    route: str | None = None
    peer: Peer | None = None
    inputs: tuple[str, ...] = TEXTS
    needs: tuple[str, ...] = ()
    options: dict | None = None


def each(work):
    return lambda texts: deque(map(work, texts), 0)


def task(name, **options):
    def make(run):
        from fahras import Fahras

        engine, given = Fahras(run.kb), options | ({"model": run.classes} if name == "classify" else {})
        one = getattr(engine, name)
        return lambda texts: (
            deque(engine.pipe(texts, task=name, **given), 0) if len(texts) > 1 else one(texts[0], **given)
        )

    return make


def lemmas(run):
    from fahras.arabic import lemmas, prepare

    prepare()
    return each(lemmas)


def reduce(run):
    from fahras import Fahras

    return each(Fahras(run.kb).reduce)


def adding(enrich):
    def make(run):
        from fahras.index import Document, Index
        from fahras.parallel import cores

        index = Index(run.out, run.kb, workers=cores())
        return lambda texts: index.add_many(map(Document, texts), enrich=enrich)

    return make


def search(run):
    from fahras import Index

    index = Index(run.index, run.kb)
    return each(lambda query: index.search(query, plain=True, snippets=False))  # as bm25s gives none


def train_classes(run):
    from fahras import Fahras

    engine = Fahras(run.kb)
    return lambda texts: engine.train_classes(zip(texts, _labels(run), strict=True), run.out)


def build(run):
    from fahras import parallel
    from fahras.knowledge.build import build

    def work(texts):
        with parallel.processes(parallel.cores()) as mapper:
            build([Path(run.dump)], Path(run.out), mapper=mapper)

    return work


def simplemma(run):
    import simplemma

    return each(lambda text: simplemma.text_lemmatizer(text, lang="ar"))


def spacy(run):
    from entities_speed import spacy_finder

    from fahras import Fahras

    find = spacy_finder(Fahras(run.kb).kb.titles)
    return lambda texts: deque(find(texts), 0)


def yake(run):
    import yake

    return each(yake.KeywordExtractor(lan="ar", top=12).extract_keywords)


def gensim(run):
    from kb_speed import gensim_tagger

    from fahras import Fahras

    return each(gensim_tagger(Fahras(run.kb).kb))


def gensim_building(run):
    from kb_speed import build_with_gensim

    Path(run.out).mkdir()
    return lambda texts: build_with_gensim([run.dump], Path(run.out))


def sklearn_training(run):
    from classes_speed import peer_pipeline

    pipeline = peer_pipeline()
    return lambda texts: pipeline.fit(texts, _labels(run))


def sklearn(run):
    return pickle.loads(Path(run.sklearn).read_bytes()).predict


def _labels(run):
    return [json.loads(line)["label"] for line in Path(run.work, "labelled.jsonl").read_bytes().splitlines()]


BM25S = Peer("bm25s", None)  # index_speed.py times it
SPACY = Peer("spaCy", spacy, "entities_speed")
_BATCH = "--format jsonl --kb {kb}"
FEATURES = {
    "lemmas": Feature(lemmas, "words --lemmas --format jsonl", None, Peer("simplemma", simplemma)),
    "words": Feature(task("words"), "words --format jsonl", "words"),
    "entities": Feature(task("entities"), f"entities {_BATCH}", "entities", SPACY),
    "entities-ngram": Feature(
        task("entities", method="ngram"),
        f"entities --method ngram {_BATCH}",
        "entities",
        SPACY,
        options={"method": "ngram"},
    ),
    "tag": Feature(task("tag"), f"tag {_BATCH}", "tag", Peer("gensim", gensim, "kb_speed")),
    "keyphrases": Feature(task("keyphrases"), f"keyphrases {_BATCH}", "keyphrases", Peer("YAKE", yake)),
    "analyze": Feature(task("analyze"), f"analyze {_BATCH}", "analyze"),
    "reduce": Feature(reduce, f"reduce {_BATCH}", "reduce"),
    "descriptors": Feature(task("describe"), f"descriptors {_BATCH}", "descriptors"),
    "classify": Feature(
        task("classify"),
        "classify --format jsonl --model {classes}",
        "classify",
        Peer("scikit-learn", sklearn),
        needs=("classes",),
    ),
    "train-classes": Feature(
        train_classes,
        "train classes {work}/labelled.jsonl --kb {kb} --out {out}",
        peer=Peer("scikit-learn", sklearn_training),
        inputs=("labelled",),
    ),
    "index-initial": Feature(adding(False), "index add --initial-only --kb {kb} --index {out}", None, BM25S, ("many",)),
    "index": Feature(adding(True), "index add --kb {kb} --index {out}", "documents", BM25S),
    "search": Feature(search, "search --plain --kb {kb} --index {index}", "search", BM25S, ("query",), ("index",)),
    "suggest": Feature(None, None, "suggest", Peer("Annif", None), ("tweet", "article"), ("tags",)),
    "kb-build": Feature(
        build, "kb build {dump} --out {out}", None, Peer("gensim", gensim_building, "kb_speed"), ("dump",)
    ),
}


def seconds_of(work, texts):
    start = time.perf_counter()
    work(texts)
    return time.perf_counter() - start


def measure(make, size, run, cap):
    """Seconds to get ready, seconds for the work, and whether those are scaled up from what `cap` left time for."""
    texts = [] if size == "dump" else list(texts_of(Path(run.work, f"{size}.jsonl")))
    start = time.perf_counter()
    work = make(run)
    if size not in ("labelled", "dump"):
        work([WARMING])
    ready = time.perf_counter() - start
    if size in ONE_BY_ONE:
        return ready, statistics.median(seconds_of(work, [text]) for text in texts), False
    if size != "many" or cap is None:
        return ready, seconds_of(work, texts), False
    spent = done = 0
    while done < len(texts) and spent < cap:
        chunk = texts[done : done + PEER_CHUNK]
        spent, done = spent + seconds_of(work, chunk), done + len(chunk)
    return ready, spent * len(texts) / done, done < len(texts)


def measure_bm25s(size, run):
    from index_speed import peer

    figures = peer(Path(run.work, "many.jsonl"), Path(run.work, "query.jsonl"))
    return 0, figures["query"][0] / 1000 if size == "query" else figures["index"][0], False


def main(side, name, size, settings):
    feature, run = FEATURES[name], SimpleNamespace(**json.loads(settings))
    if side == "fahras":
        return measure(feature.library, size, run, None)
    if feature.peer is BM25S:
        return measure_bm25s(size, run)
    import_module(feature.peer.uses)
    return measure(feature.peer.make, size, run, run.cap)


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
