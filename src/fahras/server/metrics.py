"""Prometheus metrics, summed over the workers."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that tells prometheus_client, when a worker imports it, where the workers keep their counts."""

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        requests = Counter("fahras_requests", "Requests answered.", ("method", "route", "status"), registry=own)
        seconds = Histogram(
            "fahras_request_seconds", "Time to answer, waiting included.", ("route",), registry=own, buckets=_SECONDS
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)
        if SHARED_FOLDER in os.environ:
            self._registry = CollectorRegistry()
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests(method, route, status).inc()
        self._seconds(route).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
