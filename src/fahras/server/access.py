"""Who may ask: the checks of Host, Origin and token."""

import base64
import hashlib
import hmac
import re
from collections.abc import Mapping
from functools import lru_cache

from fahras.server.problems import ProblemError
from fahras.server.settings import Settings, is_loopback

Headers = Mapping[bytes, bytes]

# They hold nothing of the user's, and a browser has to load the pages before it can ask for the token.
_PUBLIC = re.compile(r"/(?:health|docs|openapi\.json|editor/.*|reference/.*)?")
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:]+))(?::\d+)?")


class Access:
    def __init__(self, settings: Settings) -> None:
        self._token = settings.token and _digest(settings.token.encode())
        self._hosts = {name.lower() for name in settings.allowed_hosts}
        # On a network the server cannot know its names, and there the token is what stops a rebound page.
        self._any_host = not self._hosts and not is_loopback(settings.host)
        self._origins = {origin.encode() for origin in settings.allowed_origins}
        self._knows = lru_cache(64)(self._is_own_name)

    def check(self, method: str, path: str, headers: Headers) -> None:
        host, origin = headers.get(b"host", b"").lower(), headers.get(b"origin")
        if not self._any_host and path != "/health" and not self._knows(host):
            raise ProblemError(403, "The Host header does not name this server. Use localhost, or see --allow-host.")
        public = _PUBLIC.fullmatch(path)
        if origin is None:  # a browser leaves it out when another site's page loads a URL as an image or a script
            foreign = not public and headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
        else:
            foreign = origin not in (b"http://" + host, b"https://" + host) and origin not in self._origins
        if foreign:
            raise ProblemError(403, "Pages of other sites may not use this server. See --allow-origin.")
        preflight = method == "OPTIONS" and origin in self._origins
        if self._token and not (public or preflight or hmac.compare_digest(_digest(_token_in(headers)), self._token)):
            detail = "The token is missing or wrong. Send the header `Authorization: Bearer TOKEN`."
            raise ProblemError(401, detail, {"WWW-Authenticate": "Bearer"})

    def is_allowed(self, origin: bytes | None) -> bool:
        return origin in self._origins

    def _is_own_name(self, host: bytes) -> bool:
        parts = _HOST.fullmatch(host.decode("latin-1"))
        return parts is not None and ((name := parts[1] or parts[2]) in self._hosts or is_loopback(name))


def _token_in(headers: Headers) -> bytes:
    scheme, _, credentials = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() == b"basic":  # for clients such as Annif, which take only a URL
        try:
            return base64.b64decode(credentials).partition(b":")[2]
        except ValueError:
            return b""
    return credentials.strip() if scheme.lower() == b"bearer" else b""


def _digest(token: bytes) -> bytes:
    """So that the time of a comparison does not tell the token's length either."""
    return hashlib.sha256(token).digest()
