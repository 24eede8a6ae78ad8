"""A real `fahras serve` process on loopback, for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

TOKEN = "token-for-tests"


@dataclass
class Server:
    url: str
    """Ends with a slash."""
    client: httpx.Client
    process: subprocess.Popen
    log_file: Path

    @property
    def port(self):
        return httpx.URL(self.url).port

    @property
    def kb(self):
        return self.process.args[self.process.args.index("--kb") + 1]

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    def stop(self):
        """As Ctrl-C does."""
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)


@contextmanager
def serving(*arguments, preexec_fn=None, **environment):
    """On a free port, unless the arguments name one."""
    command = [sys.executable, "-m", "fahras", "serve", "--port", "0", *map(str, arguments)]
    inherited = {name: value for name, value in os.environ.items() if name != "FAHRAS_TOKEN"}
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("wb") as stream:
            process = subprocess.Popen(
                command, stdout=stream, stderr=stream, env=inherited | environment, preexec_fn=preexec_fn
            )
        try:
            while not (url := re.search(rb"http://\S+/(?= )", log.read_bytes())):
                if process.poll() is not None:
                    raise RuntimeError(f"The server did not start: {log.read_text(encoding='utf-8')}")
                time.sleep(0.05)
            with httpx.Client(base_url=url[0].decode(), timeout=120, trust_env=False) as client:
                client.get("health").raise_for_status()
                yield Server(url[0].decode(), client, process, log)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


def problem(response, status):
    """The detail of an error, which must be problem+json with this status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]
