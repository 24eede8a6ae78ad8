"""The Index object."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self, Unpack

from fahras.index import bulk, exchange, fields, ranking, searching, weighting
from fahras.index.dates import Day
from fahras.index.document import Choices, ConflictError, Document, NoSuchDocumentError
from fahras.index.folder import default_folder, prepare
from fahras.index.query import parse
from fahras.index.results import Added, DocumentIndex, Results
from fahras.index.rows import Row, content_of, document_of
from fahras.index.store import Store
from fahras.index.terms import LEMMA, as_term, of_text
from fahras.parallel import Meter, unmetered

if TYPE_CHECKING:
    from fahras.engine import Fahras
    from fahras.index.enrichment import Enricher
    from fahras.keyphrases import Statistics

_LIKENESS_TERMS = 25


class Index:
    """The documents in `folder`, else in the user's own index. Threads and processes may share it.

    A write is on disk and searchable when its call returns. `kb` is a base's folder or an open `Fahras`; without it,
    the index uses the base that it was last given, else the default. More than one of `workers` starts processes for
    large jobs, so a script that asks for them needs `if __name__ == "__main__"`.
    """

    def __init__(
        self,
        folder: str | PathLike[str] | None = None,
        kb: "str | PathLike[str] | Fahras | None" = None,
        *,
        workers: int = 1,
        create: bool = True,
    ) -> None:
        self.folder = (default_folder() if folder is None else Path(folder)).resolve()
        prepare(self.folder, create)
        self._store, self._kb = Store(self.folder, workers), kb
        self._record = self._store.record

    @property
    def engine(self) -> "Fahras":
        """What finds keyphrases, tags and concepts, on the base that the index uses."""
        return self._enricher.engine

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self._record.count()

    def __contains__(self, id: object) -> bool:
        return self._record.get(str(id)) is not None

    def __iter__(self) -> Iterator[Document]:
        """Every document as it was at one moment, in the order of first adding."""
        return map(document_of, self._record.snapshot())

    def get(self, id: str | int) -> Document:
        return document_of(self._row(id))

    def latest(self, top: int = 50, offset: int = 0) -> list[Document]:
        """The most recently changed documents."""
        return [document_of(row) for row in self._record.latest(top, offset)]

    def add(
        self,
        text: str,
        *,
        id: str | int | None = None,
        title: str = "",
        date: Day | None = None,
        metadata: Mapping[str, object] | None = None,
        choices: Choices | None = None,
        revision: int | None = None,
        enrich: bool = True,
    ) -> Document:
        """Add a document, or replace the one with this id, whose choices stay unless others are given.

        With `revision`, raises `ConflictError` unless the stored document is at it; 0 means that there is none.
        """
        name, day = None if id is None else str(id), str(date) if date else None
        content = content_of(Document(text, name, title, day, metadata or {}, choices))
        if enrich:
            (content,), _ = self._enricher.enriched([content])
            self._remember_base()
        with self._store.writing():
            self._check_revision(content.id, revision)
            self._record.put([content])
            return self.get(content.id)

    def add_many(self, documents: Iterable[Document | str], *, enrich: bool = True, meter: Meter = unmetered) -> Added:
        """Give every document its final index or, without `enrich`, only its initial one.

        If a document is bad or `documents` raises, those before it are kept.
        """
        if isinstance(documents, str):
            raise TypeError("add_many takes several documents. For one, use add.")
        if enrich:
            self._remember_base()
        given = (Document(each) if isinstance(each, str) else each for each in documents)
        return bulk.add(self._store, given, self._enricher if enrich else None, meter)

    def enrich(self, *, again: bool = False, meter: Meter = unmetered) -> int:
        """Give a final index to the documents that lack one or, with `again`, to all. Returns how many got one."""
        self._remember_base()
        return bulk.enrich(self._store, self._enricher, again, meter)

    def choose(self, id: str | int, choices: Choices, *, revision: int | None = None) -> Document:
        """Replace a document's accepted and rejected phrases and tags, and its picked senses."""
        with self._store.writing():
            document = self.get(id)
            self._check_revision(str(id), revision)
            self._record.put([content_of(replace(document, choices=choices))])
            return self.get(id)

    def remove(self, *ids: str | int, revision: int | None = None) -> None:
        """All of them or, if one is missing or not at `revision`, none."""
        with self._store.writing():
            for name in ids:
                self._check_revision(self._row(name).id, revision)
            self._record.remove(map(str, ids))

    def search(
        self,
        query: str,
        top: int = 10,
        *,
        plain: bool = False,
        keyphrases: bool = True,
        concepts: bool = True,
        **options: Unpack[searching.Options],
    ) -> Results:
        """Best first. `plain` reads quotes and minus signs as text. `keyphrases=False` ranks as if no document had
        any, suggested or accepted, and `concepts=False` likewise: together they search the initial index.
        """
        parsed, view = parse(query, plain), self._store.view()
        linking = concepts and view.count(fields.ENRICHED)
        terms, linked = self._enricher.read_query(parsed.text) if linking else (of_text(parsed.text), [])
        weights = ranking.of_words(view, terms, keyphrases) | ranking.of_concepts(linked)
        required, excluded = (
            [phrase for text in texts if (phrase := ranking.phrase(view, text))]
            for texts in (parsed.phrases, parsed.excluded)
        )
        request = searching.Request(weights, linked, required, excluded, browse=not parsed.text.strip())
        return searching.answer(view, self._record, request, top, **options)

    def similar(self, id: str | int, top: int = 10, **options: Unpack[searching.Options]) -> Results:
        """The documents that share most of this one's heaviest terms, and its tags' concepts."""
        view, row = self._store.view(), self._row(id)
        document = document_of(row)
        final = [(as_term(LEMMA, each.term), each) for each in weighting.weigh(view, document, "lemma").final]
        shared = [(term, each.weight) for term, each in final if view.count(term) > bool(each.count)]
        shares = {term: (weight / shared[0][1]) ** 0.5 for term, weight in shared[:_LIKENESS_TERMS]}
        weights = ranking.of_lemmas(view, shares, keyphrases=True) | ranking.of_concepts(document.tags)
        request = searching.Request(weights, document.tags, excluded=[view.numbered(row.number)])
        return searching.answer(view, self._record, request, top, **options)

    def terms(self, id: str | int, by: weighting.Unit = "lemma") -> DocumentIndex:
        """A document's initial and final index, weighted against the documents that the index holds now."""
        document = self.get(id)
        weighted = weighting.weigh(self._store.view(), document, by)
        return weighting.spelled_out(weighted, document) if by == "lemma" else weighted

    def statistics(self) -> "Statistics":
        """The document frequencies of this moment, for `Fahras.keyphrases`."""
        return self._store.view()

    def export(self, stream: BinaryIO, id: str | int | None = None) -> None:
        """Write every document as JSON Lines, or the one with this id and its index as one JSON object."""
        if id is None:
            stream.writelines(map(exchange.as_line, self))
        else:
            stream.write(exchange.as_file(self.get(id), self.terms(id)))

    def export_training(self, stream: BinaryIO) -> int:
        """Write what people accepted as JSON Lines for `fahras train tags` and `keyphrases`. Returns how many."""
        written = 0
        for line in exchange.as_examples(self):
            stream.write(line)
            written += 1
        return written

    def import_file(self, path: str | PathLike[str], *, meter: Meter = unmetered) -> Added:
        """Add what `export` wrote, with its choices and suggestions."""
        return self.add_many(exchange.read_exported(Path(path)), enrich=False, meter=meter)

    def rebuild(self) -> None:
        """Make the inverted index again from the record, which also drops what replaced documents left in it."""
        self._store.rebuild()

    @cached_property
    def _enricher(self) -> "Enricher":
        from fahras.engine import Fahras
        from fahras.index.enrichment import Enricher

        if isinstance(self._kb, Fahras):
            return Enricher(self._kb)
        remembered = self._record.base()
        usable = remembered and (remembered.exists() or not remembered.is_absolute())
        return Enricher(Fahras(self._kb or (remembered if usable else None)))

    def _remember_base(self) -> None:
        from fahras.knowledge.default import STARTER

        kb = self._enricher.engine.kb
        if self._kb is not None and (base := STARTER if kb.is_starter else kb.folder.resolve()) != self._record.base():
            with self._store.writing():
                self._record.remember_base(base)

    def _row(self, id: str | int) -> Row:
        row = self._record.get(str(id))
        if row is None:
            raise NoSuchDocumentError(f"{self.folder}: no document has the id {id!r}. `fahras index list` shows ids.")
        return row

    def _check_revision(self, id: str, expected: int | None) -> None:
        if expected is not None and expected != (found := row.revision if (row := self._record.get(id)) else 0):
            raise ConflictError(
                f"Document {id} is at revision {found}, not {expected}: it was changed elsewhere. Read it again first."
            )
