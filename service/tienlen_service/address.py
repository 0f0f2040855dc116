"""Where a client finds a server: gRPC's HOST:PORT, the page's address, or a link to the page."""

from __future__ import annotations

from dataclasses import dataclass, field
from urllib.parse import parse_qs, quote, unquote, urlsplit

from tienlen_service.settings import Listening, ip_of, join_address, parse_origin, split_address


@dataclass(frozen=True)
class Address:
    """`str()` of it is safe to show and to store, as it leaves out passwords and links' secrets."""

    text: str
    host: str
    scheme: str = ""  # "http" or "https"; empty for gRPC
    login: str | None = field(default=None, repr=False)  # `USER:PASSWORD`, for a proxy
    table_id: str | None = field(default=None, repr=False)
    code: str | None = field(default=None, repr=False)  # of a profile
    invitation: str | None = field(default=None, repr=False)
    is_shared_deal: bool = False

    def __str__(self) -> str:
        return self.text

    @property
    def canonical(self) -> str:
        """A spelling that is the same however the address was typed."""
        return self.text if self.scheme else join_address(*split_address(self.text.lower()))

    @property
    def profile_key(self) -> str:
        """The name under which a client keeps its profile on this server."""
        if self.host.lower() == "localhost":
            return self.canonical.replace("localhost", "127.0.0.1", 1)
        return self.canonical

    def other_port(self, grpc_port: int, http_port: int, tls: bool) -> Address | None:
        """The server's other address, given the ports that it listens on.

        None if this address is neither of them, as when it leads through a proxy.
        """
        if not (grpc_port and http_port):
            return None
        direct = Listening(self.host, grpc_port, http_port, tls or self.scheme == "https")
        grpc, page = parse_address(direct.address), parse_address(str(direct.web_url()))
        return {grpc.canonical: page, page.canonical: grpc}.get(self.canonical)

    @property
    def is_on_local_network(self) -> bool:
        """Such a host is called directly, since the proxy in `http_proxy` could not reach it."""
        if (ip := ip_of(self.host)) is not None:
            return ip.is_private
        return self.host.lower().endswith((".local", ".localhost"))


def parse_address(text: str) -> Address:
    """Raises `ValueError`, whose message never quotes what may be a password."""
    text = text.strip()
    if text.lower().startswith(("http://", "https://")):
        return _parse_url(text)
    if "@" in text or "/" in text:
        raise ValueError("this is not HOST:PORT, and does not start with http:// or https://")
    return Address(text, split_address(text)[0])


def _parse_url(text: str) -> Address:
    try:
        text.encode()  # a command line may hold bytes that are not text
        url = urlsplit(text)
        login, at, place = url.netloc.rpartition("@")
        if "@" in url.path + url.query + url.fragment or url.port == 0 or not url.hostname:
            raise ValueError
        origin = parse_origin(f"{url.scheme}://{place.encode('idna').decode()}")
    except ValueError:
        raise ValueError(
            "this is not an address like https://example.org or https://USER:PASSWORD@example.org;"
            " in a password, write / ? # [ ] as %2F %3F %23 %5B %5D"
        ) from None
    folder = quote(unquote(url.path)).removesuffix("/index.html").rstrip("/")
    query, fragment = parse_qs(url.query), parse_qs(url.fragment)
    return Address(
        origin + folder,
        url.hostname,
        url.scheme,
        unquote(login) if at else None,
        table_id=query.get("table", [None])[0],
        code=fragment.get("code", [None])[0],
        invitation=fragment.get("invite", [None])[0],
        is_shared_deal="share" in fragment,
    )
