"""How a server is set up. This imports nothing heavy, so that `--help` stays quick."""

from __future__ import annotations

import ipaddress
import re
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo

DEFAULT_RATE = 200.0
BURST_SECONDS = 10
DAY_SECONDS = 86400

_ADDRESS = re.compile(r"(?:\[([\w:.%-]+)\]|([\w.-]+))(?::([0-9]{1,5}))?")


@dataclass(frozen=True)
class Limits:
    """Each is a flag of `tienlen serve`, which says what it means."""

    max_message_bytes: int = 1 << 20
    max_script_bytes: int = 256 << 10
    max_tables: int = 100_000
    max_streams: int = 100
    max_rate: float | None = None  # None: DEFAULT_RATE, and no limit for this machine's clients
    max_expert_queue: int = 32
    workers: int = 2
    idle_seconds: float = 120.0
    expire_days: float = 30.0
    max_profiles: int = 100_000
    history_days: float = 730.0
    profile_days: float = 730.0

    @property
    def expire_seconds(self) -> float:
        return self.expire_days * DAY_SECONDS


@dataclass(frozen=True)
class Club:
    """What the operator chooses for the server's people."""

    members_only: bool = False
    rules: str = "standard"  # of rated tables and today's deals
    timezone: tzinfo | None = None  # None: the machine's

    def day_at(self, now: float) -> str:
        return datetime.fromtimestamp(now, self.timezone).date().isoformat()

    def end_of(self, day: str) -> float:
        return datetime.combine(
            date.fromisoformat(day) + timedelta(1), time(), self.timezone
        ).timestamp()


@dataclass(frozen=True, kw_only=True)
class Settings:
    db: str  # a path or a postgresql:// URL
    host: str = "127.0.0.1"
    port: int = 50051
    tls_cert: str | None = None
    tls_key: str | None = None
    metrics_port: int | None = None
    http_port: int | None = None
    allow_origins: tuple[str, ...] = ()
    allow_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()  # addresses and networks
    limits: Limits = field(default_factory=Limits)
    club: Club = field(default_factory=Club)


class StartError(Exception):
    """The server cannot start, for the reason given in one line."""


class HttpStartError(StartError):
    """The HTTP port is what cannot be served."""


@dataclass(frozen=True)
class Listening:
    """Where a server answers."""

    host: str
    port: int
    http_port: int | None = None
    tls: bool = False

    @property
    def address(self) -> str:
        return join_address(self.host, self.port)

    def web_url(self, host: str | None = None) -> str | None:
        """The browser table's origin, if it is served, at this or another of its addresses."""
        if self.http_port is None:
            return None
        scheme = "https" if self.tls else "http"
        return f"{scheme}://{join_address(host or self.host, self.http_port)}"


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def split_address(address: str) -> tuple[str, int]:
    found = _ADDRESS.fullmatch(address.strip())
    port = int(found[3] or Settings.port) if found else 0
    if found is None or not 0 < port < 65536:
        raise ValueError(f"{address[:80]!r} is not HOST:PORT, like localhost:50051 or [::1]:50051")
    return found[1] or found[2], port


def parse_origin(text: str) -> str:
    """An origin as a browser writes it: in lower case, with no slash and no usual port."""
    if text.strip() == "*":
        return "*"
    scheme, _, rest = text.strip().lower().partition("://")
    found = _ADDRESS.fullmatch(rest.removesuffix("/"))
    if not (found and re.fullmatch("[a-z][a-z0-9+.-]*", scheme) and rest.isascii()):
        raise ValueError(f"{text[:80]!r} is not an origin, like https://example.org, in ASCII")
    usual_port = {"http": ":80", "https": ":443"}.get(scheme, "")
    return f"{scheme}://{found[0].removesuffix(usual_port)}"


def parse_host_name(text: str) -> str:
    """A name as it is compared with a request's `Host`: in lower case, and for any port."""
    found = _ADDRESS.fullmatch(text.strip().lower())
    if not (found and text.isascii()):
        raise ValueError(f"{text[:80]!r} is not a host's name, like cards.example.org, in ASCII")
    return found[1] or found[2]


def ip_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """None for a name, unless it is `localhost`."""
    try:
        address = ipaddress.ip_address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    address = ip_of(host)
    return address is not None and address.is_loopback
