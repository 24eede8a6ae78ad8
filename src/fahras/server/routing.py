"""What the routes share: reading JSON strictly, the types of fields, and answering without a second validation."""

from collections.abc import Callable, Coroutine, Iterable
from dataclasses import fields
from typing import Annotated, Any
from urllib.parse import unquote

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from fahras.server import limits
from fahras.server.lanes import Lane
from fahras.server.problems import ProblemError
from fahras.server.service import Service, Tools

Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS, examples=["زيدان: أخشى أن يسقط ريال مدريد مجددا"])]
Label = Annotated[str, Field(max_length=limits.LABEL_CHARACTERS)]
Labels = Annotated[list[Label], Field(max_length=limits.LABELS)]
Top = Annotated[int, Field(ge=1, le=limits.RESULTS, description="At most this many.")]
Count = Annotated[int, Field(ge=0, le=10**9)]


class Body(BaseModel):
    """A misspelt field is an error, not a default."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")


def new_router(prefix: str, group: str) -> APIRouter:
    return APIRouter(prefix=prefix, tags=[group], route_class=_Route)


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def respond(request: Request, lane: Lane, job: Callable[[Tools], object]) -> Response:
    """What the job returns, as JSON."""
    return Response(
        await service_of(request).run(lane, lambda tools: orjson.dumps(job(tools))), media_type="application/json"
    )


def members(result: Any) -> dict[str, Any]:
    """A dataclass's fields, without the deep copy that `asdict` makes."""
    return {field.name: getattr(result, field.name) for field in fields(result)}


def batch_size(texts: Iterable[str]) -> int:
    """In characters, with each text counted as a sentence at least, since each costs that much."""
    lengths = list(map(len, texts))
    if sum(lengths) > limits.TEXT_CHARACTERS:
        raise ProblemError(413, f"Together the texts are over {limits.TEXT_CHARACTERS:,} characters. Send fewer.")
    return sum(max(length, 200) for length in lengths)


def unescaped(text: str) -> str:
    """A part of a URL or of a form."""
    try:
        plain = unquote(text, errors="strict")
    except UnicodeDecodeError:
        raise ProblemError(400, "The percent-escapes are not UTF-8. Encode the text as UTF-8 first.") from None
    refuse_nul(plain)
    return plain


def refuse_nul(text: str) -> None:
    if "\0" in text:
        raise ProblemError(422, "A string holds U+0000, which is no part of any text. Check the client's encoding.")


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


class _Request(Request):
    async def json(self) -> Any:
        """Unlike the standard parser, orjson refuses lone surrogates, NaN and infinite numbers."""
        try:
            value = orjson.loads(await self.body())
        except orjson.JSONDecodeError as error:
            raise ProblemError(400, f"The body is not JSON in UTF-8: {error}.") from None
        _check_values(value)
        return value


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        wanted = self.body_field and getattr(self.body_field.field_info, "media_type", None)

        async def strictly(request: Request) -> Response:
            if wanted and media_type(request) != wanted:
                raise ProblemError(415, f"Send the body with the header `Content-Type: {wanted}`.")
            if query := request.scope["query_string"]:
                unescaped(query.decode("latin-1"))
            request.scope["path_params"] = {name: unescaped(part) for name, part in request.path_params.items()}
            return await handle(_Request(request.scope, request.receive))

        return strictly


def _check_values(whole: object) -> None:
    level, count = [whole], 0
    for _ in range(limits.JSON_DEPTH):
        deeper: list[object] = []
        for value in level:
            if isinstance(value, str):
                refuse_nul(value)
            elif isinstance(value, list | dict):
                count += len(value)
                if count > limits.JSON_VALUES:
                    raise ProblemError(413, f"The body holds over {limits.JSON_VALUES:,} values. Send it in parts.")
                deeper += [*value, *value.values()] if isinstance(value, dict) else value
        if not (level := deeper):
            return
    raise ProblemError(422, f"The JSON is nested over {limits.JSON_DEPTH} deep. Flatten it.")
