"""This machine's addresses on the local network, from its interfaces. Nothing is sent."""

from __future__ import annotations

from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and tunnels: the next room cannot reach those.
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "cni", "podman"),
    *("tun", "utun", "tap", "wg", "tailscale", "zt", "virtualbox", "vmware", "hyper-v"),
)


def network_addresses() -> list[str]:
    """The likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                ranked.append((is_virtual, address.is_link_local, not address.is_private, address))
    return [str(address) for *_, address in sorted(ranked, key=lambda rank: rank[:-1])]
