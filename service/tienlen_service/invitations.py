"""How friends reach a table: this machine's addresses, the link, and its QR code."""

from __future__ import annotations

from contextlib import suppress
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
import segno

from tienlen.wording.language import tr
from tienlen_service.fairness import current_quota
from tienlen_service.refusals import bad_request
from tienlen_service.settings import Listening, ip_of, is_loopback

_LONGEST_URL = 200  # the time to draw a code grows with its length

# The interfaces of containers, virtual machines and tunnels, which a nearby phone cannot reach.
_VIRTUAL_PREFIXES = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "cni", "podman", "bridge1"),
    *("tun", "utun", "tap", "wg", "zt", "ppp", "ipsec"),
)
# On Windows an adapter's name is a description, such as "Cisco AnyConnect Virtual Miniport".
_VIRTUAL_WORDS = (
    *("vpn", "virtual", "tunnel", "miniport", "loopback", "tap-", " tap ", "wintun", "wireguard"),
    *("tailscale", "zerotier", "hamachi", "nordlynx", "mullvad", "cloudflare", "anyconnect"),
    *("pangp", "fortinet", "juniper", "sonicwall", "zscaler"),
)


class Pages:
    """Chooses the address of the page that invitations and other links lead to."""

    def __init__(self) -> None:
        self.listening: Listening | None = None  # set once the ports are known

    def for_others(self, page_url: str) -> str:
        """The address at which other people can open the page, or "" if there is none.

        This is usually `page_url`. If that is empty or works only on this machine, and the caller
        is on this machine too, it is the server's address on the local network.
        """
        page = checked_page(page_url)
        if not (self.listening and current_quota.get().is_local) or (page and not is_local(page)):
            return page
        own = self.listening.web_url(offered_addresses(self.listening.host)[0])
        return own if own and not (page and is_local(own)) else page


def offered_addresses(host: str) -> list[str]:
    """Where others can reach a server that listens on `host`, the likeliest first."""
    if not is_every_address(host):
        return [host]
    return _network_addresses() or ["127.0.0.1"]


def is_every_address(host: str) -> bool:
    address = ip_of(host)
    return address is not None and address.is_unspecified


def table_link(page_url: str, table_id: str) -> str:
    return f"{page_url.removesuffix('/')}/?table={table_id}"


def code_link(page_url: str, kind: str, code: str) -> str:
    """A browser sends no fragment, so the secret reaches no log."""
    return f"{page_url.removesuffix('/')}/#{kind}={code}"


def qr_rows(link: str) -> list[str]:
    """The code's rows, with `1` for a dark square, and without the light margin that it needs."""
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


def _network_addresses() -> list[str]:
    """Read from the interfaces, so nothing is sent."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = _is_virtual(adapter)
        for ip in adapter.ips:
            if ip.is_IPv4 and not (address := IPv4Address(ip.ip)).is_loopback:
                is_tunnel = ip.network_prefix > 30  # its network has no room for a phone
                is_remote = is_virtual or is_tunnel
                ranked.append((is_remote, address.is_link_local, not address.is_private, address))
    return [str(address) for *_, address in sorted(ranked, key=lambda rank: rank[:-1])]


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    """On Windows, each address also carries the connection's name, such as "Office VPN"."""
    names = [name.lower() for name in (adapter.nice_name, *(ip.nice_name for ip in adapter.ips))]
    return any(
        name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
        for name in names
    )


def checked_page(url: str) -> str:
    """The address without its query and its fragment."""
    with suppress(ValueError):
        parts = urlsplit(url)
        page = parts._replace(query="", fragment="").geturl()
        is_plain = len(page) <= _LONGEST_URL and page.isascii() and page.isprintable()
        if not url or (is_plain and parts.scheme in ("http", "https") and parts.hostname):
            return page
    message = tr(
        "must be an http or https address of at most {limit} characters", limit=_LONGEST_URL
    )
    raise bad_request("page_url", message)


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return is_loopback(host) or is_every_address(host)
