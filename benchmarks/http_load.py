"""Mixed readers and writers against one server, checking that every acknowledged write is there afterwards.

    python benchmarks/http_load.py articles.jsonl

Three clients in eight write: they add, replace, tag and remove documents of their own, and all raise one shared counter
by its revision. The rest search, list and analyse, and compare each analysis with the one that the idle server gave.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import httpx

from fahras import Index
from fahras.formats.documents import read_documents

sys.path.append(str(Path(__file__).parents[1]))
from tests.server.serving import serving

COUNTER = "api/documents/counter"


class Client:
    def __init__(self, number, server, analyses):
        self.number, self.analyses, self.texts = number, analyses, list(analyses)
        self.http = httpx.Client(base_url=server.url, headers=server.client.headers, timeout=120, trust_env=False)
        self.dice, self.step = random.Random(number), 0
        self.kept, self.increments = {}, 0
        self.statuses, self.seconds, self.faults = Counter(), defaultdict(list), []

    def run(self, until):
        writes = [self.save, self.save, self.choose, self.remove, self.increment]
        actions = writes if self.number % 8 < 3 else [self.search, self.search, self.analyze, self.browse, self.health]
        with self.http:
            while time.monotonic() < until or self.step < len(actions):
                actions[self.step % len(actions)]()
                self.step += 1

    def ask(self, kind, method, path, allowed=(200,), **options):
        while True:
            start = time.perf_counter()
            response = self.http.request(method, path, **options)
            self.statuses[response.status_code] += 1
            if response.status_code != 503:
                break
            time.sleep(int(response.headers["Retry-After"]))
        self.seconds[kind].append(time.perf_counter() - start)
        if response.status_code not in allowed:
            raise RuntimeError(f"{method} {path} gave {response.status_code}: {response.text}")
        return response

    def save(self):
        name, mark = f"{self.number}/{self.dice.randrange(20)}", f"{1000 + self.number}{self.step:05}"
        text, revision = f"{mark} {self.dice.choice(self.texts)}", self.kept.get(name, {}).get("revision", 0)
        body = {"text": text, "revision": revision}
        self.kept[name] = self.ask("write", "PUT", f"api/documents/{name}", json=body).json()
        hits = self.ask("search", "GET", "api/search", params={"query": f'"{mark}"'}).json()["hits"]
        if [hit["id"] for hit in hits] != [name]:
            self.faults.append(f"{name} was not found straight after it was written")

    def choose(self):
        name = self.dice.choice(list(self.kept))
        body = {"choices": {"accepted_tags": [f"وسم {self.step}"]}, "revision": self.kept[name]["revision"]}
        self.kept[name] = self.ask(
            "write", "PUT", f"api/documents/{name.replace('/', '%2F')}/choices", json=body
        ).json()

    def remove(self):
        name = self.dice.choice(list(self.kept))
        self.ask(
            "write", "DELETE", f"api/documents/{name}", (204,), params={"revision": self.kept.pop(name)["revision"]}
        )

    def increment(self):
        seen = self.ask("read", "GET", COUNTER).json()
        body = {"text": str(int(seen["text"]) + 1), "revision": seen["revision"]}
        self.increments += self.ask("write", "PUT", COUNTER, (200, 409), json=body).status_code == 200

    def search(self):
        query = " ".join(self.dice.sample(self.dice.choice(self.texts).split(), 3))
        self.ask("search", "GET", "api/search", params={"query": query, "count": "tags"})

    def analyze(self):
        text = self.dice.choice(self.texts)
        if self.ask("analyze", "POST", "api/analyze", json={"text": text}).content != self.analyses[text]:
            self.faults.append("an analysis under load differed from the idle one")

    def browse(self):
        self.ask("read", "GET", "api/documents", params={"top": 10})

    def health(self):
        self.ask("health", "GET", "health")


def load(server, texts, count, seconds):
    analyses = {text: server.client.post("api/analyze", json={"text": text}).content for text in texts}
    server.client.put(COUNTER, json={"text": "0"}).raise_for_status()
    clients = [Client(number, server, analyses) for number in range(count)]
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(Client.run, clients, [time.monotonic() + seconds] * count))
    return clients


def faults(clients, folder):
    """Those seen during the load, and every difference between what was acknowledged and what the index holds."""
    found = [fault for client in clients for fault in client.faults]
    expected = {name: (d["text"], d["revision"], d["tags"]) for client in clients for name, d in client.kept.items()}
    with Index(folder) as index:
        held = {document.id: (document.text, document.revision, document.tags) for document in index}
        if int(held.pop("counter")[0]) != sum(client.increments for client in clients):
            found.append("the counter differs from the number of acknowledged increments")
        found += [f"{name} is not as acknowledged" for name in held | expected if held.get(name) != expected.get(name)]
        for name, (text, _, _) in expected.items():
            if [hit.id for hit in index.search(f'"{text.split()[0]}"').hits] != [name]:
                found.append(f"{name} cannot be found")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--kb", default="starter")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--workers", type=int, default=2)
    given = parser.parse_args()
    texts = [document.text for document in islice(read_documents(given.articles), 100)]
    with tempfile.TemporaryDirectory() as folder:
        with serving("--kb", given.kb, "--index", folder, "--workers", given.workers) as server:
            clients = load(server, texts, given.clients, given.seconds)
        found = faults(clients, folder)
    print("statuses:", dict(sum((client.statuses for client in clients), Counter())))
    for kind in ("write", "search", "analyze", "read", "health"):
        times = [1000 * seconds for client in clients for seconds in client.seconds[kind]]
        slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
        print(f"{kind:8} {len(times):6,} requests, median {statistics.median(times):5.0f} ms, 99% {slow:5.0f} ms")
    print("\n".join(found) or "Nothing was lost.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
