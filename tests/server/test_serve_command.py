import pytest

from fahras import FahrasError, Index
from fahras.server.models import Models
from tests.server.serving import problem, serving


def test_a_port_in_use_is_named(run, server):
    result = run("serve", "--port", server.port)
    assert result.returncode == 1
    assert f"Port {server.port} is in use" in result.stderr


def test_what_is_no_model_is_refused(wiki, models, tmp_path):
    for folder in (wiki.kb.folder, tmp_path, tmp_path / "absent"):
        with pytest.raises(FahrasError, match="not a model"):
            Models([folder])
    with pytest.raises(FahrasError, match="name is taken"):
        Models([models / "desks", models / "desks"])


def test_serves_an_index_with_its_own_base_and_stops_cleanly(own_base, tmp_path):
    base = own_base()
    with Index(tmp_path, base) as index:
        index.add("ميناء الإسكندرية", id="port")
    with serving("--index", tmp_path) as server:
        assert server.client.get("api/info").json()["base"]["name"] == "wiki"
        assert server.client.get("api/search", params={"query": "ميناء"}).json()["total"] == 1
        (base / "additions.jsonl").write_text("damaged")
        assert str(base) not in problem(server.client.post("api/tag", json={"text": "مصر"}), 500)
        (base / "additions.jsonl").unlink()
        assert server.client.post("api/tag", json={"text": "مصر"}).status_code == 200
        server.stop()
        assert server.process.returncode == 0
        assert "additions.jsonl, line 1" in server.log
        assert "Traceback" not in server.log
