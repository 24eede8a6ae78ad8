"""The tags that an index suggests, beside the best five of `Fahras.tag` that score 0.1, against people's own.

python benchmarks/index_tags.py posts.jsonl news.jsonl --kb starter
"""

import argparse
import tempfile
from pathlib import Path
from statistics import mean

from fahras import Fahras, Index
from fahras.formats.tagged import read_tagged
from fahras.index.enrichment import TAGS
from fahras.tags.selection import label_key


def figures(wanted, suggested):
    right = [len(gold & set(map(label_key, tags))) for gold, tags in zip(wanted, suggested, strict=True)]
    recall = mean(count / len(gold) for count, gold in zip(right, wanted, strict=True))
    return f"precision {sum(right) / sum(map(len, suggested)):.2f}, recall {recall:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--kb", default="starter")
    options = parser.parse_args()
    engine = Fahras(options.kb)
    for path in options.files:
        documents = [document for document in read_tagged(path, tags_column="tags") if document.tags]
        wanted = [{label_key(tag.label) for tag in document.tags} for document in documents]
        with tempfile.TemporaryDirectory() as folder, Index(folder, engine) as index:
            index.add_many(document.text for document in documents)
            indexed = [document.tags for document in index]
        tagged = [[tag.label for tag in engine.tag(document.text, TAGS, threshold=0.1)] for document in documents]
        print(path.name, f"index: {figures(wanted, indexed)}", f"tag: {figures(wanted, tagged)}", sep="\t")


if __name__ == "__main__":
    main()
