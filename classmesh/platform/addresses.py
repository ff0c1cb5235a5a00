"""Where other machines can reach this one. It is read from the interfaces: nothing is sent to find out."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import psutil

from classmesh.platform.settings import Settings

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Containers, virtual machines and VPNs, which a phone in the room is unlikely to reach.
_VIRTUAL = re.compile(
    r"docker|podman|cni|flannel|lx[cd]|veth|br-|bridge|vir|vm|vbox|u?tun|tap|wg|tailscale|zt|ppp"
)


def own_host(host: str) -> str:
    """Where this machine reaches a server that listens on `host`."""
    return _EVERYWHERE.get(host, host)


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """Orders pairs of an interface and its IPv4 address by how likely a pupil is to reach them."""

    def doubt(each: tuple[str, str]) -> tuple[bool, ...]:
        name, address = each[0], IPv4Address(each[1])
        return address.is_link_local, bool(_VIRTUAL.match(name)), not address.is_private, name[:2] != "wl"

    return [address for _, address in sorted(found, key=doubt) if not is_loopback(address)]


def lan_hosts(host: str) -> list[str]:
    """Where other machines may reach a server that listens on `host`, the likeliest first."""
    if host not in _EVERYWHERE:
        return [] if is_loopback(host) else [host]
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return likeliest_first(
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    )


def web_address(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def public_urls(settings: Settings) -> list[str]:
    """The app's addresses for other machines. A laptop changes networks, so ask again each time."""
    if settings.public_url:
        return [settings.public_url]
    return [web_address(host, settings.port) for host in lan_hosts(settings.host)]
