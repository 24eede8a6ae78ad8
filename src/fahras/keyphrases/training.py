"""Fitting either method to documents whose keyphrases people chose."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fahras import storage
from fahras.arabic import ANALYZER_VERSION
from fahras.errors import FahrasError
from fahras.keyphrases import bayes, regression
from fahras.keyphrases.candidates import Candidates, noun_phrases, run_keys
from fahras.keyphrases.features import describe
from fahras.keyphrases.finder import FORMAT, KIND, SHIPPED, WEIGHTS, Method
from fahras.keyphrases.names import KnownNames
from fahras.keyphrases.syntax import LONGEST, Syntax, parse
from fahras.knowledge.arrays import Array
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.reading import Reader
from fahras.weights import Weights

Example = tuple[str, Sequence[str]]
"""A text and its keyphrases."""

MOST_DOCUMENTS = 3000
"""The models are small, and learn no more from more."""
PENALTY = 5.0


@dataclass(frozen=True, slots=True)
class Training:
    documents: int
    """Those given."""
    used: int
    """Those drawn that have both a text and keyphrases."""
    keyphrases: int
    """Of the used documents."""
    reachable: int
    """Those of the keyphrases that the method could offer."""


def train_keyphrases(examples: Iterable[Example], out: Path, kb: KnowledgeBase, method: Method = "default") -> Training:
    """Write a model's folder. The default method starts from the shipped weights, and bayes from nothing."""
    storage.check_replaceable(out, KIND)
    documents, drawn = _draw(examples)
    reader, names = Reader(kb.lexicon), KnownNames(kb)
    samples, measured, reachable = [], [], 0
    for text, keyphrases in drawn:
        reading = reader.read(text)
        if not reading.words:
            continue
        syntax = parse([reading])
        if method == "bayes":
            found, measures = bayes.measure(syntax)
            measured.append((measures, chosen := chosen_among(found, syntax, reader, keyphrases)))
        else:
            found = noun_phrases(syntax)
            if (chosen := chosen_among(found, syntax, reader, keyphrases)).any():
                samples.append(regression.sample(syntax, found, describe(syntax, found), names, chosen))
        reachable += int(chosen.sum())
    if not reachable:
        raise FahrasError(
            "No document has a keyphrase that this method finds in its text, so there is nothing to learn from. "
            "Check the columns. For labels that are not phrases of the text, use: fahras train tags"
        )
    with storage.writing(out, KIND) as folder:
        if method == "bayes":
            bayes.NaiveBayes.fit(measured).save(folder)
        else:
            regression.fit(samples, Weights.read(SHIPPED / WEIGHTS), PENALTY).write(folder / WEIGHTS)
        storage.write_manifest(folder, KIND, FORMAT, method=method, analyzer=ANALYZER_VERSION, documents=len(drawn))
    return Training(documents, len(drawn), sum(len(keyphrases) for _, keyphrases in drawn), reachable)


def chosen_among(found: Candidates, syntax: Syntax, reader: Reader, keyphrases: Sequence[str]) -> Array:
    """Whether each candidate of a batch of one text is a variant of one of the keyphrases."""
    readings = [reading for reading in reader.read_many(keyphrases) if 0 < len(reading.words) <= LONGEST]
    if not readings:
        return np.zeros(len(found.heads), bool)
    wanted = parse(readings)
    firsts = np.array(wanted.starts[:-1], int)
    keys = run_keys(wanted)[wanted.sizes[firsts] - 1, firsts] - firsts
    return np.isin(run_keys(syntax)[found.rows[found.heads], found.firsts[found.heads]], keys)


def _draw(examples: Iterable[Example]) -> tuple[int, list[Example]]:
    """How many there are, and a seeded draw of the usable ones."""
    drawn: list[Example] = []
    dice, documents, usable = random.Random(0), 0, 0
    for text, keyphrases in examples:
        documents += 1
        if isinstance(keyphrases, str):
            raise TypeError("A document's keyphrases must be a list, not one string.")
        if text.strip() and keyphrases:
            usable += 1
            if len(drawn) < MOST_DOCUMENTS:
                drawn.append((text, keyphrases))
            elif (place := dice.randrange(usable)) < MOST_DOCUMENTS:
                drawn[place] = text, keyphrases
    return documents, drawn
