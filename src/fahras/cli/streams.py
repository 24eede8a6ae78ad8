"""The standard streams, whatever the locale."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast


def leave_ascii_locale() -> None:
    """Start again in Python's UTF-8 mode where Arabic arguments and paths would otherwise not be text."""
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


@contextmanager
def prepared() -> Iterator[None]:
    """Files and pipes get UTF-8. A terminal keeps its own encoding."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        yield
    except SystemExit as ending:
        if ending.code:
            _drop_unwritable()
        raise


def standard_output() -> BinaryIO:
    """Takes UTF-8."""
    if codecs.lookup(sys.stdout.encoding).name == "utf-8":
        return sys.stdout.buffer
    return cast(BinaryIO, codecs.EncodedFile(sys.stdout.buffer, "utf-8", sys.stdout.encoding, "replace"))


def _drop_unwritable() -> None:
    """Or Python would try to write it again as it ends, and report the fault a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
