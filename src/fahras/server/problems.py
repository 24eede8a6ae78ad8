"""Every error as application/problem+json (RFC 9457)."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from fahras.errors import FahrasError

MEDIA_TYPE = "application/problem+json"
_SHOWN_FAULTS = 3
_LONGEST_DETAIL = 600
_USUAL_DETAILS = {
    404: "There is nothing at this path. /docs lists the routes.",
    405: "This path does not take that method. /docs lists the routes.",
}


class ProblemError(HTTPException):
    """`members` are added to the answer beside the standard ones."""

    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None, **members: object) -> None:
        super().__init__(status, detail, headers)
        self.members = members

    def response(self) -> Response:
        detail = self.detail[:_LONGEST_DETAIL].encode(errors="replace").decode()
        standard = {"type": "about:blank", "title": HTTPStatus(self.status_code).phrase, "status": self.status_code}
        content = orjson.dumps({**standard, "detail": detail, **self.members})
        return Response(content, self.status_code, self.headers, MEDIA_TYPE)


def busy() -> ProblemError:
    return ProblemError(503, "The server has too much work of this kind. Try again shortly.", {"Retry-After": "1"})


def invalid(faults: Sequence[Mapping[str, Any]]) -> ProblemError:
    """From pydantic's list of errors."""
    too_large = [fault for fault in faults if fault["type"] in ("string_too_long", "too_long")]
    said = [
        f"{'.'.join(str(step)[:40] for step in fault['loc'])}: {fault['msg']}."
        for fault in (too_large or faults)[:_SHOWN_FAULTS]
    ]
    return ProblemError(413 if too_large else 422, " ".join(said))


async def answer(request: Request, error: Exception) -> Response:
    problem = _as_problem(error)
    if problem.status_code == 422 and request.scope["path"].startswith("/v1/"):
        problem.status_code = 400  # as Annif does
    return problem.response()


def _as_problem(error: Exception) -> ProblemError:
    match error:
        case ProblemError():
            return error
        case HTTPException():
            return ProblemError(error.status_code, _USUAL_DETAILS.get(error.status_code, error.detail), error.headers)
        case RequestValidationError():
            return invalid(error.errors())
        case FahrasError():
            return ProblemError(422, str(error))
    return ProblemError(500, "The server failed. Its log says where.", {"Connection": "close"})


HANDLERS: dict[Any, Any] = dict.fromkeys((HTTPException, RequestValidationError, FahrasError, Exception), answer)
