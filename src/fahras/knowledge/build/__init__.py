"""Building a base, in stages that stream over shards."""

import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from fahras import storage
from fahras.arabic import ANALYZER_VERSION
from fahras.collector import collector_paused
from fahras.errors import FahrasError
from fahras.knowledge.base import FORMAT, KIND
from fahras.knowledge.build.catalogue import make_catalogue
from fahras.knowledge.build.counts import count_terms
from fahras.knowledge.build.job import Job, Settings
from fahras.knowledge.build.links import resolve_links
from fahras.knowledge.build.matrix import make_matrix
from fahras.knowledge.build.name_table import make_name_table
from fahras.knowledge.build.postings import make_lexical_index
from fahras.knowledge.build.projection import project_concepts
from fahras.knowledge.build.shards import read_sources
from fahras.knowledge.build.signatures import sign_concepts
from fahras.knowledge.build.svd import decompose
from fahras.knowledge.build.tables import sort_out
from fahras.knowledge.build.usage import count_name_uses
from fahras.knowledge.build.words import make_word_table
from fahras.knowledge.build.workspace import check_space, forget, workspace
from fahras.knowledge.sources import Source
from fahras.parallel import Mapper, Meter, unmetered

Stage = Callable[[Job], dict[str, object]]
"""It returns facts for the manifest."""

STAGES: dict[str, Stage] = {
    "catalogue": make_catalogue,
    "link": resolve_links,
    "name": make_name_table,
    "word": make_word_table,
    "usage": count_name_uses,
    "count": count_terms,
    "index": make_lexical_index,
    "matrix": make_matrix,
    "svd": decompose,
    "projection": project_concepts,
    "signature": sign_concepts,
}


def build(
    sources: Sequence[Source],
    out: Path,
    settings: Settings | None = None,
    mapper: Mapper = map,
    meter: Meter = unmetered,
) -> None:
    """Build a base in `out`, replacing the one there only on success. An interrupted build resumes when run again."""
    settings = settings or Settings()
    files = [source for source in sources if isinstance(source, Path)]
    for source in files:
        if not source.is_file():
            cause = "it is a folder; name the files in it" if source.is_dir() else "there is no such file"
            raise FahrasError(f"{source}: {cause}.")
    storage.check_replaceable(out, KIND)
    settings = replace(settings, tables=sort_out(files))
    table_files = {Path(path) for paths in settings.tables.values() for path in paths}
    texts = [source for source in sources if not (isinstance(source, Path) and source in table_files)]
    recipe = {
        "sources": [[str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns] for path in files],
        "entries": [hash(repr(source)) for source in sources if not isinstance(source, Path)],
        "versions": [FORMAT, ANALYZER_VERSION],
        **asdict(settings),
    }
    with ExitStack() as explaining, workspace(out, recipe) as folders:
        check_space(folders, files)  # its own message says how much is needed
        explaining.enter_context(storage.explaining_faults(out))
        job = Job(folders, settings, mapper, meter)
        try:
            facts = _run(job, {"read": partial(read_sources, sources=texts), **STAGES})
        except FahrasError:
            forget(folders)  # the sources must change before a build can succeed
            raise
        with storage.writing(out, KIND) as draft:
            forget(folders)  # its files are about to move
            for path in folders.base.iterdir():
                shutil.move(path, draft)
            names = [source.name for source in files]
            storage.write_manifest(draft, KIND, FORMAT, analyzer=ANALYZER_VERSION, sources=names, **facts)


def _run(job: Job, stages: dict[str, Stage]) -> dict[str, object]:
    facts: dict[str, object] = {}
    seconds = {}
    for name, stage in stages.items():
        if not job.folders.has(f"{name}-facts"):
            start = time.perf_counter()
            with collector_paused():
                found = stage(job)
            job.folders.write(f"{name}-facts", found | {"seconds": round(time.perf_counter() - start, 2)})
        facts |= job.folders.read(f"{name}-facts")
        seconds[name] = facts.pop("seconds")
    return facts | {"seconds": seconds}
