"""How a server is set up. This imports nothing heavy, so that `--help` stays quick."""

from __future__ import annotations

import ipaddress
import re
from dataclasses import dataclass, field

DEFAULT_RATE = 200.0
BURST_SECONDS = 10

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


@dataclass(frozen=True, kw_only=True)
class Settings:
    db: str  # a path or a postgresql:// URL
    host: str = "127.0.0.1"
    port: int = 50051
    tls_cert: str | None = None
    tls_key: str | None = None
    metrics_port: int | None = None
    limits: Limits = field(default_factory=Limits)


class StartError(Exception):
    """The server cannot start, for the reason given in one line."""


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def split_address(address: str) -> tuple[str, int]:
    found = _ADDRESS.fullmatch(address.strip())
    port = int(found[3] or Settings.port) if found else 0
    if found is None or not 0 < port < 65536:
        raise ValueError(f"{address[:80]!r} is not HOST:PORT, like localhost:50051 or [::1]:50051")
    return found[1] or found[2], port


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
