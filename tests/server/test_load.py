import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest

from benchmarks.http_load import faults, load
from fahras import Fahras
from fahras.server.lanes import Lane
from fahras.server.problems import ProblemError
from tests.server.serving import problem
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


def test_metrics_sum_over_the_workers(guarded):
    on_new_connections(guarded, 40, "GET", "v1/")
    for response in on_new_connections(guarded, 8, "GET", "metrics"):
        assert re.findall(r'fahras_requests_total\{.*route="/v1/".*\} (\S+)', response.text) == ["40.0"]


def test_long_work_is_bounded_and_lets_short_work_by(client):
    body = {"text": " ".join(PAGES.values()) * 40}
    with ThreadPoolExecutor(16) as threads:
        long = [threads.submit(client.post, "api/analyze", json=body) for _ in range(16)]
        refused = next(each.result() for each in as_completed(long) if each.result().status_code != 200)
        problem(refused, 503)
        assert refused.headers["retry-after"] == "1"
        assert client.get("health").status_code == client.post("api/tag", json={"text": "مصر"}).status_code == 200
        assert not all(each.done() for each in long)
    assert {each.result().status_code for each in long} == {200, 503}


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
