"""The paper's Tables 1 to 3 for Fahras, beside the default method: precision and recall by class.

    python benchmarks/kernel_tables.py sanad-train.jsonl.xz sanad-dev.jsonl.xz --classes Sports Politics Finance

With --parts, okapi-rbf is measured instead with one setting changed at a time.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from fahras.classes import methods
from fahras.classes.examples import read_examples
from fahras.classes.kernel.options import METHODS
from fahras.knowledge.default import open_base

PARTS = [
    ("okapi", {}),
    ("okapi", {"components": 100}),
    ("okapi-rbf", {}),
    ("okapi-rbf", {"grow": False}),
    ("okapi-rbf", {"percentile": 50}),
    ("okapi-rbf", {"percentile": 90}),
    ("okapi-rbf", {"components": 100}),
    ("okapi-rbf", {"unlabelled": 1000}),
]


def figures(train, test, method, options, kb):
    """Each class's precision and recall in turn, then the accuracy."""
    model = methods.fit(train.texts, train.labels, len(train.classes), method, kb, methods.options_for(method, options))
    given = model.scores(test.texts).argmax(axis=1)
    precision, recall, _, _ = precision_recall_fscore_support(test.labels, given, zero_division=0)
    return [*np.stack([precision, recall], axis=1).flat, (given == test.labels).mean()]


def others(train, sample, count):
    """Training texts that are not in the sample, evenly spaced, without their labels."""
    taken = set(sample.texts)
    rest = [text for text in train.texts if text not in taken]
    return rest[:: max(len(rest) // count, 1)][:count]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--classes", nargs="+")
    parser.add_argument("--examples", type=int, nargs="+", default=[0, 20], help="of each class; 0 is all")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--methods", nargs="+", default=[*METHODS, methods.DEFAULT])
    parser.add_argument("--parts", action="store_true")
    parser.add_argument("--kb", default="starter")
    arguments = parser.parse_args()
    train, test = read_examples(arguments.train), read_examples(arguments.test)
    if arguments.classes:
        train, test = train.only(arguments.classes), test.only(arguments.classes)
    assert train.classes == test.classes
    kb = open_base(Path(arguments.kb))
    for count in arguments.examples:
        samples = [train.sample(count, seed) for seed in range(arguments.seeds)] if count else [train]
        print(f"\n{len(samples[0].texts):,} training texts, {len(test.texts):,} test texts, {len(samples)} samples")
        print("| Method |", *(f"{name} P | R |" for name in train.classes), "Accuracy |")
        for method, options in PARTS if arguments.parts else [(method, {}) for method in arguments.methods]:
            runs = []
            for sample in samples:
                extra = {"unlabelled": others(train, sample, options["unlabelled"])} if "unlabelled" in options else {}
                runs.append(figures(sample, test, method, options | extra, kb))
            spread = f" ± {np.std(runs, axis=0, ddof=1)[-1]:.3f}" if len(runs) > 1 else ""
            cells = " | ".join(f"{figure:.3f}" for figure in np.mean(runs, axis=0))
            print(f"| {method} {options or ''}| {cells}{spread} |", flush=True)


if __name__ == "__main__":
    main()
