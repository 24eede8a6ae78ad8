import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras import Fahras
from tests.server.serving import problem

TEXT = "😀 نشرَ الشاعر القصيدة في القاهرة، وأقام بالإسكندرية في مصر"
VERBS = ["words", "entities", "tag", "keyphrases", "analyze", "reduce", "classify", "descriptors"]


def as_json(value):
    return orjson.loads(orjson.dumps(value))


def post(client, verb, **body):
    return client.post(f"api/{verb}", json=body).raise_for_status().json()


def test_answers_are_the_librarys(guarded):
    wiki = Fahras(guarded.kb)
    graph, analysis = wiki.describe(TEXT).best(2), wiki.analyze(TEXT)
    cases = [
        ("words", {}, {"tokens": wiki.words(TEXT)}),
        ("entities", {"method": "ngram"}, {"entities": wiki.entities(TEXT, method="ngram")}),
        ("tag", {"top": 2, "exclude": ["مصر"]}, {"tags": wiki.tag(TEXT, 2, exclude=["مصر"])}),
        ("keyphrases", {"top": 1}, {"keyphrases": wiki.keyphrases(TEXT, 1)}),
        ("reduce", {"by": ["stem"]}, wiki.reduce(TEXT, ["stem"])),
        ("descriptors", {"top": 2}, {"descriptors": graph.descriptors, "edges": graph.edges}),
        ("analyze", {}, as_json(analysis) | {"classification": None}),
    ]
    for verb, options, expected in cases:
        assert post(guarded.client, verb, text=TEXT, **options) == as_json(expected), verb
    assert analysis.tags
    assert "--model" in problem(guarded.client.post("api/classify", json={"text": TEXT}), 404)


@pytest.mark.parametrize("verb", VERBS)
def test_a_batch_is_its_texts_in_order(client, verb):
    documents = [{"id": "أ", "text": TEXT}, {"text": ""}, {"id": 0, "text": "سجل اللاعب الهدف"}]
    singles = [post(client, verb, text=document["text"]) for document in documents]
    expected = [{"id": name, **single} for name, single in zip(["أ", 2, 0], singles, strict=True)]
    assert post(client, f"{verb}/batch", documents=documents) == {"results": expected}


def test_loaded_models_are_the_default(server, client, models):
    wiki = Fahras(server.kb)
    found = post(client, "analyze", text=TEXT)
    assert found["tags"] == post(client, "tag", text=TEXT)["tags"] == as_json(wiki.tag(TEXT, model=models / "desks"))
    assert found["keyphrases"] == as_json(wiki.keyphrases(TEXT, 10, model=models / "endings"))
    assert found["tags"]
    assert found["classification"] == post(client, "classify", text=TEXT, model="sections")
    assert found["classification"]["label"] == "أدب"
    assert post(client, "tag", text=TEXT, model="base")["tags"] == as_json(wiki.tag(TEXT)) != found["tags"]
    assert post(client, "tag", text=TEXT, method="lsa")["tags"] == as_json(wiki.tag(TEXT, method="lsa"))


def test_a_client_cannot_name_a_folder(client, models):
    for name in (str(models / "desks"), "../desks", "sections"):
        assert "The server has: desks." in problem(client.post("api/tag", json={"text": TEXT, "model": name}), 404)


def test_info_names_things_without_their_paths(client, models):
    response = client.get("api/info")
    kinds = {model["name"]: model["kind"] for model in response.json()["models"]}
    assert kinds == {"desks": "tags", "endings": "keyphrases", "sections": "classes"}
    assert response.json()["base"]["name"] == "wiki"
    assert str(models.parent) not in response.text


def test_concepts_are_looked_up(client):
    def titles(path, **parameters):
        return [concept["title"] for concept in client.get(path, params=parameters).json()["concepts"]]

    assert titles("api/concepts", prefix="الإسكن") == ["الإسكندرية"]
    assert set(titles("api/senses", name="عمان")) == {"عمان (مدينة)", "سلطنة عمان"}
    related = post(client, "related", name="كوكب الشرق")
    assert related["concept"]["title"] == "أم كلثوم"
    assert post(client, "related/batch", names=["زحل", "كوكب الشرق"]) == {"results": [None, related]}
    problem(client.post("api/related", json={"name": "زحل"}), 404)
    assert "cannot be a name" in problem(client.post("api/concepts", json={"title": " "}), 422)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=20))
def test_offsets_count_code_points(client, lead):
    text = f"{lead} 𝒜😀 وصل إلى الإسكندرية"
    assert "الإسكندرية" in [text[e["start"] : e["end"]] for e in post(client, "entities", text=text)["entities"]]
