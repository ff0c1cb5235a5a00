"""The part of sharing that only the gateway knows: its own addresses, and a joiner's."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from classmesh.platform.addresses import is_loopback, own_host, public_urls, web_address
from classmesh.platform.settings import Settings
from classmesh.v1.sharing_service_pb2 import Share


def add_links(share: Share, settings: Settings) -> None:
    if not share.code:
        return
    urls = public_urls(settings)
    if not urls:
        urls = [web_address(own_host(settings.host), settings.port)]
        if is_loopback(settings.host):
            share.problem.reason = "NOT_ON_NETWORK"
            share.problem.message = "Only this computer can join. Restart with: classmesh up --lan"
        else:
            share.problem.reason = "NO_NETWORK"
            share.problem.message = "This computer is not on a network. Connect it to the pupils' Wi-Fi."
    share.url, *others = [f"{url}/join/{share.code}" for url in urls]
    share.other_urls.extend(others)


def network_of(host: str) -> str:
    """What wrong codes are counted by. One IPv6 machine can have all the addresses of a /64."""
    with suppress(ValueError):
        address = IPv6Address(host.strip("[]").partition("%")[0])
        return str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))
    return host
