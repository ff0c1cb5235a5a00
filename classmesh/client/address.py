"""Finding a server's gRPC port: from a URL, or from the data folder that it runs in."""

import fcntl
import ipaddress
import json
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from classmesh.platform.errors import ClassmeshError, Code, invalid

# In the data folder. `classmesh up` holds the first while it runs, and writes the second once it is ready.
LOCK_FILE = "server.lock"
SERVER_FILE = "server.json"

_STARTING_S = 60


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    secure: bool = False

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def unreachable(where: object) -> ClassmeshError:
    message = f"Cannot reach the Classmesh server at {where}. Check that it is running."
    return ClassmeshError(Code.UNAVAILABLE, "SERVER_UNREACHABLE", message)


def resolve(url: str) -> Address:
    """The gRPC address for a grpc://, grpcs:// or web address. Blocks."""
    try:
        parts = urlsplit(url.strip())
        secure = {"http": False, "https": True, "grpc": False, "grpcs": True}[parts.scheme]
        if not parts.hostname:
            raise ValueError
        address = Address(parts.hostname, parts.port or (443 if secure else 80), secure)
    except (KeyError, ValueError):
        message = "The server's address must look like http://HOST:PORT, or use https, grpc or grpcs."
        raise invalid("BAD_URL", message) from None
    return address if parts.scheme.startswith("grpc") else _discover(address)


def _discover(web: Address) -> Address:
    import http.client
    import urllib.request

    origin = f"{'https' if web.secure else 'http'}://{web}"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if web.loopback else None))
    try:
        with opener.open(f"{origin}/.well-known/classmesh", timeout=10) as reply:
            found = json.loads(reply.read(4096))
        address = Address(web.host, int(found["grpcPort"]), web.secure)
        if str(found.get("grpcUrl")).startswith("grpc"):
            address = resolve(found["grpcUrl"])
    except (urllib.request.HTTPError, http.client.HTTPException, ValueError, KeyError, TypeError):
        message = f"{origin} is not the web address of a Classmesh server."
        raise ClassmeshError(Code.FAILED_PRECONDITION, "NOT_CLASSMESH", message) from None
    except OSError:
        raise unreachable(origin) from None
    if web.secure and not address.secure:
        message = f"{origin} serves gRPC without TLS. To send your token that way, use grpc://{address}."
        raise ClassmeshError(Code.FAILED_PRECONDITION, "GRPC_NOT_SECURE", message)
    return address


def local_server(data: Path) -> tuple[Address, str]:
    """The address and the owner's token of the server in a data folder. Blocks while it is starting."""
    give_up = time.monotonic() + _STARTING_S
    # A killed server leaves its file behind, and by now a stranger may have its port.
    while _held(data / LOCK_FILE) and time.monotonic() < give_up:
        try:
            record = json.loads((data / SERVER_FILE).read_bytes())
        except FileNotFoundError:
            time.sleep(0.02)
        else:
            return Address(record["host"], record["grpcPort"]), record["token"]
    message = (
        f"No Classmesh server is running in {data}. Start one with `classmesh up`, or set CLASSMESH_URL."
    )
    raise ClassmeshError(Code.UNAVAILABLE, "NO_SERVER", message)


def _held(lock: Path) -> bool:
    try:
        with lock.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False
