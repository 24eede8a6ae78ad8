"""Read and write synthetic posts in each format, beside the bare library, with peak memory. POSIX only.

python benchmarks/files_speed.py [ROWS]
"""

import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from fahras.formats.documents import Document, read_documents
from fahras.formats.output import Output, format_of

SENTENCE = "زار الوزير بغداد وقال إن الاقتصاد يتحسن في مصر بعد ارتفاع سعر النفط هذا العام"
WORDS = SENTENCE.split()


def write(path, count):
    chance = random.Random(0)
    with Output(format_of(path), (), "documents").to_file(path) as writer:
        for number in range(count):
            text = " ".join(chance.choices(WORDS, k=25))
            fields = {"التاريخ": "2024-03-14", "الكاتب": f"user{number % 999}", "الإعجابات": number % 50}
            results = {"tags": text.split()[:5]}
            if path.suffix == ".jsonl":
                results |= {"text": text, **fields}
            writer.write(Document(str(10**18 + number), text, "", fields), results, ())


def read(path, count):
    assert sum(1 for _ in read_documents(path)) == count


def bare(path, count):
    if path.suffix == ".xlsx":
        import openpyxl

        deque(openpyxl.load_workbook(path, read_only=True).active.values, 0)
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            deque(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file), 0)


STEPS = {"write": write, "read": read, "bare library reads": bare}

if __name__ == "__main__":
    count = sys.argv[1] if sys.argv[1:] else "100000"
    if sys.argv[2:]:
        path, start = Path(sys.argv[3]), time.process_time()
        STEPS[sys.argv[2]](path, int(count))
        seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"{path.suffix:7} {sys.argv[2]:19} {seconds:5.1f} CPU s {peak:4.0f} MB")
    else:
        with tempfile.TemporaryDirectory() as folder:
            for suffix in ("csv", "jsonl", "xlsx"):
                for step in STEPS:
                    subprocess.run([sys.executable, __file__, count, step, Path(folder, f"a.{suffix}")], check=True)
