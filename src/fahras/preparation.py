"""Preparing the commonest words for a base. Meeting a word for the first time is most of what a new text costs."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from zlib import crc32

import orjson

from fahras import storage
from fahras.arabic import ANALYZER_VERSION, Word
from fahras.arabic.common import listed_spellings
from fahras.collector import collector_paused
from fahras.entities.linker import Linker
from fahras.entities.neighbours import SAYS
from fahras.entities.unknown.symbols import PROFILE_NAMES
from fahras.errors import FahrasError
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.default import STARTER
from fahras.knowledge.numbering import Facts
from fahras.knowledge.prepared import Prepared, record_of, save_prepared, stamps_of
from fahras.knowledge.reading import Reader
from fahras.parallel import Mapper, Meter, unmetered

WORDS = 200_000
"""How far down wordfreq's list the table goes: 93% of the distinct words in a thousand posts."""
WORDS_OF_STARTER = 40_000
"""As many as the first run has time for: about three quarters of those."""

_OF_ANY_BASE, _OF_ONE_BASE = ["says", "profile", "keyphrases"], ["terms", "senses"]
_BYTES_TO_A_WORD = 400
_WORDS_IN_TASK = 5_000
_SOURCES = ("*.py", "knowledge/*.py", "entities/**/*.py", "entities/**/*.tsv", "keyphrases/*.py", "keyphrases/*/*.tsv")


def prepared_words(kb: KnowledgeBase) -> Prepared | None:
    """A layer changes what words mean, so of the table under it only what holds for any base is used."""
    if kb.is_starter:
        _prepare_starter(kb.parts[0])
    for folder in dict.fromkeys([_folder_of(kb), kb.parts[0] / storage.PREPARED]):
        with suppress(FahrasError, OSError):
            identity = folder.stat().st_ino
            if (stamps := stamps_of(folder)).get("code") == _code_stamp():
                table = Prepared(folder, _OF_ANY_BASE + _OF_ONE_BASE * (stamps["base"] == _base_stamp(kb)))
                if folder.stat().st_ino == identity:  # or another process replaced it while its files were opened
                    return table
    return None


def prepared_count(kb: KnowledgeBase) -> int:
    """How far down the list of words this very base is prepared."""
    stamps = stamps_of(_folder_of(kb))
    return stamps["words"] if (stamps.get("code"), stamps.get("base")) == (_code_stamp(), _base_stamp(kb)) else 0


def prepare(kb: KnowledgeBase, words: int = WORDS, mapper: Mapper = map, meter: Meter = unmetered) -> None:
    folder = _folder_of(kb)
    if not os.access(folder.parent, os.W_OK):
        raise FahrasError(f"{folder.parent}: you may not write in this folder. Prepare a copy of it.")
    if shutil.disk_usage(folder.parent).free < words * _BYTES_TO_A_WORD:
        raise FahrasError(f"{folder.parent}: the disk is nearly full. Free some space.")
    spellings = list(listed_spellings(words))
    tasks = [spellings[start : start + _WORDS_IN_TASK] for start in range(0, len(spellings), _WORDS_IN_TASK)]
    advance, records, stamp = meter("Preparing words", len(spellings)), [], _base_stamp(kb)
    for done in mapper(partial(_records, tuple(kb.parts), stamp), tasks):
        records.append(done)
        advance(len(done))
    _opened.cache_clear()
    pairs = zip(spellings, chain.from_iterable(records), strict=True)
    save_prepared(folder, pairs, code=_code_stamp(), base=stamp, words=words)


def _prepare_starter(base: Path) -> None:
    def is_due() -> bool:
        return stamps_of(base / storage.PREPARED).get("code") != _code_stamp()

    if is_due():
        with suppress(FahrasError, OSError), storage.locked(base):  # a cache that cannot be written is only slower
            if is_due():
                prepare(KnowledgeBase([base], base), WORDS_OF_STARTER)


@collector_paused()
def _records(parts: tuple[Path, ...], stamp: str, spellings: list[str]) -> list[bytes]:
    stored = _opened(parts, stamp)
    return [record_of(spelled, stored) for spelled in spellings]


@lru_cache(1)
def _opened(parts: tuple[Path, ...], stamp: str) -> Sequence[Facts[Word]]:
    from fahras.keyphrases.word_rows import ROWS  # slow to import, and tags do without it

    kb = KnowledgeBase(parts, parts[0])
    if _base_stamp(kb) != stamp:
        raise FahrasError(f"{parts[0]}: it was built again while it was being prepared. Prepare it again.")
    named = {facts.name: facts for facts in (SAYS, PROFILE_NAMES, ROWS, Reader(kb.lexicon).terms, Linker(kb).entries)}
    return [named[name] for name in _OF_ANY_BASE + _OF_ONE_BASE]


def _folder_of(kb: KnowledgeBase) -> Path:
    return (kb.parts[0] if kb.folder == STARTER else kb.folder) / storage.PREPARED


def _base_stamp(kb: KnowledgeBase) -> str:
    """Of the base as it was opened. Its facts hold every file's checksum, and a layer is named by its digest."""
    return " ".join([f"{crc32(orjson.dumps(kb.facts)):08x}", *(part.name for part in kb.parts[1:])])


@cache
def _code_stamp() -> str:
    checksum = 0
    for path in sorted(
        (path for pattern in _SOURCES for path in Path(__file__).parent.glob(pattern)), key=Path.as_posix
    ):
        checksum = crc32(path.read_bytes(), checksum)
    return f"{ANALYZER_VERSION}-{checksum:08x}"
