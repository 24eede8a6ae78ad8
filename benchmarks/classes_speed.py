"""Train and classify, as whole commands: Fahras beside scikit-learn's character n-grams and LinearSVC.

    python benchmarks/classes_speed.py sanad-train.jsonl.xz sanad-dev.jsonl.xz

Files hold JSON lines with `text` and `label`. Each side trains and saves a model in one process, and loads it and
classifies in another. The peer gives labels only; Fahras also gives calibrated scores and the deciding words.
"""

import argparse
import json
import lzma
import pickle
import sys
import tempfile
from pathlib import Path


def peer_pipeline():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
    return make_pipeline(grams, LinearSVC())


def columns(path, *names):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    return [[row[name] for row in rows] for name in names]


def peer_train(examples, model):
    model.write_bytes(pickle.dumps(peer_pipeline().fit(*columns(examples, "text", "label"))))


def peer_classify(texts, model, answers):
    labels = pickle.loads(model.read_bytes()).predict(*columns(texts, "text"))
    answers.write_text("".join(json.dumps({"label": label}) + "\n" for label in labels.tolist()))


def compare(train, test, scratch, repeats):
    from measuring import run_process

    fahras, peer = [sys.executable, "-m", "fahras"], [sys.executable, __file__]
    answers, model = scratch / "answers.jsonl", scratch / "model"
    sides = {
        "Fahras": (
            [*fahras, "train", "classes", train, "--out", model],
            [*fahras, "classify", "--model", model, "--input", test, "--output", answers, "--force"],
        ),
        "scikit-learn": (
            [*peer, "peer_train", train, scratch / "pickle"],
            [*peer, "peer_classify", test, scratch / "pickle", answers],
        ),
    }
    run_process([*fahras, "tag", "تهيئة"])  # the first run ever compiles the lexicon
    gold, totals = columns(test, "label")[0], []
    for name, commands in sides.items():
        runs = [min(run_process(command) for _ in range(repeats)) for command in commands]
        right = sum(map(str.__eq__, map(str, *columns(answers, "label")), gold))
        print(f"{name}: accuracy {right / len(gold):.4f}; train {runs[0]}; classify {runs[1]}", flush=True)
        totals.append((sum(run.seconds for run in runs), sum(run.cpu_seconds for run in runs)))
    wall, cpu = (theirs / ours for ours, theirs in zip(*totals, strict=True))
    print(f"Fahras is {wall:.1f}x as fast by the clock, and {cpu:.1f}x in CPU time")


def main():
    if step := {"peer_train": peer_train, "peer_classify": peer_classify}.get("".join(sys.argv[1:2])):
        step(*map(Path, sys.argv[2:]))
        return
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--repeats", type=int, default=1, help="Take each command's quickest of so many runs.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(arguments.train, arguments.test, Path(scratch), arguments.repeats)


if __name__ == "__main__":
    main()
