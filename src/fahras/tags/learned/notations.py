"""The notations, such as class numbers, that a model's vocabulary gave its labels."""

from collections.abc import Iterable
from pathlib import Path

import orjson

from fahras.knowledge.entries import ConceptEntry, Entry, full_uri

_FILE = "notations.json"


def save_notations(folder: Path, vocabulary: Iterable[Entry]) -> None:
    noted = (entry for entry in vocabulary if isinstance(entry, ConceptEntry) and entry.notation)
    if notations := {full_uri(entry.uri, "concept", entry.title): entry.notation for entry in noted}:
        (folder / _FILE).write_bytes(orjson.dumps(notations))


def read_notations(folder: Path) -> dict[str, str]:
    """By the tag's URI. A model that has none lacks the file."""
    return dict(orjson.loads((folder / _FILE).read_bytes())) if (folder / _FILE).exists() else {}
