"""How friends reach a table: this machine's addresses, the link, and its QR code."""

from __future__ import annotations

from ipaddress import IPv4Address

import ifaddr
import segno

from tienlen_service.settings import ip_of

# Containers, virtual machines and tunnels: the next room cannot reach those.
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
