import gzip
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras.errors import FahrasError
from fahras.formats import limits
from fahras.formats.documents import Document, read_documents
from fahras.formats.output import Output


def saved(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(source, **options):
    return [(document.id, document.text) for document in read_documents(source, **options)]


def test_text_is_one_document_or_one_for_each_line(tmp_path):
    path = saved(tmp_path / "a.txt.gz", gzip.compress("زار بغداد\r\n\r\nثم عاد".encode("cp1256")))
    assert read(path) == [("a.txt.gz", "زار بغداد\r\n\r\nثم عاد")]
    assert read(path, lines=True) == [(1, "زار بغداد"), (2, ""), (3, "ثم عاد")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_text_longer_than_the_sample_for_its_encoding(encoding, shift):
    text = "a" * shift + "مصر😊 " * 30_000
    assert read(io.BytesIO(text.encode(encoding))) == [(None, text)]


def test_standard_input():
    assert read(io.BytesIO(b"")) == [(None, "")]
    assert read(io.BytesIO(b"{not json}")) == [(None, "{not json}")]
    assert read(io.BytesIO(b'{"id": "a", "text": "x"}\n{"text": ""}')) == [("a", "x"), (2, "")]
    assert read(io.BytesIO(b"n;words\n7;x"), text_column="words", id_column="n") == [("7", "x")]


def test_folder(tmp_path):
    for name, content in {
        "b.txt": "ب",
        "a/rows.csv": "text\nx\n",
        "a/empty.txt": "",
        "a/picture.png": b"\x89PNG" + bytes(range(256)) + bytes(100),
        ".git/config": "hidden",
        "~$lock.docx": "hidden",
    }.items():
        saved(tmp_path / name, content)
    errors = []
    assert read(tmp_path, on_error=errors.append) == [("a/empty.txt", ""), ("a/rows.csv:1", "x"), ("b.txt", "ب")]
    assert len(errors) == 1
    assert "picture.png: this is not text" in str(errors[0])


def test_title_and_other_columns(tmp_path):
    path = saved(tmp_path / "a.csv", "المعرّف,العنوان,المحتوى,الكاتب\n007,خبر اليوم,زار بغداد,سلمى\n")
    fields = {"العنوان": "خبر اليوم", "الكاتب": "سلمى"}
    assert list(read_documents(path)) == [Document("007", "زار بغداد", "خبر اليوم", fields)]


def test_an_ambiguous_column_stops_the_run_once(tmp_path):
    path = saved(tmp_path / "a.csv", "content,body\n" + "x,y\n" * 50)
    with pytest.raises(FahrasError, match=r"'content', 'body'.*--text-column"):
        read(path, on_error=pytest.fail)
    assert read(path, text_column="Body")[0] == (1, "y")
    with pytest.raises(FahrasError, match="--id-column"):
        read(path, text_column="body", id_column="key")


def test_bad_records_are_reported_and_the_rest_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 100)
    lines = ['{"id": 1}', '{"text": "a"}', "{oops}", '{"text": "' + "b" * 300 + '"}', '{"text": "c"}']
    path, errors = saved(tmp_path / "a.jsonl", "\n".join(lines)), []
    assert read(path, on_error=errors.append) == [(2, "a"), (5, "c")]
    assert [str(error).split(", ")[1][:6] for error in errors] == ["line 1", "line 3", "line 4"]
    with pytest.raises(FahrasError, match="line 1"):
        read(path)


def test_a_bad_byte_far_into_a_file_spoils_one_line():
    errors = []
    documents = read(
        io.BytesIO(("مصر " * 100 + "\n").encode() * 500 + b"\xff\nend"), lines=True, on_error=errors.append
    )
    assert documents[-1] == (502, "end")
    assert [str(error).split(":")[0] for error in errors] == ["standard input, line 501"]


def test_what_strict_json_refuses():
    line = rb'{"id": 123456789012345678901234567890, "text": "\ud83d \ud83d\ude00", "score": NaN}'
    expected = Document("123456789012345678901234567890", "\ufffd 😀", "", {"score": None})
    assert list(read_documents(io.BytesIO(line))) == [expected]


def test_docx(tmp_path):
    body = """<w:document xmlns:w="urn:w"><w:body>
        <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>بغ</w:t></w:r><w:r><w:t>داد</w:t><w:tab/></w:r>
            <w:del><w:r><w:delText>محذوف</w:delText></w:r></w:del><w:r><w:t>اليوم</w:t></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>خلية</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
    </w:body></w:document>"""
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as package:
        package.writestr("_rels/.rels", '<R><r Type="urn:/officeDocument" Target="/word/document.xml"/></R>')
        package.writestr("word/document.xml", body)
    assert read(tmp_path / "a.docx") == [("a.docx", "بغداد\tاليوم\nخلية")]


def test_html_gives_the_article(tmp_path):
    paragraph = "افتتحت المدينة مكتبة عامة جديدة تضم آلاف الكتب والمخطوطات، وتستقبل القراء طوال أيام الأسبوع. " * 4
    page = f"""<html><head><title>مكتبة جديدة</title><script>var x</script></head><body>
        <nav><a href="/">الرئيسية</a></nav><article><p>{paragraph}</p></article><footer>حقوق النشر</footer></body>"""
    (document,) = read_documents(saved(tmp_path / "a.html", page.encode("cp1256")))
    assert (document.title, document.text) == ("مكتبة جديدة", paragraph.strip())
    assert read(saved(tmp_path / "b.html", "<p>زار بغداد</p>")) == [("b.html", "زار بغداد")]


PIECES = [*'{}[]",:;\t\n\r\\=1 \0\ufeff', '"text"', '"id"', "text", "id", "مصر", "\\ud800", "1e999", "null", "PK\3\4"]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.sampled_from(["", "id,text\n", '{"text":', '[{"text":"a","id":']),
    st.lists(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=2), max_size=25),
    st.sampled_from(["a.csv", "a.json", "a.txt", "a.docx"]),
)
def test_any_bytes_give_writable_documents_or_an_error_that_names_the_file(tmp_path_factory, start, pieces, name):
    path = saved(tmp_path_factory.getbasetemp() / name, start.encode() + b"".join(pieces))
    errors, documents = [], []
    try:
        documents.extend(read_documents(path, on_error=errors.append))
    except FahrasError as error:
        errors.append(error)
    assert documents or errors
    assert all(str(error).startswith(str(path)) for error in errors)
    for format in ("jsonl", "csv", "table"):
        with Output(format, ["text"]).to_stream(io.BytesIO()) as output:
            for document in documents:
                output.write(document, {"text": document.text, "fields": document.fields}, [[document.text]])
