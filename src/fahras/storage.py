"""Where Fahras keeps things, and how a stored folder is written whole or not at all."""

import errno
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from fahras.errors import FahrasError

MANIFEST = "fahras.json"
ADDITIONS = "additions.jsonl"
"""What the user added to a stored folder after it was written. It outlives the folder's replacement."""
PREPARED = "fahras-prepared"
"""What is worked out from a stored folder, and goes when that is replaced."""
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", f".{ADDITIONS}", f"{PREPARED}/", f".{PREPARED}")
_CACHE = "cache"
_OTHER_HOME = "set FAHRAS_HOME to another folder"
# A larger file is checked by samples, so that a base of any size opens at once. Manifests depend on these figures.
_CHECKED_WHOLE, _SAMPLES, _SAMPLE_BYTES = 4 << 20, 8, 32 << 10
_NEARLY_FULL_BYTES = 1 << 20


def data_folder() -> Path:
    """What the user would miss: bases that they built, and their settings."""
    home = os.environ.get("FAHRAS_HOME")
    return Path(home) if home else platformdirs.user_data_path("fahras", appauthor=False)


def cache_folder() -> Path:
    """What Fahras can compile again."""
    home = os.environ.get("FAHRAS_HOME")
    return Path(home) / "cache" if home else platformdirs.user_cache_path("fahras", appauthor=False)


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, filled on first use and again if it is damaged.

    Of processes that start together, one fills and the rest wait. `name` must change whenever what `fill` writes would.
    """
    folder = cache_folder() / name
    if not _is_whole(folder):
        with explaining_faults(folder.parent, _OTHER_HOME), locked(folder):
            if not _is_whole(folder):
                with _replacing(folder, _OTHER_HOME) as draft:
                    fill(draft)
                    write_manifest(draft, _CACHE, 1)
    return folder


@contextmanager
def writing(folder: Path, kind: str) -> Iterator[Path]:
    """An empty folder that takes the place of `folder` if the block succeeds."""
    check_replaceable(folder, kind)
    folder = folder.resolve()
    with _replacing(folder) as draft:
        yield draft
        check_replaceable(folder, kind)
        if (folder / ADDITIONS).exists():
            shutil.copyfile(folder / ADDITIONS, draft / ADDITIONS)
        for path in _files_in(draft).values():
            with path.open("r+b") as file:
                os.fsync(file.fileno())


def write_manifest(folder: Path, kind: str, version: int, **facts: object) -> None:
    """Seal a finished folder, listing its files so that damage and strangers' files can be told."""
    files = _files_in(folder)
    sizes = {name: path.stat().st_size for name, path in files.items()}
    checksums = {name: _checksum(path, sizes[name]) for name, path in files.items()}
    manifest = {"kind": kind, "format": version, **facts, "files": sizes, "checksums": checksums}
    # A source's name may hold bytes that are no text.
    (folder / MANIFEST).write_bytes(json.dumps(manifest, ensure_ascii=False, indent=1).encode(errors="replace"))


def read_manifest(folder: Path, kind: str, version: int) -> dict[str, Any]:
    """The manifest of a whole folder of this kind that this release can read."""
    if not folder.exists():
        raise FahrasError(f"{folder}: there is no such {kind}. Check the path.")
    manifest = _manifest_in(folder)
    if not manifest and (folder / MANIFEST).exists():
        raise _damaged(folder, kind, f"{MANIFEST} cannot be read")
    if manifest.get("kind") != kind:
        raise FahrasError(f"{folder}: this is not a Fahras {kind}: it has no readable {MANIFEST} that says so.")
    if manifest["format"] > version:
        raise FahrasError(f"{folder}: a newer Fahras wrote this {kind} (format {manifest['format']}). Upgrade Fahras.")
    files, checksums = manifest.get("files"), manifest.get("checksums", {})  # the first release wrote no checksums
    if not (isinstance(files, dict) and isinstance(checksums, dict)):
        raise _damaged(folder, kind, f"{MANIFEST} does not list its files")
    for name, size in files.items():
        path = folder / name
        if not path.is_file() or path.stat().st_size != size:
            raise _damaged(folder, kind, f"{name} is missing or cut short")
        if name in checksums and _checksum(path, size) != checksums[name]:
            raise _damaged(folder, kind, f"{name} is not as it was written")
    return manifest


