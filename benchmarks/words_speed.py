"""Lemmas of running text: Fahras beside simplemma, in CPU time, each in a fresh process.

    python benchmarks/words_speed.py articles.jsonl news.jsonl --tweets tweets.jsonl

Files hold JSON lines with a `text` field, plain or xz-compressed. Each text is read once: none is repeated.
"""

import argparse
import json
import lzma
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

TWEET = "زيدان: أخشى أن يسقط ريال مدريد مجددا في مباراته القادمة أمام برشلونة، واللاعبون مستعدون للمواجهة"
SETUP = {
    "fahras": "from fahras.arabic import lemmas, prepare",
    "simplemma": "import simplemma\ndef lemmas(text): return simplemma.text_lemmatizer(text, lang='ar')",
}
OPENING = {"fahras": "\nprepare()", "simplemma": ""}  # simplemma reads its dictionary at the first word
# Prints the time after loading. On the first pass no text has been seen before.
LIBRARY = """
import json, sys, time
lemmas("كتاب")
texts = [json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")]
start = time.process_time()
for _ in range(int(sys.argv[2])):
    for text in texts:
        lemmas(text)
print(time.process_time() - start)
"""
PEER_COMMAND = """
import json, sys
for line in open(sys.argv[1], encoding="utf-8"):
    print(json.dumps({"lemmas": lemmas(json.loads(line)["text"])}, ensure_ascii=False))
"""


def texts_of(paths):
    for path in paths:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def write(path, texts, most_words):
    words = 0
    with path.open("w", encoding="utf-8") as out:
        for text in texts:
            print(json.dumps({"text": text}, ensure_ascii=False), file=out)
            words += len(text.split())
            if words >= most_words:
                break
    return words


def whole_process(*command):
    """CPU seconds and peak megabytes."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def library(name, path, passes=1):
    program = SETUP[name] + OPENING[name] + LIBRARY
    return float(subprocess.check_output([sys.executable, "-c", program, path, str(passes)]))


def quickest(measure, systems, runs):
    """The systems take turns, so that a busy machine slows both alike."""
    return map(min, zip(*[list(map(measure, systems)) for _ in range(runs)], strict=True))


def report(work, ours, theirs, note=""):
    print(f"{work}\t{ours:.4f} s\t{theirs:.4f} s\t{theirs / ours:.1f}x\t{note}", flush=True)


def commands(work, path, runs):
    fahras = (Path(sys.executable).with_name("fahras"), "words", "--lemmas", "-f", "jsonl", "--input", path)
    peer = (sys.executable, "-c", SETUP["simplemma"] + PEER_COMMAND, path)
    ours, theirs = quickest(lambda command: whole_process(*command), (fahras, peer), runs)
    report(f"command, {work}", ours[0], theirs[0], f"{ours[1]:.0f} MB, {theirs[1]:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tweets", type=Path)
    parser.add_argument("--words", type=int, default=10_000_000)
    arguments = parser.parse_args()
    subprocess.run([sys.executable, "-c", "from fahras.arabic import prepare; prepare()"], check=True)
    print("work\tfahras\tsimplemma\tratio")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "texts.jsonl"
        write(path, [TWEET], 1)
        commands("one tweet", path, runs=7)
        report("library, one tweet 1,000 times", *(library(name, path, 1000) for name in SETUP))
        if arguments.tweets:
            words = write(path, texts_of([arguments.tweets]), arguments.words)
            report(f"library, tweets, {words:,} words", *quickest(partial(library, path=path), SETUP, 3))
        words = write(path, texts_of(arguments.files), arguments.words)
        report(f"library, {words:,} words", *quickest(partial(library, path=path), SETUP, 2))
        commands(f"{words:,} words", path, runs=2)


if __name__ == "__main__":
    main()
