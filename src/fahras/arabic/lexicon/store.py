"""The compiled lexicon on disk: stems by key, the affixes and the roots."""

import json
from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate
from pathlib import Path
from sys import intern
from typing import Any

from fahras.arabic.lexicon.entries import Derivation, Paradigm, Prefix, Stem, Suffix
from fahras.arabic.lexicon.matching import Affixes
from fahras.arabic.normalize import fold
from fahras.tries import mapped, open_trie, quick_trie, save_trie

_STEM_LINE = "%s\t%s\t%.3f\t%s\t%s\t%s\t%s\t%s\t%.3f\t%.3f\t%.2f\t%s\t%s\t%d"


class TextMap:
    """Strings by key, mapped from three files: a trie that numbers the keys, the strings, and their offsets."""

    def __init__(self, path: Path) -> None:
        self._keys = open_trie(path.with_suffix(".marisa"))
        self._texts = mapped(path.with_suffix(".txt"))
        self._offsets = memoryview(mapped(path.with_suffix(".offsets"))).cast("I")

    def get(self, key: str) -> str:
        """Empty for a key that is not there."""
        number = self._keys.get(key)
        return "" if number is None else self._texts[self._offsets[number] : self._offsets[number + 1]].decode()

    @staticmethod
    def write(path: Path, texts: Mapping[str, str]) -> None:
        keys = quick_trie(texts)
        save_trie(keys, path.with_suffix(".marisa"))
        encoded = [texts[key].encode() for key in sorted(texts, key=keys.key_id)]
        path.with_suffix(".txt").write_bytes(b"".join(encoded))
        path.with_suffix(".offsets").write_bytes(array("I", accumulate(map(len, encoded), initial=0)).tobytes())


class Lexicon(dict[str, list[Stem]]):
    """The stems of each key in `known`, read when first asked for."""

    def __init__(self, folder: Path) -> None:
        self._records = TextMap(folder / "stems")
        self.known = frozenset((folder / "keys.txt").read_text(encoding="utf-8").split("\n"))
        self.roots: dict[str, float] = json.loads((folder / "roots.json").read_bytes())
        paradigms = json.loads((folder / "paradigms.json").read_bytes())
        self.affixes = Affixes({intern(name): _paradigm(*fields) for name, fields in paradigms.items()})

    def __missing__(self, key: str) -> list[Stem]:
        stems = self[key] = list(map(_stem, self._records.get(key).split("\n")))
        return stems

    @staticmethod
    def write(
        folder: Path, stems: Iterable[tuple[Stem, Derivation]], paradigms: dict[str, Paradigm], roots: dict[str, float]
    ) -> None:
        lines: dict[str, list[str]] = {}
        for stem, (root, pattern, derived) in stems:
            line = _STEM_LINE % (*stem[:-1], root or "", pattern or "", derived)
            lines.setdefault(fold(stem.form), []).append(line)
        TextMap.write(folder / "stems", {key: "\n".join(each) for key, each in lines.items()})
        (folder / "keys.txt").write_text("\n".join(lines), encoding="utf-8")
        (folder / "paradigms.json").write_text(json.dumps(paradigms), encoding="utf-8")
        (folder / "roots.json").write_text(json.dumps(roots), encoding="utf-8")


def _stem(line: str) -> Stem:
    fields: list[Any] = line.split("\t")
    fields[1], fields[2], fields[8:11] = intern(fields[1]), float(fields[2]), map(float, fields[8:11])
    fields[11:] = [(fields[11] or None, fields[12] or None, fields[13] == "1")]
    return Stem._make(fields)


def _paradigm(share: float, prefixes: list[list[Any]], suffixes: dict[str, list[list[Any]]]) -> Paradigm:
    return Paradigm(
        share,
        [Prefix(text, tuple(clitics), *rest) for text, clitics, *rest in prefixes],
        {state: list(map(Suffix._make, each)) for state, each in suffixes.items()},
    )
