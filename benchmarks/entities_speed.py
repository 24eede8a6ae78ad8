"""Find entities beside spaCy's blank Arabic pipeline and a PhraseMatcher of the same titles.

    python benchmarks/entities_speed.py KB articles.jsonl [--documents 3000]

Each system has a process of its own. Its first pass over the documents fills its caches, and is the one that counts.
"""

import argparse
import time
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import islice
from pathlib import Path

from fahras import Fahras
from fahras.formats.documents import read_documents

READ_AGAIN, TURN = 300, 100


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


@cache
def finder(system, kb):
    engine = Fahras(kb)
    return spacy_finder(engine.kb.titles) if system == "spaCy" else partial(engine.pipe, task="entities", method=system)


def seconds(system, kb, texts):
    find = finder(system, kb)
    start = time.process_time()
    deque(find(texts), 0)
    return time.process_time() - start


def words_per_second(processes, kb, texts):
    """The systems take turns, so that a busy machine slows them all alike."""
    spent = Counter()
    for start in range(0, len(texts), TURN):
        for system, process in processes.items():
            spent[system] += process.submit(seconds, system, kb, texts[start : start + TURN]).result()
    words = sum(len(text.split()) for text in texts)
    return {system: words / total for system, total in spent.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--documents", type=int, default=3000)
    options = parser.parse_args()
    texts = [document.text for document in islice(read_documents(options.texts), options.documents)]
    with ExitStack() as stack:
        processes = {system: stack.enter_context(ProcessPoolExecutor(1)) for system in ("spaCy", "ngram", "default")}
        first, again = (words_per_second(processes, options.kb, each) for each in (texts, texts[-READ_AGAIN:]))
    for system, speed in first.items():
        ratio = speed / first["spaCy"]
        print(f"{system}: {speed:,.0f} words per CPU second ({ratio:.2f}x); read again, {again[system]:,.0f}")


if __name__ == "__main__":
    main()
