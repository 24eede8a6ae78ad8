import json
import logging
import socket
import sys
from pathlib import Path

import httpx
import pytest

from fahras import FahrasError
from fahras.server import limits, logs
from fahras.server.access import Access
from fahras.server.problems import ProblemError
from fahras.server.settings import Settings
from tests.server.serving import TOKEN, problem

JSON = {"Content-Type": "application/json"}


def exchange(server, sent):
    """For what an HTTP library will not send. The answer is read without finishing the request."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(sent)
        with connection.makefile("rb") as answer:
            status = int(answer.readline().split()[1])
            headers = dict(line.decode().strip().split(": ", 1) for line in iter(answer.readline, b"\r\n"))
            return httpx.Response(status, headers=headers, content=answer.read(int(headers["content-length"])))


@pytest.mark.parametrize("given", [{"host": "0.0.0.0"}, {"host": "::"}, {"host": ""}, {"allowed_hosts": ["a.example"]}])
def test_only_loopback_goes_without_a_token(given):
    with pytest.raises(FahrasError, match="token is required"):
        Settings(**given)
    with pytest.raises(FahrasError, match="not empty"):
        Settings(**given, token="")
    assert TOKEN not in repr(Settings(**given, token=TOKEN))


def test_on_a_network_the_token_stands_in_for_the_host():
    access = Access(Settings(host="0.0.0.0", token=TOKEN))
    access.check("GET", "/api/info", {b"host": b"tagger:8000", b"authorization": f"Bearer {TOKEN}".encode()})
    with pytest.raises(ProblemError, match="401"):
        access.check("GET", "/api/info", {b"host": b"localhost"})


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Host": "127.0.0.1.example:80"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_can_neither_read_nor_write(client, headers):
    problem(client.get("api/documents", headers=headers), 403)
    problem(client.put("api/documents/foreign", json={"text": "نص"}, headers=headers), 403)
    problem(client.get("api/documents/foreign"), 404)


def test_own_pages_and_links_to_them_pass(client):
    for host in ("localhost:9", "[::1]:9", "LOCALHOST"):
        assert client.get("api/info", headers={"Host": host, "Origin": f"http://{host.lower()}"}).status_code == 200
    assert client.get("docs", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_the_token_guards_all_but_pages_and_health(guarded):
    with httpx.Client(base_url=guarded.url, trust_env=False) as stranger:
        for path in ("api/documents", "v1/projects", "metrics", "nowhere", "healthy"):
            problem(stranger.get(path), 401)
        for wrong in (f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}", TOKEN, "Basic !", "Bearer سر".encode()):
            problem(stranger.get("api/info", headers={"Authorization": wrong}), 401)
        for path in ("health", "", "docs", "openapi.json", "reference/reference.js"):
            assert stranger.get(path).status_code == 200
        assert stranger.get("api/info", auth=("anyone", TOKEN)).status_code == 200
        preflight = stranger.options("api/tag", headers={"Origin": "https://cms.example"})
        assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (204, "https://cms.example")
        problem(stranger.get("api/info", headers={"Origin": "https://cms.example"}), 401)
    proxied = {"Host": "tags.example", "Origin": "https://tags.example"}
    assert guarded.client.get("api/info", headers=proxied).status_code == 200
    problem(guarded.client.get("api/info", headers={"Host": "other.example"}), 403)


def test_every_answer_has_the_safety_headers(client):
    for response in (client.get(""), client.get("api/info"), client.get("x"), client.get("", headers={"Host": "x"})):
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]
        assert response.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("path", ["/editor/../app.py", "/editor/%2e%2e/app.py", "/editor//etc/hosts", "/editor/%00"])
def test_only_the_pages_own_files_are_served(server, path):
    problem(exchange(server, f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()), 404)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (rb'{"text": "\ud83d"}', 400),
        (b'{"text": "\xe3\xd5\xd1"}', 400),
        (b'{"text": "a", "metadata": {"n": NaN}}', 400),
        (b'{"text": "a", "metadata": {"n": 1e999}}', 400),
        (b"[" * 100_000, 400),
        (rb'{"text": "a\u0000"}', 422),
        (rb'{"text": "a", "metadata": {"\u0000": 1}}', 422),
        (b'{"text": "a", "revision": ' + b"9" * 30 + b"}", 422),
        (b'{"text": "a", "metadata": {"n": ' + b"[" * 300 + b"]" * 300 + b"}}", 422),
        (b'{"txet": "a"}', 422),
        (b"", 422),
        (b'{"text": "a", "metadata": {"n": [' + b"0," * limits.JSON_VALUES + b"0]}}", 413),
    ],
    ids=lambda value: str(value)[:50],
)
def test_odd_json_is_refused(client, body, status):
    problem(client.put("api/documents/odd", content=body, headers=JSON), status)


def test_odd_requests_are_refused(server, client):
    assert "Content-Type" in problem(client.post("api/tag", data={"text": "نص"}), 415)
    problem(client.get("api/tag"), 405)
    problem(client.get("api/search?query=%ED%A0%80"), 400)
    problem(client.get("api/documents/%E3%D5"), 400)
    problem(client.get("api/search?query=%00"), 422)
    problem(client.get("api/search?offset=" + "9" * 5000), 422)
    assert "q: Extra" in problem(client.get("api/search?q=a"), 422)
    problem(exchange(server, b"not http\r\n\r\n"), 400)
    problem(exchange(server, b"GET /health HTTP/1.1\r\nX: ".ljust(limits.HEAD_BYTES + 1, b"a")), 431)


def test_limits_give_413(server, client):
    head = b"POST /api/tag HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    problem(exchange(server, head + b"Content-Length: %d\r\n\r\n" % (limits.BODY_BYTES + 1)), 413)
    endless = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n" % (2 * limits.BODY_BYTES) + b" " * (limits.BODY_BYTES + 1)
    problem(exchange(server, head + endless), 413)
    half = {"text": " " * (limits.TEXT_CHARACTERS // 2 + 1)}
    problem(client.post("api/tag", json={"text": half["text"] * 2}), 413)
    problem(client.post("api/tag/batch", json={"documents": [half, half]}), 413)
    problem(client.post("api/tag/batch", json={"documents": [{"text": ""}] * (limits.BATCH_DOCUMENTS + 1)}), 413)
    chunks = iter([b'{"text": "', b" " * limits.TEXT_CHARACTERS, b'"}'])
    assert client.post("api/tag", content=chunks, headers=JSON).json() == {"tags": []}


def test_the_docs_state_the_limits():
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    assert all(f"{value:,}" in page for value in (*limits.STATED.values(), limits.JSON_VALUES, limits.HEAD_BYTES))


def test_no_text_reaches_the_log_or_the_metrics(server, client):
    secret = "confidential"
    client.put(f"api/documents/{secret}", json={"text": secret, "date": secret})
    client.get("api/search", params={"query": secret})
    client.get(secret)
    client.post("api/extract", content=secret, headers={"Content-Type": f"multipart/form-data; boundary={secret}"})
    exchange(server, f"{secret} {secret}\r\n\r\n".encode())
    metrics = client.get("metrics").text
    assert "PUT /api/documents/{id} 422" in server.log
    assert 'route="/api/search",status="200"' in metrics
    assert secret not in server.log + metrics


def test_a_traceback_leaves_out_messages():
    text = "".join(["confi", "dential"])
    try:
        try:
            {}[text]
        except KeyError as error:
            raise json.JSONDecodeError(text, text, 0) from error
    except ValueError:
        record = logging.LogRecord("server", logging.ERROR, "", 0, "Failed", (), sys.exc_info())
    logged = logs.Formatter().format(record)
    assert all(part in logged for part in ("KeyError", "JSONDecodeError", "test_a_traceback_leaves_out_messages"))
    assert text not in logged
