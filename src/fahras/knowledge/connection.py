"""One polite connection to a dump server: it says who it is, waits when told to, and gives up in the end."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from time import sleep
from typing import TypeVar
from urllib.parse import quote, urlsplit

import httpx

from fahras.errors import FahrasError
from fahras.parallel import Meter

Result = TypeVar("Result")

ATTEMPTS = 7
"""In a row that bring nothing new. The pauses between them add up to a minute."""
LONGEST_WAIT = 900
LISTING_BYTES = 10_000_000
_TIMEOUT = httpx.Timeout(60, connect=15)
_ANNOUNCED_WAIT = 8
_AGAIN = "Run the command again: it resumes where it stopped."


class AbsentError(FahrasError):
    """The server has no such file."""


class _PassingError(Exception):
    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


@contextmanager
def connect(mirror: str, meter: Meter) -> Iterator["Connection"]:
    if not _is_address(mirror):
        raise FahrasError(f"{mirror!r} is not a mirror's address. Give one that starts with https:// or http://.")
    # Wikimedia's User-Agent policy asks for a way to reach whoever runs the client.
    contact = quote(os.environ.get("FAHRAS_CONTACT", "").strip(), safe="@:/+ ")
    about = "; ".join(filter(None, [contact, "builds a local knowledge base from one dump"]))
    headers = {
        "User-Agent": f"Fahras/{version('fahras')} ({about}) httpx/{httpx.__version__}",
        "Accept-Encoding": "identity",
    }
    limits = httpx.Limits(max_connections=1)
    try:
        client = httpx.Client(headers=headers, timeout=_TIMEOUT, limits=limits, follow_redirects=True)
    except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
        raise FahrasError(
            f"The network settings cannot be used ({error}). Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
        ) from None
    with client:
        yield Connection(client, mirror.rstrip("/"), meter)


class Connection:
    def __init__(self, client: httpx.Client, mirror: str, meter: Meter) -> None:
        self._client, self._meter = client, meter
        self._answered = False
        self.mirror = mirror

    def listing(self, path: str) -> bytes | None:
        """A small file, or None if there is none."""

        def read() -> bytes:
            data = bytearray()
            with self._request("GET", path) as response:
                for chunk in response.iter_raw():
                    data += chunk
                    if len(data) > LISTING_BYTES:
                        raise FahrasError(f"{response.url}: it is too long to be a list of files. Check the mirror.")
            return bytes(data)

        try:
            return self._persist(path, read)
        except AbsentError:
            return None

    def size(self, path: str) -> int:
        def ask() -> int:
            with self._request("HEAD", path) as response:
                length = response.headers.get("Content-Length", "")
                response.read()  # or the connection could not be used again
            if not re.fullmatch(r"[0-9]{1,18}", length):
                raise FahrasError(f"{response.url}: the server does not give the file's size. Try another mirror.")
            return int(length)

        return self._persist(path, ask)

    def complete(self, path: str, draft: Path, size: int, on_length: Callable[[int], None]) -> None:
        """Bring `draft` up to `size` bytes, telling each length that it reaches."""

        def length() -> int:
            return draft.stat().st_size

        def fetch_rest() -> None:
            if (start := length()) >= size:
                return
            with self._request("GET", path, start) as response, draft.open("r+b") as file:
                # A server that ignores Range sends the whole file, which overwrites what is there.
                position = file.seek(_first_byte(response, start))
                for chunk in response.iter_raw():
                    position += file.write(chunk[: size - position])
                    on_length(position)
                    if response.num_bytes_downloaded > size:  # an endless answer; the checksum judges the start
                        break
            if position < size:
                raise _PassingError("the file ended early")

        draft.touch()
        on_length(min(length(), size))
        self._persist(path, fetch_rest, length)

    def _persist(self, path: str, attempt: Callable[[], Result], progress: Callable[[], int] = int) -> Result:
        url = f"{self.mirror}/{path}"
        failures = 0
        while True:
            before = progress()
            try:
                return attempt()
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects, UnicodeError) as error:
                raise FahrasError(f"{url}: this address does not work ({error}). Check the mirror.") from None
            except (httpx.TransportError, _PassingError) as error:
                cause = str(error).rstrip(".") or type(error).__name__
                if not self._answered and isinstance(
                    error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError
                ):
                    raise FahrasError(
                        f"{self.mirror} cannot be reached ({cause}). Check the network and any proxy, "
                        "name another mirror, or build from a dump that is on disk."
                    ) from None
                asked = error.wait if isinstance(error, _PassingError) else None
            if progress() > before:
                failures = 0
                continue
            failures += 1
            if failures == ATTEMPTS:
                raise FahrasError(f"{url}: gave up after {ATTEMPTS} attempts ({cause}). {_AGAIN}")
            wait = 2 ** (failures - 1) if asked is None else asked
            if wait > LONGEST_WAIT:
                raise FahrasError(f"{url}: the server asks for a pause of {wait / 60:,.0f} minutes. Wait. {_AGAIN}")
            advance = self._meter(f"Waiting {wait:.0f} s ({cause})", 1) if wait >= _ANNOUNCED_WAIT else int
            sleep(wait)
            advance(1)

    @contextmanager
    def _request(self, method: str, path: str, start: int = 0) -> Iterator[httpx.Response]:
        url = f"{self.mirror}/{path}"
        with self._client.stream(method, url, headers={"Range": f"bytes={start}-"} if start else {}) as response:
            self._answered = True
            status = response.status_code
            if status in (404, 410):
                raise AbsentError(
                    f"{url}: the server does not have this file ({status}). Try later, or another mirror."
                )
            if status == 403:
                raise FahrasError(
                    f"{url}: the server refuses the download (403). Wikimedia wants a way to reach you: "
                    "set FAHRAS_CONTACT to your email address or web page. If that fails, name another mirror."
                )
            if status in (408, 429) or status >= 500:
                raise _PassingError(f"the server answers {status}", _seconds(response.headers.get("Retry-After", "")))
            if status not in (200, 206):
                raise FahrasError(f"{url}: the server answers {status}. Check the mirror, or name another.")
            yield response


def _is_address(mirror: str) -> bool:
    try:
        url = urlsplit(mirror)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0 and not url.query + url.fragment
    except ValueError:
        return False


def _first_byte(response: httpx.Response, asked: int) -> int:
    if response.status_code == 200:
        return 0
    sent = re.match(r"bytes ([0-9]{1,18})-", response.headers.get("Content-Range", ""))
    if not sent or int(sent[1]) > asked:
        raise FahrasError(f"{response.url}: the server sends another part than the one asked for. Try another mirror.")
    return int(sent[1])


def _seconds(retry_after: str) -> float | None:
    """The header holds either seconds or a date."""
    if re.fullmatch(r"[0-9]+", retry_after):
        return float(retry_after)
    try:
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