def check_replaceable(folder: Path, kind: str) -> None:
    """Say before a long run what would stop `writing`."""
    with explaining_faults(folder), suppress(FileNotFoundError):
        folder.stat()  # fails on a loop of links, and below a file
    if folder.is_dir() and folder.samefile(Path.cwd()):
        raise FahrasError(
            f"{folder}: the current folder cannot be replaced. Name a new folder in it, or leave it first."
        )
    above = next(filter(Path.exists, folder.resolve().parents), folder)
    if not os.access(above, os.W_OK):
        raise FahrasError(f"{above}: you may not write in this folder. Name another.")
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    manifest = _manifest_in(folder)
    if manifest.get("kind") != kind:
        raise FahrasError(f"{folder}: it exists and is not a Fahras {kind}, so it is left alone. Name a new folder.")
    for name in _files_in(folder):
        if name not in (MANIFEST, ADDITIONS, *manifest.get("files", ())) and not name.startswith(_LITTER):
            raise FahrasError(f"{folder}: it holds {name}, which Fahras did not write. Move that out first.")


@contextmanager
def explaining_faults(place: Path, otherwise: str = "name another place") -> Iterator[None]:
    """Around writing at `place`, turn a full or forbidden disk into a FahrasError."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        number = getattr(error, "errno", None)
        # NumPy and marisa-trie do not say why a write failed.
        if number in (errno.ENOSPC, errno.EDQUOT) or (number is None and _is_nearly_full(place)):
            raise FahrasError(f"{place}: the disk is full. Free some space, or {otherwise}.") from error
        if number in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EFBIG, errno.ELOOP, errno.ENOTDIR):
            cause = os.strerror(number)
            raise FahrasError(f"{place}: it cannot be written: {cause}. Mend that, or {otherwise}.") from error
        raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock  # slow to import, and needed only when writing

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        yield


@contextmanager
def _replacing(folder: Path, *otherwise: str) -> Iterator[Path]:
    # Beside the target, because a rename cannot cross file systems.
    with explaining_faults(folder, *otherwise):
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
    draft, replaced = scratch / "draft", scratch / "replaced"
    try:
        with explaining_faults(folder, *otherwise):  # while the draft still takes up its space
            draft.mkdir()
            yield draft
            if folder.exists():
                folder.rename(replaced)
            draft.rename(folder)
    finally:
        if replaced.exists() and not folder.exists():
            replaced.rename(folder)
        shutil.rmtree(scratch, ignore_errors=True)


def _damaged(folder: Path, kind: str, cause: str) -> FahrasError:
    return FahrasError(f"{folder}: this {kind} is damaged: {cause}. Build it again, or restore it from a copy.")


def _is_whole(cache: Path) -> bool:
    try:
        read_manifest(cache, _CACHE, 1)
    except (FahrasError, OSError):
        return False
    return True


def _is_nearly_full(place: Path) -> bool:
    existing = next(filter(Path.exists, (place, *place.absolute().parents)))
    return shutil.disk_usage(existing).free < _NEARLY_FULL_BYTES


def _manifest_in(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    match manifest:
        case {"kind": str(), "format": int()}:  # all that a later release is sure to keep
            return dict(manifest)
    return {}


def _files_in(folder: Path) -> dict[str, Path]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _checksum(path: Path, size: int) -> int:
    with path.open("rb") as file:
        if size <= _CHECKED_WHOLE:
            return zlib.crc32(file.read())
        checksum = 0
        for sample in range(_SAMPLES):
            file.seek(sample * (size - _SAMPLE_BYTES) // (_SAMPLES - 1))
            checksum = zlib.crc32(file.read(_SAMPLE_BYTES), checksum)
        return checksum
