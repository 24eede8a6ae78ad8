"""TREC's files of a retrieval experiment: topics, relevance judgements (qrels) and runs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import inf, isfinite
from pathlib import Path
from urllib.parse import quote

from fahras.errors import FahrasError
from fahras.formats.documents import read_documents
from fahras.formats.files import suffix
from fahras.formats.html_entities import unescaped
from fahras.formats.records import JSON_SUFFIXES, head_of, read_records
from fahras.formats.rows import header_key, unquoted
from fahras.formats.saving import saving
from fahras.formats.text import FENCE, numbered_lines, text_of

Qrels = dict[str, dict[str, int]]
"""By query, each judged document's grade. A grade above 0 is relevant."""
Ranking = Sequence[tuple[str, float]]
"""Documents' ids and scores, best first."""

_QRELS_COLUMNS = {
    "query": ("query id", "qid", "topic id", "topic", "استعلام"),
    "document": ("corpus id", "doc id", "document id", "docno", "pid", "وثيقة"),
    "grade": ("score", "relevance", "rel", "label", "درجة"),
}
_QUERY_HEADERS = {header_key(name) for name in ("query", *_QRELS_COLUMNS["query"])}
_QUERY_IDS = ("query id", "qid", "topic id")
_GRADE = re.compile(r"([+-]?\d{1,9})(?:[.,]0*)?")
_TOPIC = re.compile(r"<top(?:\s[^<>]*+)?>", re.IGNORECASE)
_TOPIC_FIELD = re.compile(r"<(num|title|desc)>\s*+(?:(?:number|topic|description)\s*+:)?([^<]*+)", re.IGNORECASE)
_ID_AND_TAB = re.compile(rf"\s*+(?:{FENCE}\s*+)?[^\s{{\[]++ *\t")
_LINES_ABOVE_A_HEADER = 10


def read_qrels(path: Path) -> Qrels:
    """TREC's lines of query, iteration, document and grade, or a table such as BEIR's."""
    qrels: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for where, query, document, written in _judgements(path):
        if not (query and document and (grade := _GRADE.fullmatch(written))):
            raise FahrasError(
                f"{where}: this is not a judgement, with the grade {written[:20]!r}. "
                "Give a query's id, a document's id and a whole number."
            )
        if qrels[query].setdefault(document, int(grade[1])) != int(grade[1]):
            raise FahrasError(f"{where}: the document {document!r} has another grade for this query above. Keep one.")
    if not any(grade > 0 for grades in qrels.values() for grade in grades.values()):
        raise FahrasError(f"{path}: no document is judged relevant. Give those a grade of 1 or more.")
    return dict(qrels)


def read_queries(path: Path) -> dict[str, str]:
    """By id, from TREC's topics, from lines of an id, a tab and a text, or from a table or JSON lines."""
    queries: dict[str, str] = {}
    for id, text in _queries(path):
        if queries.setdefault(id.strip(), text) != text:
            raise FahrasError(f"{path}: two queries have the id {id!r}. Give each its own.")
    return queries


def read_run(path: Path) -> dict[str, Ranking]:
    """By query. As in trec_eval, the scores give the order, and of two that tie the greater id comes first."""
    scores: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for where, line in _lines(path):
        try:
            query, _, document, _, written, _ = line.split()
            score = float(written)
        except ValueError:
            score = inf
        if not isfinite(score):
            raise FahrasError(f"{where}: this is not a line of a run. Write: query Q0 document rank score name.")
        if document in scores[query]:
            raise FahrasError(f"{where}: the document {document!r} is ranked twice for this query. Keep one line.")
        scores[query][document] = score
    return {query: sorted(own.items(), key=lambda hit: hit[::-1], reverse=True) for query, own in scores.items()}


def write_run(path: Path, name: str, rankings: Mapping[str, Ranking]) -> None:
    """A score that ties is lowered a little, since trec_eval ignores ranks and reads scores in single precision."""
    import numpy as np

    with saving(path) as file:
        for query, ranking in rankings.items():
            above = np.float32(inf)
            for rank, (document, score) in enumerate(ranking, 1):
                above = min(np.float32(score), np.nextafter(above, np.float32(-inf)))
                file.write(f"{run_id(query)} Q0 {run_id(document)} {rank} {above!s} {run_id(name)}\n")


def run_id(id: str) -> str:
    """White space parts the columns of a run, so an id has %20 for a space."""
    return re.sub(r"\s", lambda space: quote(space[0]), id)


def _judgements(path: Path) -> Iterator[tuple[str, str, str, str]]:
    head = head_of(path)
    if not head or suffix(path) in JSON_SUFFIXES or _names_a_column(head, _QUERY_HEADERS):
        for record in read_records(path, _QRELS_COLUMNS, list(_QRELS_COLUMNS)):
            query, document, grade = (record.text(field).strip() for field in _QRELS_COLUMNS)
            yield record.where, query, document, grade
        return
    for where, line in _lines(path):
        cells = line.split("\t") if line.count("\t") > 1 else line.split()
        if len(cells) not in (3, 4):
            raise FahrasError(
                f"{where}: this is not a judgement. Write: query 0 document grade. "
                "A table needs the header query-id, corpus-id, score."
            )
        if header_key(cells[0]) not in _QUERY_HEADERS:
            yield where, cells[0].strip(), cells[-2].strip(), cells[-1].strip()


def _queries(path: Path) -> Iterator[tuple[str, str]]:
    head = head_of(path)
    if _TOPIC.search(head):
        yield from _topics(path)
    elif _ID_AND_TAB.match(head) and not _names_a_column(head, {"id", "text", "نص", *_QUERY_HEADERS}):
        for where, line in _lines(path):
            id, *texts = (unquoted(cell.strip()) for cell in line.split("\t"))
            if len(texts) != 1:
                raise FahrasError(
                    f"{where}: this is not an id, a tab and a query. "
                    "Keep each query on one line; for more columns, add a header row with id and text."
                )
            yield id, texts[0]
    else:
        id_column = next((name for name in _QUERY_IDS if _names_a_column(head, {header_key(name)}, r'[\t,;"]')), None)
        try:
            yield from ((str(query.id), query.text) for query in read_documents(path, None, id_column, lines=True))
        except FahrasError as error:
            cause, option, _ = str(error).partition("--text-column")
            if not option:
                raise
            raise FahrasError(f"{cause.rpartition('. ')[0]}. Give it a header row with id and text.") from None


def _topics(path: Path) -> Iterator[tuple[str, str]]:
    for number, topic in enumerate(_TOPIC.split(text_of(path))[1:], 1):
        fields = {name.lower(): " ".join(unescaped(value).split()) for name, value in _TOPIC_FIELD.findall(topic)}
        if not (fields.get("num") and (text := fields.get("title") or fields.get("desc"))):
            raise FahrasError(f"{path}, topic {number}: it lacks its <num> or its <title>. Give it both.")
        yield fields["num"], text


def _names_a_column(head: str, keys: set[str], separators: str = r"[\t,;|]") -> bool:
    lines = [line for line in head.splitlines() if line.strip("\t,; ")][:_LINES_ABOVE_A_HEADER]
    return any(header_key(cell[:100]) in keys for line in lines for cell in re.split(separators, line))


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    return ((where, line.strip()) for where, line in numbered_lines(path) if not line.lstrip().startswith("# "))
