"""uvicorn's HTTP/1.1, with the limits that it lacks on a request's head, and problem+json for what it cannot parse."""

import asyncio

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from fahras.server import limits
from fahras.server.gate import SAFETY_HEADERS
from fahras.server.problems import ProblemError


class Protocol(HttpToolsProtocol):
    _head_bytes: int | None = 0
    """None while a body is coming."""
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_for_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head_bytes is not None and len(data) > (room := limits.HEAD_BYTES - self._head_bytes):
            self._head_bytes = limits.HEAD_BYTES
            super().data_received(data[:room])
            if self._head_bytes == limits.HEAD_BYTES:
                self._refuse(431, f"The URL and headers are over {limits.HEAD_BYTES:,} bytes. Send long text by POST.")
            elif not self.transport.is_closing():
                self.data_received(data[room:])
            return
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        # Part of a head, or the rest of a body that was refused.
        if not self._patience and (self.cycle is None or self.cycle.response_complete):
            self._wait_for_head()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(400, "This is not valid HTTP/1.1. Percent-encode any Arabic or space in the URL.")

    def _wait_for_head(self) -> None:
        self._patience = self.loop.call_later(limits.SILENT_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None

    def _refuse(self, status: int, detail: str) -> None:
        if not self.transport.is_closing():
            response = ProblemError(status, detail, {"Connection": "close"}).response()
            headers = [b"%s: %s\r\n" % header for header in (*response.raw_headers, *SAFETY_HEADERS)]
            self.transport.write(b"".join([STATUS_LINE[status], *headers, b"\r\n", response.body]))
            self.transport.close()
