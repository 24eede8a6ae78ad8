import os
import subprocess
from datetime import datetime

import pytest

from tests.server.serving import TOKEN, problem

TEXT = "نشر الشاعر القصيدة في الديوان في القاهرة ثم سافر إلى الإسكندرية"


def suggest(client, project, **form):
    return client.post(f"v1/projects/{project}/suggest", data=form)


def test_the_base_and_tag_models_are_projects(client):
    projects = client.get("v1/projects").json()["projects"]
    assert [project["project_id"] for project in projects] == ["base", "desks"]
    assert client.get("v1/projects/desks").json() == projects[1]
    assert datetime.fromisoformat(projects[0]["modification_time"]).tzinfo
    problem(client.get("v1/projects/sections"), 404)
    problem(suggest(client, "absent", text=TEXT), 404)


@pytest.mark.parametrize("project", ["base", "desks"])
def test_suggestions_are_the_tags(client, project):
    tags = client.post("api/tag", json={"text": TEXT, "model": project, "threshold": 0, "top": 2}).json()["tags"]
    expected = [{"uri": tag["uri"], "label": tag["label"], "notation": None, "score": tag["score"]} for tag in tags]
    assert expected
    if project == "desks":
        expected[0] |= {"label": "أدب", "notation": "810"}
    assert suggest(client, project, text=TEXT, limit=2, metadata_title="x").json() == {"results": expected}
    assert suggest(client, project, text=TEXT, limit=0).json() == {"results": []}
    assert suggest(client, project, text=TEXT, threshold=1).json() == {"results": []}
    documents = [{"text": TEXT, "document_id": "a"}, {"text": ""}]
    batch = client.post(f"v1/projects/{project}/suggest-batch?limit=2", json={"documents": documents}).json()
    assert batch == [{"results": expected, "document_id": "a"}, {"results": [], "document_id": None}]


def test_bad_requests_get_400(client):
    for form in ({"limit": 1}, {"text": "a", "limit": -1}, {"text": "a", "threshold": "nan"}, {"text": "\0"}):
        problem(suggest(client, "base", **form), 400)
    form_type = {"Content-Type": "application/x-www-form-urlencoded"}
    problem(client.post("v1/projects/base/suggest", content=b"text=%E3%D5%D1", headers=form_type), 400)
    problem(client.post("v1/projects/base/suggest-batch", json={"documents": [{"text": ""}] * 33}), 400)


@pytest.mark.parametrize("project", ["base", "desks"])
def test_learn_stores_accepted_tags(client, project):
    known = suggest(client, project, text=TEXT).json()["results"]
    subjects = [*({"uri": each["uri"]} for each in known), {"uri": "urn:x:1", "label": "رحلات"}]
    for _ in range(2):
        response = client.post(f"v1/projects/{project}/learn", json=[{"text": TEXT, "subjects": subjects}])
        assert response.status_code == 204
    (hit,) = client.get("api/search", params={"where": f"project={project}"}).json()["hits"]
    stored = client.get(f"api/documents/{hit['id']}").json()
    assert stored["choices"]["accepted_tags"] == [*(each["label"] for each in known), "رحلات"]
    unknown = [{"text": TEXT, "subjects": [{"uri": "urn:x:2"}]}]
    assert "urn:x:2" in problem(client.post(f"v1/projects/{project}/learn", json=unknown), 400)


def test_learn_is_off_by_default(guarded):
    assert "--allow-learn" in problem(guarded.client.post("v1/projects/base/learn", json=[]), 403)


@pytest.mark.annif
@pytest.mark.skipif(not os.environ.get("FAHRAS_ANNIF"), reason="FAHRAS_ANNIF does not name Annif's command")
def test_annif_is_a_client(guarded, tmp_path):
    def annif(*arguments):
        command = [os.environ["FAHRAS_ANNIF"], *arguments]
        return subprocess.run(
            command, cwd=tmp_path, input=TEXT, capture_output=True, encoding="utf-8", check=True
        ).stdout

    expected = suggest(guarded.client, "base", text=TEXT, limit=2).json()["results"]
    (tmp_path / "tags.tsv").write_text("".join(f"<{e['uri']}>\t{e['label']}\n" for e in expected), encoding="utf-8")
    endpoint = f"http://annif:{TOKEN}@127.0.0.1:{guarded.port}/v1/projects/base/suggest"
    (tmp_path / "projects.cfg").write_text(f"[remote]\nlanguage=ar\nbackend=http\nvocab=tags\nendpoint={endpoint}\n")
    annif("load-vocab", "--language", "ar", "tags", "tags.tsv")
    rows = [line.split("\t") for line in annif("suggest", "remote").splitlines()]
    assert {label: float(score) for _, label, score in rows} == {each["label"]: each["score"] for each in expected}
    assert len(rows) == 2
    assert ["Trained:", "True"] in [line.split() for line in annif("show-project", "remote").splitlines()]
