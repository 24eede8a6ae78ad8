"""Whatever happens to a file, its reader gives a result or an error that names it."""

import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.documents import read_documents
from fahras.formats.mediawiki import read_dump
from fahras.formats.synonyms import read_synonyms
from fahras.formats.tagged import read_tagged
from fahras.formats.trec_runs import read_qrels, read_queries, read_run
from fahras.formats.wiki_tables import category_links
from fahras.knowledge.vocabularies import read_vocabulary

SAMPLES = {
    "posts.csv": (read_documents, 'id,النص\n1,"زار, بغداد"\n2,عاد\n'),
    "corpus.trec": (read_documents, "<DOC>\n<DOCNO>1</DOCNO><TEXT>زار بغداد</TEXT><KEYWORDS>أ، ب</KEYWORDS></DOC>\n"),
    "tagged.json": (read_tagged, '[\n{"text": "زار بغداد", "tags": ["سفر"]}\n]\n'),
    "tagged.jsonl": (read_tagged, '{"text": "زار بغداد", "tags": ["سفر"]}\n{"text": "عاد", "tags": []}\n'),
    "annif.tsv": (read_tagged, "زار بغداد\t<urn:1> <urn:2>\nعاد\t<urn:1>\n"),
    "vocabulary.csv": (read_vocabulary, "id,label,aliases,parent\n1,رياضة,ألعاب|رياضات,\n2,سباحة,,1\n"),
    "synonyms.txt": (read_synonyms, "نفط، بترول\nبيت، دار\n"),
    "qrels.tsv": (read_qrels, "query-id\tcorpus-id\tscore\nq1\td1\t1\n"),
    "qrels.txt": (read_qrels, "q1 0 d1 1\nq2 0 d2 0\n"),
    "queries.tsv": (read_queries, "q1\tسعر النفط\nq2\tبغداد\n"),
    "run.txt": (read_run, "q1 Q0 d1 1 2.5 a\nq1 Q0 d2 2 1.5 a\n"),
    "links.sql": (
        category_links,
        "CREATE TABLE `categorylinks` (`cl_from` int, `cl_to` text);\n"
        "INSERT INTO `categorylinks` VALUES (1,'مدن_مصر'),(2,'a\\'b');\n",
    ),
    "pages.xml": (read_dump, "<mediawiki><page><title>a</title><id>1</id><revision/></page></mediawiki>"),
}
MARKS = ["", *"\"',;\t\n\r|\\<>(){}[]:-0 \0\ufeff\u2028²", "9" * 5000, "1e999", "\\ud800", "&#xD800;", "<DOC>", "NULL"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")

    def saved_and_read(name, content):
        (folder / name).write_bytes(content.encode())
        found = SAMPLES[name][0](folder / name)
        return found if isinstance(found, dict) else list(found)

    return saved_and_read


@pytest.mark.parametrize("name", SAMPLES)
@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(st.tuples(st.integers(0, 120), st.integers(0, 3), st.sampled_from(MARKS)), min_size=1, max_size=3))
def test_any_edit(read, name, edits):
    content = SAMPLES[name][1]
    for place, length, mark in edits:
        start = place % (len(content) + 1)
        content = content[:start] + mark + content[start + length :]
    try:
        read(name, content)
    except FahrasError as error:
        assert name in str(error)


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith((".sql", ".xml"))])
def test_a_code_fence_changes_nothing(read, name):
    def contents(found):
        return found if isinstance(found, dict) else [(getattr(item, "text", item)) for item in found]

    clean = SAMPLES[name][1]
    assert contents(read(name, f"```csv\n{clean}```\n")) == contents(read(name, clean))


@pytest.mark.parametrize("name", ["tagged.json", "tagged.jsonl"])
def test_a_comment_above_json_changes_nothing(read, name):
    assert read(name, f"// exported today\n{SAMPLES[name][1]}") == read(name, SAMPLES[name][1])


def test_a_prefix_that_was_never_declared(read):
    with pytest.raises(FahrasError, match=r"pages\.xml"):
        read("pages.xml", "<a:mediawiki><page><title>a</title></page></a:mediawiki>")


def test_a_workbook_cut_short(tmp_path):
    (tmp_path / "a.xls").write_bytes(Path(__file__).with_name("posts.xls").read_bytes()[:2000])
    with pytest.raises(FahrasError, match="cut short"):
        list(read_documents(tmp_path / "a.xls"))


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx"])
def test_a_flood_of_tags_is_refused_before_it_is_parsed(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "FREE_TAGS", 1000)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("any", "<a/>" * 50_000)
    with pytest.raises(FahrasError, match="XML tags"):
        list(read_documents(tmp_path / name))


@pytest.mark.parametrize(("tags", "message"), [(3000, "nest deeper"), (300_000, "200,000 tags")])
def test_a_page_is_never_read_in_part(tags, message):
    with pytest.raises(FahrasError, match=message):
        list(read_documents(io.BytesIO(b"<html>" + b"<div>" * tags + b"text")))
