"""The compiled lexicon, made on first use."""

from functools import cache
from pathlib import Path

from fahras.arabic.lexicon.store import Lexicon
from fahras.arabic.lexicon.version import fingerprint
from fahras.collector import collector_paused
from fahras.storage import cached

ANALYZER_VERSION = fingerprint()


@cache
def lexicon() -> Lexicon:
    return Lexicon(cached(f"lexicon-{ANALYZER_VERSION}", _compile))


@collector_paused()
def _compile(folder: Path) -> None:
    from fahras.arabic.lexicon.compiler import compile_into  # needs numpy, simplemma and wordfreq

    compile_into(folder)
