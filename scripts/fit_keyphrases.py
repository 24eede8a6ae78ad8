"""Fit both keyphrase methods with the starter base, and print their cross-validated figures.

    python scripts/fit_keyphrases.py akec.jsonl logmani.jsonl.xz [--write]

Each file is JSONL of {text, keyphrases}. One model is fitted to all of them together.
"""

import argparse
import random
import re
from pathlib import Path

import numpy as np
from fitting import read_jsonl

from fahras.keyphrases import bayes, regression
from fahras.keyphrases.candidates import noun_phrases
from fahras.keyphrases.features import describe
from fahras.keyphrases.finder import SHIPPED, WEIGHTS
from fahras.keyphrases.names import KnownNames
from fahras.keyphrases.ranker import Ranker
from fahras.keyphrases.syntax import parse
from fahras.keyphrases.training import chosen_among
from fahras.knowledge.default import open_base
from fahras.knowledge.reading import Reader
from fahras.weights import Weights

FOLDS, TOP, PENALTY = 5, 12, 1.0
EXCERPTS = (12, 25, 60)
"""Lengths, in words, of the excerpts that stand in for short texts, of which the sets have none."""


class Document:
    def __init__(self, text, keyphrases, reader, names):
        self.keyphrases, self.reading = keyphrases, reader.read(text)
        syntax = parse([self.reading])
        found = noun_phrases(syntax)
        self.default = syntax, found, describe(syntax, found)
        chosen = chosen_among(found, syntax, reader, keyphrases)
        self.samples = [regression.sample(*self.default, names, chosen, kept=250)] if chosen.any() else []
        found, measures = bayes.measure(syntax)
        self.bayes = syntax, found, measures
        self.bayes_sample = measures, chosen_among(found, syntax, reader, keyphrases)

    def excerpts(self, dice):
        """Each starts where a sentence does."""
        reading = self.reading
        starts = [0, *(place for place, gap in enumerate(reading.gaps[:-1]) if "." in gap or "\n" in gap)]
        for length in EXCERPTS:
            first = dice.choice(starts)
            yield reading.text[slice(*reading.span(first, min(first + length, len(reading.words))))]

    def matched(self, offered):
        return len({loosely(phrase.text) for phrase in offered} & set(map(loosely, self.keyphrases)))


def loosely(phrase):
    """A key that ignores spelling, the article and common endings. It owes nothing to the analyser."""
    plain = re.sub("[\u064b-\u065f\u0670\u0640]", "", phrase).translate(str.maketrans("أإآٱىة", "اااايه"))
    bare = [re.sub("^([وبكف]?ال|لل)(?=...)", "", word) for word in re.findall(r"\w+", plain)]
    return " ".join(re.sub("(?<=...)(ات|ون|ين|يه|ه|ي)$", "", word) for word in bare)


def fit(documents):
    samples = [sample for document in documents for sample in document.samples]
    return regression.fit(samples, Weights(), PENALTY), bayes.NaiveBayes.fit(
        document.bayes_sample for document in documents
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true", help="Replace the shipped models.")
    options = parser.parse_args()

    kb = open_base(None)
    if not kb.is_starter:
        parser.error("The default base is not the starter. Point FAHRAS_HOME at an empty folder.")
    reader, names, dice = Reader(kb.lexicon), KnownNames(kb), random.Random(0)
    documents, sets = [], []
    for path in options.sets:
        for row in read_jsonl(path):
            document = Document(row["text"], row["keyphrases"], reader, names)
            for excerpt in document.excerpts(dice):
                document.samples += Document(excerpt, row["keyphrases"], reader, names).samples
            documents.append(document)
            sets.append(path.name)

    matched = np.zeros((len(documents), 2))
    for fold in range(FOLDS):
        weights, naive = fit([document for n, document in enumerate(documents) if n % FOLDS != fold])
        ranker = Ranker(weights, names)
        matched[fold::FOLDS] = [
            (
                document.matched(ranker.keyphrases(*document.default, TOP)[0]),
                document.matched(naive.keyphrases(*document.bayes, names, TOP)),
            )
            for document in documents[fold::FOLDS]
        ]
    for name in dict.fromkeys(sets):
        for method, counts in zip(("default", "bayes"), matched[np.array(sets) == name].T, strict=True):
            print(f"{name} {method}: matched@{TOP} {counts.mean():.2f}, deviation {counts.std():.2f}")

    if options.write:
        weights, naive = fit(documents)
        weights.write(SHIPPED / WEIGHTS)
        naive.save(SHIPPED)


if __name__ == "__main__":
    main()
