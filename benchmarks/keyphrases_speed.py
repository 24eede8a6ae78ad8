"""Twelve keyphrases of each document: Fahras beside YAKE, in CPU time.

    python benchmarks/keyphrases_speed.py akec.jsonl logmani.jsonl.xz posts.jsonl

Files hold JSON lines with a `text` field. Fahras caches its analysis of each distinct word, so it is timed twice:
when a new process meets a file's texts, and when it has met their words. YAKE starts anew on each text.
"""

import argparse
import gc
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, takewhile
from pathlib import Path

import yake
from words_speed import texts_of

from fahras import Fahras

ROUNDS = 10
"""The two take turns, so that a busy machine slows both alike."""


def seconds(extract, texts):
    start = time.process_time()
    extract(texts)
    return time.process_time() - start


def compare(texts, batched):
    """Seconds for Fahras's first reading, for its second, and for YAKE."""
    fahras, extractor = Fahras(), yake.KeywordExtractor(lan="ar", top=12)

    def ours(texts):
        return list(fahras.pipe(texts, 12, task="keyphrases") if batched else map(fahras.keyphrases, texts))

    def peer(texts):
        return list(map(extractor.extract_keywords, texts))

    for extract in (ours, peer):
        extract(["تحميل الجداول قبل القياس"])
    first, again, theirs = seconds(ours, texts), 0, 0
    gc.freeze()  # or YAKE would pay for the collector's walks through Fahras's caches
    for turn in range(ROUNDS):
        again += seconds(ours, texts[turn::ROUNDS])
        theirs += seconds(peer, texts[turn::ROUNDS])
    return first, again, theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--words", type=int, default=400_000, help="At most so many of each file.")
    arguments = parser.parse_args()

    print("file\ttexts\twords\tcalls\tYAKE\tfirst reading\twords cached")
    for path in arguments.files:
        texts = list(texts_of([path]))
        totals = list(takewhile(arguments.words.__ge__, accumulate(len(text.split()) for text in texts)))
        for calls, batched in (("one a text", False), ("pipe", True)):
            with ProcessPoolExecutor(1) as new_process:
                *ours, theirs = new_process.submit(compare, texts[: len(totals)], batched).result()
            figures = (f"{own:.2f} s, {theirs / own:.1f}x" for own in ours)
            print(path.name, len(totals), totals[-1], calls, f"{theirs:.2f} s", *figures, sep="\t", flush=True)


if __name__ == "__main__":
    main()
