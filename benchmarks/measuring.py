"""Timing a call, and a whole process tree."""

import math
import statistics
import subprocess
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_gb: float
    """Of all the processes together, without the mapped files that the system can drop."""

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.0f} CPU s, {self.peak_gb:.2f} GB"


class Memory:
    """While the block runs, it samples a process and its descendants: often at first, later twice a second."""

    def __init__(self, pid, watch=lambda: None):
        self.peak_gb = 0
        self._pid, self._watch, self._over = pid, watch, threading.Event()
        self._thread = threading.Thread(target=self._sample)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._over.set()
        self._thread.join()

    def _sample(self):
        start, watched = time.perf_counter(), -math.inf
        while True:
            with suppress(psutil.NoSuchProcess):
                memories = [member.memory_info() for member in _family(self._pid)]
                self.peak_gb = max(self.peak_gb, sum(m.rss - getattr(m, "shared", 0) for m in memories) / 1e9)
            if (elapsed := time.perf_counter() - start) > watched + 10:
                self._watch()
                watched = elapsed
            if self._over.wait(min(0.02 + elapsed / 30, 0.5)):
                return


def run_process(command, watch=lambda: None, *, cap=None, **streams):
    """`watch` is called every ten seconds or so. After `cap` seconds, it ends the run and raises TimeoutExpired."""
    before, start = psutil.Process().cpu_times(), time.perf_counter()
    streams = {"stdout": subprocess.DEVNULL} | streams
    with subprocess.Popen(list(map(str, command)), **streams) as process, Memory(process.pid, watch) as memory:
        try:
            process.wait(cap)
        except subprocess.TimeoutExpired:
            for member in _family(process.pid):
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            raise
        seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(f"{command[:4]} exited {process.returncode}")
    after = psutil.Process().cpu_times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(seconds, cpu, memory.peak_gb)


def _family(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def latencies(call, texts):
    """The median and the 99th percentile in milliseconds, each text being seen for the first time."""
    times = []
    for text in texts:
        start = time.perf_counter()
        call(text)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), statistics.quantiles(times, n=100)[-1]


def command_seconds(command, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)
