"""Downloading a wiki's newest complete dump."""

import hashlib
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from fahras.errors import FahrasError
from fahras.knowledge.published import MONTHS, Published, nearest_tables, newest_pages
from fahras.parallel import Meter, unmetered

if TYPE_CHECKING:
    from fahras.knowledge.connection import Connection

WIKIMEDIA = "https://dumps.wikimedia.org"
_WIKI_NAME = re.compile(r"[a-z][a-z0-9_]{1,40}wik(?:i|tionary|ibooks|inews|iquote|isource|iversity|ivoyage|imedia)")


def is_wiki_name(text: str) -> bool:
    """Whether the text has the form of arwiki, arzwiki or arwikisource."""
    return bool(_WIKI_NAME.fullmatch(text))


def download(
    wiki: str, folder: Path, mirror: str = WIKIMEDIA, meter: Meter = unmetered, tables: bool = True
) -> list[Path]:
    """The verified parts of the dump in order, then its SQL tables if they are published."""
    from filelock import FileLock, Timeout

    from fahras.knowledge.connection import connect

    if not is_wiki_name(wiki):
        raise FahrasError(f"{wiki!r} is not a wiki's name. Give one such as arwiki or arzwiki.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f".{wiki}.lock", timeout=0), connect(mirror, meter) as server:
            return _download(wiki, folder, server, meter, tables)
    except Timeout:
        raise FahrasError(f"{folder}: another process is downloading {wiki} there. Wait for it to end.") from None
    except OSError as error:
        raise FahrasError(
            f"{folder}: the download cannot be saved: {error.strerror or error}. Free some space or use another folder."
        ) from None


def _download(wiki: str, folder: Path, server: "Connection", meter: Meter, with_tables: bool) -> list[Path]:
    from fahras.knowledge.connection import AbsentError

    found = newest_pages(wiki, server.listing)
    if found is None:
        raise FahrasError(
            f"{server.mirror} has no complete dump of {wiki} from the last {MONTHS} months (404). "
            "Check the wiki's name, the mirror's address and this machine's date."
        )
    day, parts = found
    tables = nearest_tables(wiki, day, server.listing) if with_tables else []
    sizes = {
        file: server.size(file.path) if file.size is None else file.size
        for file in _missing(parts + tables, folder, meter)
    }
    if sizes:
        _check_space(sizes, folder)
        advance = meter(f"Downloading {wiki} of {day} ({_amount(sum(sizes.values()))})", sum(sizes.values()))
        for file, size in sizes.items():
            try:
                _fetch(file, size, folder, server, advance)
            except AbsentError:
                if file in parts:
                    raise
                tables = []  # they come after the parts, and categorylinks is no use without linktarget
                break
    return [folder / file.name for file in parts + tables]


def _missing(files: list[Published], folder: Path, meter: Meter) -> list[Published]:
    present = {file: (folder / file.name).stat().st_size for file in files if (folder / file.name).is_file()}
    verified = set()
    if present:
        advance = meter("Verifying earlier downloads", sum(present.values()))
        for file, size in present.items():
            if _matches(folder / file.name, file):
                verified.add(file)
            advance(size)
    return [file for file in files if file not in verified]


def _check_space(sizes: dict[Published, int], folder: Path) -> None:
    drafts = (_draft(folder, file) for file in sizes)
    needed = sum(sizes.values()) - sum(draft.stat().st_size for draft in drafts if draft.exists())
    if needed > (free := shutil.disk_usage(folder).free):
        raise FahrasError(
            f"{folder}: the download needs {_amount(needed)}, and {_amount(free)} is free. "
            "Free some space or use another disk."
        )


def _fetch(file: Published, size: int, folder: Path, server: "Connection", advance: Callable[[int], None]) -> None:
    draft = _draft(folder, file)
    reached = 0

    def on_length(length: int) -> None:
        nonlocal reached
        advance(max(0, length - reached))
        reached = max(reached, length)

    for _ in range(2):  # the first may have resumed a damaged draft
        server.complete(file.path, draft, size, on_length)
        if _matches(draft, file):
            draft.replace(folder / file.name)
            return
        draft.unlink()
    raise FahrasError(
        f"{server.mirror}/{file.path}: twice, the file did not match its published {file.algorithm} checksum, "
        "so it was deleted. Try later, or another mirror."
    )


def _draft(folder: Path, file: Published) -> Path:
    return folder / f"{file.name}.part"


def _matches(path: Path, file: Published) -> bool:
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, lambda: hashlib.new(file.algorithm, usedforsecurity=False))
    return digest.hexdigest() == file.checksum.lower()


def _amount(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.1f} MB"
