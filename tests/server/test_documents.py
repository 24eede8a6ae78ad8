import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from fahras import Index
from tests.server.serving import problem


def url(name):
    return f"api/documents/{quote(name, safe='')}"


def found(client, **parameters):
    return [hit["id"] for hit in client.get("api/search", params=parameters).raise_for_status().json()["hits"]]


@pytest.mark.parametrize("name", ["خبر/2024/١", "a/similar", "50% ?#+%2F", "<b>\r\n😀"])
def test_a_documents_life(client, name):
    created = client.post("api/documents", json={"id": name, "text": "حصاد الزعفران", "title": "موسم"})
    assert (created.status_code, created.json()["id"], created.json()["revision"]) == (201, name, 1)
    assert client.get(created.headers["location"]).json() == created.json()
    assert found(client, query="بالزعفران") == [name]
    listed = client.get("api/documents", params={"top": 1}).json()["documents"]
    assert [(each["id"], each["snippet"]) for each in listed] == [(name, "حصاد الزعفران")]
    assert client.put(url(name), json={"text": "قطف الكرز", "revision": 1}).json()["revision"] == 2
    assert found(client, query="الزعفران") == []
    assert "كرز" in [term["term"] for term in client.get(f"{url(name)}/terms").json()["final"]]
    assert client.delete(url(name), params={"revision": 2}).status_code == 204
    for path in ("", "/terms", "/similar", "/export"):
        problem(client.get(url(name) + path), 404)


def test_a_stale_revision_changes_nothing(client):
    path = url("stale")
    assert client.post(path, json={"text": "أول"}).status_code == 201
    client.put(path, json={"text": "ثان", "revision": 1})
    for response in (
        client.post(path, json={"text": "ثالث"}),
        client.put(path, json={"text": "ثالث", "revision": 1}),
        client.put(f"{path}/choices", json={"choices": {}, "revision": 1}),
        client.delete(path, params={"revision": 1}),
    ):
        problem(response, 409)
        assert response.json()["revision"] == 2
    assert client.get(path).json()["text"] == "ثان"
    assert client.put(url("never"), json={"text": "", "revision": 3}).json()["revision"] == 0


def test_of_rival_saves_one_wins(client):
    with ThreadPoolExecutor(6) as threads:
        saves = list(threads.map(lambda n: client.put(url("race"), json={"text": f"{n}", "revision": 0}), range(6)))
    assert sorted(save.status_code for save in saves) == [200] + [409] * 5


def test_search_filters_and_counts(client):
    documents = [
        {"id": "s1", "text": "مزارع الرمان في الطائف", "date": "2023-05-01", "metadata": {"desk": "زراعة"}},
        {"id": "s2", "text": "عصير الرمان", "date": "2024-01-02", "choices": {"accepted_tags": ["مشروبات"]}},
    ]
    assert client.put("api/documents", json={"documents": documents}).json() == {"new": 2, "replaced": 0}
    assert found(client, query="الرمان", sort="date") == ["s2", "s1"]
    assert found(client, query="الرمان", where="desk=زراعة") == found(client, query="الرمان", until="2023") == ["s1"]
    assert found(client, tag="مشروبات") == found(client, query="الرمان -الطائف") == ["s2"]
    results = client.post("api/search", json={"query": "رمان", "count": ["date.year"], "top": 1}).json()
    assert (results["total"], results["counts"]) == (2, {"date.year": {"2023": 1, "2024": 1}})
    (hit,) = results["hits"]
    assert [hit["snippet"][start:end] for start, end in hit["highlights"]] == ["الرمان"]
    client.put("api/documents/s2/choices", json={"choices": {}}).raise_for_status()
    assert client.get("api/search", params={"query": "رمان", "revisions": True}).json()["revisions"] == {
        "s1": 1,
        "s2": 2,
    }
    assert client.get("api/documents/s1/similar").json()["hits"][0]["id"] == "s2"
    assert "year first" in problem(client.get("api/search", params={"since": "أمس"}), 422)


def test_a_batch_with_a_bad_document_adds_none(client):
    documents = [{"id": "good", "text": "نص"}, {"text": "نص", "date": "31/01/2024"}]
    problem(client.put("api/documents", json={"documents": documents}), 422)
    problem(client.get(url("good")), 404)


def test_choices_are_kept_and_exported(client, tmp_path):
    choices = {"accepted_tags": ["سفر"], "accepted_phrases": ["زار عمان"], "senses": {"عمان": "سلطنة عمان"}}
    client.put(url("trip"), json={"text": "زار عمان"})
    assert client.put(f"{url('trip')}/choices", json={"choices": choices}).json()["tags"][0] == "سفر"
    assert client.put(url("trip"), json={"text": "زار عمان أمس"}).json()["choices"]["senses"] == choices["senses"]
    training = [json.loads(line) for line in client.get("api/export/training").content.splitlines()]
    assert {"id": "trip", "text": "زار عمان أمس", "tags": ["سفر"], "keyphrases": ["زار عمان"]} in training
    assert client.get(f"{url('trip')}/export").json()["index"]["final"]
    (tmp_path / "all.jsonl").write_bytes(client.get("api/export").content)
    with Index(tmp_path / "copy") as copy:
        assert copy.import_file(tmp_path / "all.jsonl").new == client.get("api/documents").json()["total"]
        assert copy.get("trip").choices.accepted_tags == ("سفر",)


def docx(text):
    relations = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>'
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(content := io.BytesIO(), "w") as package:
        package.writestr("_rels/.rels", relations)
        package.writestr("word/document.xml", f'<document xmlns="{namespace}"><p><r><t>{text}</t></r></p></document>')
    return content.getvalue()


def test_uploads_give_their_text(client):
    def extract(name, content):
        return client.post("api/extract", files={"file": (name, content)})

    text = "افتتحت المكتبة الوطنية أبوابها للقراء صباح اليوم"
    page = f"<html><head><title>عنوان</title><script>run()</script></head><body><p>{text}</p></body></html>"
    for name, content in {
        "خبر.txt": text.encode("cp1256"),
        "../a": text.encode("utf-16"),
        "a.DOCX": docx(text),
    }.items():
        assert extract(name, content).json() == {"title": "", "text": text}
    assert extract("a.txt", b"one \r\n\r\ntwo\rthree\n\n").json()["text"] == "one\n\ntwo\nthree"
    extracted = extract("a.html", page.encode()).json()
    assert (extracted["title"], text in extracted["text"], "run" in extracted["text"]) == ("عنوان", True, False)
    assert problem(extract("تقرير.pdf", b"%PDF"), 422).startswith("تقرير.pdf: Fahras does not read")
    assert problem(extract("cut.docx", docx(text)[:90]), 422).startswith("cut.docx")
    assert "one document" in problem(extract("a.csv", "text\nأول\nثان\n".encode()), 422)
    problem(extract("long.txt", b"word " * 200_001), 413)
