import asyncio
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from benchmarks.http_load import faults, load
from fahras import Fahras
from fahras.server.app import create_app
from fahras.server.lanes import SHORT_CHARACTERS, Lane
from fahras.server.problems import ProblemError
from fahras.server.service import Service
from fahras.server.settings import Settings
from tests.server.serving import problem, serving
from tests.wiki import PAGES


def on_new_connections(server, count, method, path, **options):
    """At once, so that both workers get some."""
    headers = {**server.client.headers, "Connection": "close"}
    client = httpx.Client(base_url=server.url, headers=headers, timeout=120, trust_env=False)
    with client, ThreadPoolExecutor(8) as threads:
        return list(threads.map(lambda _: client.request(method, path, **options), range(count)))


def test_mixed_clients_lose_nothing(guarded, guarded_index):
    texts = [" ".join(list(PAGES.values())[start:18] * repeats) for start in range(0, 18, 3) for repeats in (1, 3)]
    clients = load(guarded, texts, count=12, seconds=1)
    assert sum(client.increments for client in clients) > 0
    assert faults(clients, guarded_index) == []
    clients[0].kept["lost"] = {"text": "1 نص", "revision": 1, "tags": []}
    assert "lost is not as acknowledged" in faults(clients, guarded_index)


def test_every_worker_sees_new_concepts(guarded):
    def add(name):
        return guarded.client.post("api/concepts", json={"title": f"شركة {name}", "aliases": [f"{name}كو"]})

    with ThreadPoolExecutor(2) as threads:
        assert [response.status_code for response in threads.map(add, ["زمردل", "فيروزل"])] == [200, 200]
    for response in on_new_connections(guarded, 24, "POST", "api/entities", json={"text": "زمردلكو، ثم فيروزلكو"}):
        assert [entity["concept"] for entity in response.json()["entities"]] == ["شركة زمردل", "شركة فيروزل"]
    saved = guarded.client.post("api/documents", json={"text": "أرباح زمردلكو"})
    assert "شركة زمردل" in saved.json()["concepts"]
    guarded.client.delete(saved.headers["location"])


def test_a_concept_added_outside_is_seen(server):
    Fahras(server.kb).add_concept("واحة سيوة")
    entities = server.client.post("api/entities", json={"text": "زرت واحة سيوة"}).json()["entities"]
    assert [entity["concept"] for entity in entities] == ["واحة سيوة"]


def test_adding_concepts_does_not_use_up_the_open_files(own_base, tmp_path):
    resource = pytest.importorskip("resource")

    def limit_open_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 640))

    with serving("--kb", own_base(), "--index", tmp_path, preexec_fn=limit_open_files) as server:
        added = [server.client.post("api/concepts", json={"title": f"شركة {number}"}) for number in range(7)]
        assert [response.status_code for response in added] == [200] * 7, server.log


def test_metrics_sum_over_the_workers(guarded):
    def counted():
        responses = on_new_connections(guarded, 8, "GET", "metrics")
        return [re.findall(r'fahras_requests_total\{.*route="/v1/".*\} (\S+)', each.text) for each in responses]

    on_new_connections(guarded, 40, "GET", "v1/")
    deadline = time.monotonic() + 60
    while ["40.0"] not in counted():  # a request is counted just after its answer has gone
        assert time.monotonic() < deadline
    assert counted() == [["40.0"]] * 8


@pytest.fixture
def held(wiki, tmp_path, monkeypatch):
    """A client of a service in this process, and the event that a text which opens with "held" waits for."""
    settings, go, pipe = Settings(kb=wiki.kb.folder, index=tmp_path), threading.Event(), Fahras.pipe

    def waiting(engine, texts, *arguments, **options):
        if texts[0].startswith("held"):
            assert threading.current_thread() is not threading.main_thread(), "The event loop would be held."
            go.wait()
        return pipe(engine, texts, *arguments, **options)

    monkeypatch.setattr(Fahras, "pipe", waiting)
    service = Service(settings)
    yield (
        httpx.AsyncClient(transport=httpx.ASGITransport(create_app(settings, service)), base_url="http://localhost"),
        go,
    )
    go.set()
    service.close()


def test_long_work_is_bounded_and_lets_short_work_by(held):
    async def crowd():
        body = {"text": "held".ljust(SHORT_CHARACTERS + 1)}
        long = [asyncio.create_task(client.post("api/analyze", json=body)) for _ in range(9)]
        [refused], waiting = await asyncio.wait(long, timeout=60, return_when=asyncio.FIRST_COMPLETED)
        problem(refused.result(), 503)
        assert refused.result().headers["retry-after"] == "1"
        assert (await client.get("health")).status_code == 200
        for text in ("مصر", "مصر " * 1000):
            assert (await client.post("api/tag", json={"text": text})).status_code == 200
        assert not any(each.done() for each in waiting)
        go.set()
        return [response.status_code for response in await asyncio.gather(*waiting)]

    client, go = held
    assert asyncio.run(crowd()) == [200] * 8


@pytest.mark.parametrize("method", ["lsa", "lsa-scaled"])
def test_a_scan_of_the_base_leaves_the_event_loop_free(held, method):
    client, go = held
    go.set()
    assert asyncio.run(client.post("api/tag", json={"text": "held", "method": method})).status_code == 200


@pytest.mark.parametrize("threads", [0, 1])
def test_a_full_lane_refuses_and_recovers(threads):
    async def crowd():
        jobs = [asyncio.create_task(lane.run(go.wait)) for _ in range(5)]
        await asyncio.sleep(0)
        go.set()
        return [*await asyncio.gather(*jobs, return_exceptions=True), await lane.run(go.wait)]

    lane, go = Lane(threads, places=3), threading.Event()
    results = asyncio.run(crowd())
    lane.close()
    assert [isinstance(result, ProblemError) for result in results] == [False] * 3 + [True] * 2 + [False]
