"""What the server is, and how it is doing."""

from dataclasses import dataclass
from importlib.metadata import version

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from fahras.knowledge.summary import summary
from fahras.server import limits
from fahras.server.models import Kind
from fahras.server.routing import new_router, respond, service_of
from fahras.server.service import Tools

router = new_router("", "Status")

VERSION = version("fahras")


@dataclass
class BaseInfo:
    name: str
    starter: bool
    concepts: int
    categories: int
    credit: str | None


@dataclass
class ModelInfo:
    name: str
    kind: Kind


@dataclass
class Info:
    version: str
    base: BaseInfo
    models: list[ModelInfo]
    documents: int
    learn: bool
    limits: dict[str, int]


@router.get("/api/info", response_model=Info, summary="Describe the base, the models, the index and the limits.")
async def info(request: Request) -> Response:
    service = service_of(request)

    def describe(tools: Tools) -> Info:
        kb = tools.engine.kb
        credit = str(summary(kb).get("credit", "")) or None
        base = BaseInfo(kb.folder.name, kb.is_starter, len(kb), len(kb.category_titles), credit)
        models = [ModelInfo(model.name, model.kind) for model in tools.models.all]
        return Info(VERSION, base, models, len(tools.index), service.settings.allow_learn, limits.STATED)

    return await respond(request, service.lanes.reading, describe)


@router.get("/health", summary="Answer at once, with no token, while the server is up.")
async def health() -> Response:
    return Response(b'{"status":"ok"}', media_type="application/json")


@router.get("/metrics", response_class=PlainTextResponse, summary="Give Prometheus metrics for all the workers.")
def metrics(request: Request) -> Response:
    return Response(request.app.state.metrics.text(), media_type=CONTENT_TYPE_LATEST)
