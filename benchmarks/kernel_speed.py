"""Each published classifier through the real command: training, classifying, and the accuracy.

python benchmarks/kernel_speed.py sanad-train.jsonl.xz sanad-dev.jsonl.xz
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from measuring import run_process

from fahras.classes.kernel.options import METHODS
from fahras.formats.records import read_records

FAHRAS = (sys.executable, "-m", "fahras")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--methods", nargs="+", default=METHODS)
    parser.add_argument("--kb", default="starter")
    parser.add_argument("--pca")
    arguments = parser.parse_args()
    labels = [record.text("label") for record in read_records(arguments.test, {}, ["label"])]
    options = ["--kb", arguments.kb, *(["--pca", arguments.pca] if arguments.pca else [])]
    print("| Method | Accuracy | Training | Classifying | Model |")
    for method in arguments.methods:
        with tempfile.TemporaryDirectory() as scratch:
            model, answers = Path(scratch, "model"), Path(scratch, "answers.jsonl")
            training = run_process(
                [*FAHRAS, "train", "classes", arguments.train, "--out", model, "--method", method, *options]
            )
            classifying = run_process([*FAHRAS, "classify", "--model", model, "-i", arguments.test, "-o", answers])
            given = [json.loads(line)["label"] for line in answers.read_bytes().splitlines()]
            size = sum(path.stat().st_size for path in model.iterdir()) / 1e6
        accuracy = sum(ours == theirs for ours, theirs in zip(given, labels, strict=True)) / len(labels)
        print(f"| {method} | {accuracy:.4f} | {training} | {classifying} | {size:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
