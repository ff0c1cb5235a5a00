"""What proxies in front of the gateway say about a request.

They are counted, not listed by address: in a school, pupils and proxies often share one private range.
"""

from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send


def client_address(peer: str, forwarded_for: Iterable[str], proxies: int) -> str:
    """Each proxy appends the address that it heard from. Whatever stands before those, the client wrote."""
    chain = [host for line in forwarded_for for entry in line.split(",") if (host := _host(entry.strip()))]
    return chain[-proxies] if 0 < proxies <= len(chain) else peer


def _host(entry: str) -> str:
    """Some proxies add the client's port, which changes with each connection."""
    if entry.startswith("["):
        return entry[1:].partition("]")[0]
    return entry.partition(":")[0] if entry.count(":") == 1 else entry


class BehindProxies:
    def __init__(self, app: ASGIApp, proxies: int) -> None:
        self._app, self._proxies = app, proxies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, (peer, port) = Headers(scope=scope), scope.get("client") or ("", 0)
        scope["client"] = client_address(peer, headers.getlist("x-forwarded-for"), self._proxies), port
        if headers.get("x-forwarded-proto", "").partition(",")[0].strip().lower() == "https":
            scope["scheme"] = "https"
        await self._app(scope, receive, send)
