"""Labelled texts, checked and numbered."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike, fspath
from pathlib import Path
from typing import Self

import numpy as np

from fahras.arabic.normalize import INVISIBLE, key
from fahras.errors import FahrasError
from fahras.formats.classed import read_classed
from fahras.formats.records import listed
from fahras.formats.rows import OnError, as_text
from fahras.knowledge.arrays import Array
from fahras.knowledge.reading import check_text

MOST_CLASSES = 2_000
_FEWEST_TO_DOUBT = 20
"""From so many classes on, labels that are nearly all different are taken for the wrong column."""
_INVISIBLE = re.compile(f"[{INVISIBLE}\u200b]")
_WHOLE_NUMBER = re.compile(r"\A(-?\d+)\.0+\Z")  # pandas saves 1 as 1.0 in a column that has an empty cell

Source = str | PathLike[str] | Iterable[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Examples:
    """`labels` are places in `classes`. `source` names them in a message."""

    texts: list[str]
    labels: Array
    classes: list[str]
    source: str = "The examples"
    unlabelled: int = 0
    empty: int = 0
    merged: dict[str, str] = field(default_factory=dict)
    """Labels, each with the commoner spelling that it was taken for."""

    @property
    def sizes(self) -> dict[str, int]:
        return dict(zip(self.classes, np.bincount(self.labels, minlength=len(self.classes)).tolist(), strict=True))

    def take(self, rows: Array) -> Self:
        return replace(self, texts=[self.texts[row] for row in rows.tolist()], labels=self.labels[rows])

    def only(self, classes: Iterable[str]) -> Self:
        wanted, keys = {label_key(name): name for name in classes}, list(map(label_key, self.classes))
        if absent := [name for wanted_key, name in wanted.items() if wanted_key not in keys]:
            raise FahrasError(f"{self.source}: there is no class {absent[0]!r}, only {listed(self.classes)}.")
        kept = np.array([own in wanted for own in keys])
        chosen = self.take(np.flatnonzero(kept[self.labels]))
        names = [name for name, own in zip(self.classes, keys, strict=True) if own in wanted]
        return replace(chosen, labels=(kept.cumsum() - 1)[chosen.labels], classes=names)

    def sample(self, per_class: int, seed: int) -> Self:
        """At most so many of each class."""
        shuffled = np.random.default_rng(seed).permutation(len(self.labels))
        rows = [shuffled[self.labels[shuffled] == label][:per_class] for label in range(len(self.classes))]
        return self.take(np.sort(np.concatenate(rows)))

    def check_learnable(self) -> None:
        count = len(self.classes)
        if count == 1:
            raise FahrasError(
                f"{self.source}: every text has the label {self.classes[0]!r}. Add examples of another class, "
                "if only of texts that are not of this one."
            )
        if count > MOST_CLASSES or (count >= _FEWEST_TO_DOUBT and count > 0.9 * len(self.texts)):
            raise FahrasError(
                f"{self.source}: {len(self.texts):,} texts have {count:,} different labels, such as "
                f"{listed(self.classes[:2])}. A model takes up to {MOST_CLASSES:,} classes, most with several "
                "examples. Name the right column with --label-column, or use `fahras train tags`."
            )


def read_examples(
    source: Source, text_column: str | None = None, label_column: str | None = None, on_error: OnError | None = None
) -> Examples:
    """From a file, a folder for each class, or pairs of a text and its label. Those that lack either are counted."""
    pairs: Iterable[tuple[str, str]]
    if isinstance(source, str | PathLike):
        name, pairs = fspath(source), read_classed(Path(source), text_column, label_column, on_error)
    else:
        name, pairs = "The examples", source
    texts, written, unlabelled, empty = [], [], 0, 0
    for pair in pairs:
        if isinstance(pair, str | dict) or len(pair) != 2:
            raise TypeError("Each example must be a pair of a text and its label.")
        text, label = "" if _is_missing(pair[0]) else pair[0], _tidy(pair[1])
        check_text(text)
        if not text.strip():
            empty += 1
        elif not label:
            unlabelled += 1
        else:
            texts.append(text)
            written.append(label)
    if not texts:
        raise FahrasError(
            f"{name}: no example has both a text and a label (without a text: {empty:,}, without a label: "
            f"{unlabelled:,}). Fill them in, or name their columns with --text-column and --label-column."
        )
    names = _commonest_spellings(written)
    numbers = {label: number for number, label in enumerate(sorted(set(names.values())))}
    labels = np.array([numbers[names[label]] for label in written], np.int32)
    merged = {label: chosen for label, chosen in names.items() if label != chosen}
    return Examples(texts, labels, list(numbers), name, unlabelled, empty, merged)


def label_key(label: str) -> str:
    """What labels share that differ only by spaces, case, diacritics, the spelling of hamza, ة and ى, or a .0."""
    return " ".join(map(key, _WHOLE_NUMBER.sub(r"\1", _tidy(label)).split()))


def deal(texts: Sequence[str], labels: Array, folds: int, seed: int = 0) -> Array:
    """Each text's fold. A class is spread evenly, and the copies of a text stay together."""
    firsts: dict[str, int] = {}
    originals = np.array([firsts.setdefault(text, row) for row, text in enumerate(texts)])
    shuffled = np.random.default_rng(seed).permutation(list(firsts.values()))
    dealt = np.zeros(len(texts), np.int32)
    dealt[shuffled[labels[shuffled].argsort(kind="stable")]] = np.arange(len(shuffled)) % folds
    places: Array = dealt[originals]
    return places


def _is_missing(value: object) -> bool:
    """pandas gives NaN for an empty cell."""
    return value is None or (isinstance(value, float) and value != value)


def _tidy(label: object) -> str:
    if isinstance(label, list | tuple | set | dict):
        raise TypeError(f"A text has one label, not a {type(label).__name__} of them. For several, use train_tags.")
    return "" if _is_missing(label) else " ".join(_INVISIBLE.sub("", as_text(label)).split())


def _commonest_spellings(labels: Iterable[str]) -> dict[str, str]:
    spellings = defaultdict(list)
    for label, _ in Counter(labels).most_common():
        spellings[label_key(label)].append(label)
    return {label: same[0] for same in spellings.values() for label in same}
