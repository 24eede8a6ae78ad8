"""Learning a model from a tagged archive."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from fahras import storage
from fahras.arabic import ANALYZER_VERSION
from fahras.errors import FahrasError
from fahras.formats.tagged import read_tagged
from fahras.knowledge.arrays import Ragged
from fahras.knowledge.base import KnowledgeBase
from fahras.knowledge.vocabularies import read_vocabulary
from fahras.parallel import Mapper, Meter, unmetered
from fahras.tags.learned import indexing
from fahras.tags.learned.fitting import Examples, fit
from fahras.tags.learned.labels import LabelList
from fahras.tags.learned.model import FORMAT, KIND
from fahras.tags.learned.notations import save_notations
from fahras.tags.learned.ranker import Ranker
from fahras.tags.learned.spool import Spool
from fahras.tags.learned.tasks import Tasks
from fahras.tags.learned.words import Read

RIGHT_FOR_FITTING = 30
"""An archive whose held-out documents give fewer right answers than this keeps the shipped weights."""
RIGHT_FOR_NEW_LABELS = 100
_LABEL_BATCH = 1000

Pairs = Iterable[tuple[str, Iterable[object]]]


@dataclass(frozen=True, slots=True)
class Training:
    """What went into a model, and what was left out."""

    documents: int
    labels: int
    merged_tags: int
    """Spellings and aliases that were taken for another tag."""
    untagged: int
    empty: int
    repeated: int
    unnamed_uris: tuple[str, ...]
    fitted: bool
    new_labels: bool
    unlisted: tuple[str, ...] = ()
    """The archive's labels that the vocabulary lacks, if one was given."""


def train_tags(
    archive: str | PathLike[str] | Pairs,
    out: str | PathLike[str],
    read: Read,
    kb: KnowledgeBase,
    *,
    vocabulary: str | PathLike[str] | None = None,
    new_labels: bool = True,
    mapper: Mapper = map,
    meter: Meter = unmetered,
) -> Training:
    """Write to `out` a model of a file, a folder, or pairs of a text and its tags (labels, URIs or `GoldTag`s).

    With `new_labels`, a model of an archive that often coins tags from its texts does so too, unless the archive has
    URIs or a vocabulary. `read` must pickle if `mapper` uses other processes.
    """
    source = "The archive"
    if isinstance(archive, str | PathLike):
        source = str(archive)
        archive = ((document.text, document.tags) for document in read_tagged(Path(archive)))
    # The scratch folder is beside the model, since the system's may be in memory.
    with storage.writing(Path(out), KIND) as folder, tempfile.TemporaryDirectory(dir=folder.parent) as work:
        entries = list(read_vocabulary(Path(vocabulary))) if vocabulary else []
        save_notations(folder, entries)
        meter("Reading the archive", 0)
        spool = Spool(archive, Path(work))
        _check_not_empty(spool, source)
        labels = LabelList(spool.uses, entries, kb)
        new_labels = new_labels and not any(label.listed or label.uri for label in labels.labels)
        tasks = Tasks(read, kb.folder, folder, Path(work))
        examples, phrases = index_and_hold_out(spool, labels, tasks, new_labels, mapper, meter)

        meter("Fitting the ranker", 0)
        fitted, new_labels = examples.right >= RIGHT_FOR_FITTING, phrases.right >= RIGHT_FOR_NEW_LABELS
        prior = Ranker.shipped()
        prior.save(folder, "prior")
        with threadpool_limits(1):
            (fit(examples, prior) if fitted else prior).save(folder, "ranker")
            if new_labels:
                fit(phrases).save(folder, "phrases")
        sizes = {"documents": len(spool.tags), "labels": len(labels.labels)}
        storage.write_manifest(
            folder, KIND, FORMAT, analyzer=ANALYZER_VERSION, **sizes, fitted=fitted, new_labels=new_labels
        )
    merged = len(labels.numbers) - len(set(labels.numbers.values()))
    left_out = spool.untagged, spool.empty, spool.repeated
    unnamed, unlisted = tuple(labels.unnamed), tuple(labels.unlisted if vocabulary else ())
    return Training(len(spool.tags), len(labels.labels), merged, *left_out, unnamed, fitted, new_labels, unlisted)


def index_and_hold_out(
    spool: Spool, labels: LabelList, tasks: Tasks, new_labels: bool, mapper: Mapper = map, meter: Meter = unmetered
) -> tuple[Examples, Examples]:
    """Write the model's tables, and gather the examples for its rankers of labels and of new phrases."""

    def each(title: str, task: Any, items: list[Any]) -> Iterable[Any]:
        advance = meter(title, len(items))
        for result in mapper(task, items):
            advance(1)
            yield result

    batches = [labels.labels[start : start + _LABEL_BATCH] for start in range(0, len(labels.labels), _LABEL_BATCH)]
    descriptions = list(chain.from_iterable(each("Reading the labels", tasks.describe, batches)))
    indexing.save_labels(tasks.model, labels.labels, descriptions)
    tags = Ragged.from_rows(sorted({labels.numbers[tag] for tag in tags}) for tags in spool.tags)
    surveys = each("Analysing the documents", tasks.survey, spool.batches)
    indexing.save_documents(tasks.model, tasks.work, surveys, descriptions, tags)
    examples, phrases = Examples(), Examples()
    hold_out = partial(tasks.hold_out, new_labels=new_labels)
    for more_examples, more_phrases in each("Tagging held-out documents", hold_out, spool.batches):
        examples.extend(more_examples)
        phrases.extend(more_phrases)
    return examples, phrases


def _check_not_empty(spool: Spool, source: str) -> None:
    if spool.tags:
        return
    if spool.empty:
        raise FahrasError(f"{source}: every tagged document has an empty text. Check the column of texts.")
    if spool.untagged:
        raise FahrasError(f"{source}: no document has a tag, so there is nothing to learn. Check the column of tags.")
    raise FahrasError(f"{source}: there are no documents. Give at least one text with its tags.")
