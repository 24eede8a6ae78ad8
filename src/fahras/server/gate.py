"""What every request passes through: access, the body's limits, safety headers, metrics and the access log."""

import asyncio
import logging
from time import perf_counter

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fahras.server import limits
from fahras.server.access import Access, Headers
from fahras.server.metrics import Metrics
from fahras.server.problems import ProblemError, busy
from fahras.server.settings import Settings

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    b"connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SAFETY_HEADERS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
)
_CROSS_ORIGIN_HEADERS = (
    (b"access-control-allow-methods", b"GET, POST, PUT, DELETE"),
    (b"access-control-allow-headers", b"Authorization, Content-Type"),
    (b"access-control-expose-headers", b"Retry-After, Location"),
    (b"access-control-max-age", b"600"),
)
_SMALL_BYTES = 200_000
_NO_ANSWER = 499  # nginx's code for a client that left

_log = logging.getLogger("fahras.server")


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings, metrics: Metrics) -> None:
        self._app, self._access, self._metrics, self._logged = app, Access(settings), metrics, settings.access_log
        self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        start, status, headers = perf_counter(), _NO_ANSWER, dict(scope["headers"])
        added: tuple[tuple[bytes, bytes], ...] = SAFETY_HEADERS
        if cross_origin := self._access.is_allowed(headers.get(b"origin")):
            added += ((b"access-control-allow-origin", headers[b"origin"]), *_CROSS_ORIGIN_HEADERS)
        # Routes are matched on the path as it was sent, so that an escaped slash stays part of an id.
        scope["path"] = scope["raw_path"].decode("ascii")

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, message["headers"] = message["status"], [*message["headers"], *added]
            await send(message)

        body = bytearray()
        try:
            self._access.check(scope["method"], scope["path"], headers)
            if cross_origin and scope["method"] == "OPTIONS":
                await send_with_headers({"type": "http.response.start", "status": 204, "headers": []})
                await send({"type": "http.response.body"})
                return
            await self._read(body, headers, receive)
            await self._app(scope, _replaying(body, receive), send_with_headers)
        except ProblemError as problem:
            await problem.response()(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        finally:
            self._held_bytes -= len(body)
            # The route's pattern, never its URL, which may hold a query or an id.
            route, seconds = getattr(scope.get("route"), "path_format", "other"), perf_counter() - start
            self._metrics.count(scope["method"], route, status, seconds)
            if self._logged:
                _log.info("%s %s %d %.1f ms", scope["method"], route, status, 1000 * seconds)

    async def _read(self, body: bytearray, headers: Headers, receive: Receive) -> None:
        size = int(headers.get(b"content-length", 0))
        more = size or b"transfer-encoding" in headers
        while more and size <= limits.BODY_BYTES:
            if size > _SMALL_BYTES and self._held_bytes > limits.HELD_BYTES:
                raise busy()
            try:
                async with asyncio.timeout(limits.SILENT_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise ProblemError(408, "The rest of the body did not come.", {"Connection": "close"}) from None
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            body += message["body"]
            self._held_bytes += len(message["body"])
            size, more = max(size, len(body)), message["more_body"]
        if size > limits.BODY_BYTES:
            raise ProblemError(413, f"The body is over the limit of {limits.BODY_BYTES:,} bytes. Send it in parts.")


def _replaying(body: bytearray, receive: Receive) -> Receive:
    unread = [body]

    async def replay() -> Message:
        return {"type": "http.request", "body": bytes(unread.pop())} if unread else await receive()

    return replay
