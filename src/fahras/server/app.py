"""The ASGI application of one worker."""

import mimetypes
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from fahras.server import openapi, problems
from fahras.server.gate import Gate
from fahras.server.metrics import Metrics
from fahras.server.routes import annif, concepts, documents, files, search, status, tasks
from fahras.server.service import Service, settle_memory
from fahras.server.settings import Settings

_PAGES = {"/": "editor", "/docs": "reference"}
_SWITCH_SECONDS = 0.0005


def create_app(settings: Settings, service: Service | None = None) -> ASGIApp:
    service = service or Service(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # The event loop waits this long for a busy thread after each of its system calls.
        sys.setswitchinterval(_SWITCH_SECONDS)
        settle_memory()
        with closing(service):
            yield

    app = openapi.Described(
        title="Fahras",
        description=openapi.DESCRIPTION,
        version=status.VERSION,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        exception_handlers=problems.HANDLERS,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # they would export URLs and bodies
    )
    app.state.service, app.state.metrics = service, Metrics()
    # A document's id may hold slashes, so its routes come after those that lie under it.
    for module in (tasks, annif, concepts, search, files, documents, status):
        app.include_router(module.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    for path, name in _PAGES.items():
        _add_page(app, path, Path(__file__).with_name(name))
    return Gate(app, settings, app.state.metrics)


def _add_page(app: FastAPI, path: str, folder: Path) -> None:
    async def page(request: Request) -> FileResponse:
        return FileResponse(folder / "index.html")

    app.add_route(path, page, include_in_schema=False)
    app.mount(f"/{folder.name}", StaticFiles(directory=folder, check_dir=False))
