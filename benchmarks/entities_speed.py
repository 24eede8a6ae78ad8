"""Find entities beside spaCy's blank Arabic pipeline and a PhraseMatcher of the same titles.

    python benchmarks/entities_speed.py KB articles.jsonl [--documents 3000]

Each system has a process of its own. Its first pass over the documents fills its caches, and is the one that counts.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

from fahras import Fahras
from fahras.formats.documents import read_documents

READ_AGAIN = 300


def spacy_finder(titles):
    import spacy
    from spacy.matcher import PhraseMatcher
    from spacy.util import filter_spans

    nlp = spacy.blank("ar")
    matcher = PhraseMatcher(nlp.vocab)
    matcher.add("title", list(nlp.tokenizer.pipe(titles)))

    def find(texts):
        for document in nlp.tokenizer.pipe(texts):
            spans = filter_spans(matcher(document, as_spans=True))
            yield [(span.text, span.start_char, span.end_char) for span in spans]

    return find


def words_per_second(find, texts):
    start = time.process_time()
    for _ in find(texts):
        pass
    seconds = time.process_time() - start
    return sum(len(text.split()) for text in texts) / seconds


def speeds(system, kb, texts):
    """On the first pass, and on the last few documents read again."""
    engine = Fahras(kb)
    ours = partial(engine.pipe, task="entities", method=system)
    find = spacy_finder(engine.kb.titles) if system == "spaCy" else ours
    return words_per_second(find, texts), words_per_second(find, texts[-READ_AGAIN:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--documents", type=int, default=3000)
    options = parser.parse_args()
    texts = [document.text for document in islice(read_documents(options.texts), options.documents)]
    peer = None
    for system in ("spaCy", "ngram", "default"):
        with ProcessPoolExecutor(1) as process:
            first, again = process.submit(speeds, system, options.kb, texts).result()
        peer = peer or first
        print(
            f"{system}: {first:,.0f} words per CPU second ({first / peer:.2f}x); read again, {again:,.0f}", flush=True
        )


if __name__ == "__main__":
    main()
