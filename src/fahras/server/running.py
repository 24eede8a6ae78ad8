"""Listening on a port, with one worker or several, until interrupted."""

import errno
import os
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn
from uvicorn.supervisors import Multiprocess

from fahras.errors import FahrasError
from fahras.server import logs
from fahras.server.app import create_app
from fahras.server.metrics import SHARED_FOLDER
from fahras.server.protocol import Protocol
from fahras.server.service import Service
from fahras.server.settings import Settings

_BACKLOG = 2048
_GRACE_SECONDS = 5
_IDLE_SECONDS = 75  # longer than a proxy keeps an idle connection, so that the proxy is the one to close it
_HUNG_SECONDS = 120
_OPEN_FILES = 10_240  # the most that macOS grants


def serve(settings: Settings, announce: Callable[[str], None]) -> None:
    """`announce` gets the URL once the base, the index and the models have been opened."""
    _allow_more_files()
    with _listen(settings.host, settings.port) as listener, suppress(KeyboardInterrupt):
        service = Service(settings)
        host, port = listener.getsockname()[:2]
        url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        if settings.workers == 1:
            server = uvicorn.Server(_config(settings, service))
            server.config.load()
            announce(url)
            server.run([listener])
            return
        service.close()
        with tempfile.TemporaryDirectory(prefix="fahras-metrics-") as os.environ[SHARED_FOLDER]:
            workers = Multiprocess(_config(settings, None), [listener])
            announce(url)
            workers.run()


def _allow_more_files() -> None:
    """Every mapped table and every connection takes one, and a shell may allow as few as 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if 0 <= most < _OPEN_FILES else _OPEN_FILES, most))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise FahrasError(
                f"Port {port} is in use, perhaps by another `fahras serve`. Give another --port, or 0 for any free one."
            ) from None
        raise FahrasError(f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port.") from None


def _config(settings: Settings, service: Service | None) -> uvicorn.Config:
    return uvicorn.Config(
        partial(create_app, settings, service),
        factory=True,
        workers=settings.workers,
        http=Protocol,
        ws="none",
        lifespan="on",
        backlog=_BACKLOG,
        log_config=logs.CONFIG,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_worker_healthcheck=_HUNG_SECONDS,
    )
