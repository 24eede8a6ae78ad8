"""What a server is started with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from fahras.errors import FahrasError

_NEW_TOKEN = "python -c 'import secrets; print(secrets.token_urlsafe())'"


@dataclass(frozen=True, slots=True)
class Settings:
    """Unsafe settings cannot be made."""

    host: str = "127.0.0.1"
    port: int = 8000
    kb: Path | None = None
    index: Path | None = None
    models: Sequence[Path] = ()
    token: str | None = field(default=None, repr=False)
    workers: int = 1
    allow_learn: bool = False
    allowed_hosts: Sequence[str] = ()
    allowed_origins: Sequence[str] = ()
    access_log: bool = False

    def __post_init__(self) -> None:
        if self.token is None and (self.allowed_hosts or not is_loopback(self.host)):
            raise FahrasError(
                f"Other machines could reach the index as {(*self.allowed_hosts, self.host)[0]!r}, so a token is "
                f"required. Set FAHRAS_TOKEN, or give --token. To make one: {_NEW_TOKEN}"
            )
        if self.token is not None and not re.fullmatch("[!-~]+", self.token):
            raise FahrasError(f"A token must be ASCII without spaces, and not empty. To make one: {_NEW_TOKEN}")
        for name in self.allowed_hosts:
            if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
                raise FahrasError(f"{name!r} is not a host name. Give it with no scheme or port, as tags.example.org.")
        for origin in self.allowed_origins:
            if not re.fullmatch(r"https?://[a-z0-9.:\[\]-]+", origin):
                raise FahrasError(f"{origin!r} is not an origin. Give it with no path, as https://cms.example.org.")


def is_loopback(host: str) -> bool:
    """No name is looked up: what another name leads to can change."""
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
