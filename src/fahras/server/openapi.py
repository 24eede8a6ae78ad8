"""What the OpenAPI description says beyond the routes' own types."""

from typing import Any

from fastapi import FastAPI

from fahras.server.problems import MEDIA_TYPE

DESCRIPTION = (
    "Says what an Arabic text is about, and finds it again. Offsets count code points, with the end exclusive. "
    "Errors are application/problem+json: 413 is past a limit that /api/info states, and 503 means try again."
)

_GROUPS = ("Tasks", "Concepts", "Documents", "Search", "Files", "Status", "Annif")
_PROBLEM = {
    "type": "object",
    "required": ["type", "title", "status", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "detail": {"type": "string", "description": "The cause and the remedy."},
        "revision": {"type": "integer", "description": "With 409: the document's, or 0 if there is none."},
    },
}
_PROBLEM_CONTENT = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}


class Described(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """With the errors that are really sent in place of FastAPI's own."""
        description = super().openapi()
        description["tags"] = [{"name": name} for name in _GROUPS]
        components = description["components"]
        for unused in ("HTTPValidationError", "ValidationError"):
            components["schemas"].pop(unused, None)
        components["schemas"]["Problem"] = _PROBLEM
        if self.state.service.settings.token:
            components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
            description["security"] = [{"token": []}]
        for operations in description["paths"].values():
            for operation in operations.values():
                operation["responses"].pop("422", None)
                operation["responses"]["4XX"] = {"description": "The request is at fault.", "content": _PROBLEM_CONTENT}
                operation["responses"]["503"] = {"description": "Busy. See Retry-After.", "content": _PROBLEM_CONTENT}
        return description
