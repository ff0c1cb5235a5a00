"""Checking the gateway's ports before anything slow has started."""

import errno
import socket
from contextlib import ExitStack

from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.settings import Settings


def with_free_ports(settings: Settings, *, choose: bool) -> Settings:
    """Refuses a taken port. With `choose`, a port of 0 becomes a real one now, ahead of the gateway."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    ports = {}
    with ExitStack() as held:

        def hold(port: int) -> int:
            listener = held.enter_context(socket.create_server((settings.host, port), family=family))
            return int(listener.getsockname()[1]) if choose else port

        for name in ("port", "grpc_port", *["https_port"] * settings.serves_https):
            port = getattr(settings, name)
            try:
                ports[name] = hold(port)
            except OSError as error:
                flag = "--" + name.replace("_", "-")
                if error.errno == errno.EACCES:
                    message = f"Port {port} needs more privileges. Choose another with {flag}."
                elif error.errno != errno.EADDRINUSE:
                    message = (
                        f"Cannot listen on {settings.host}. Set CLASSMESH_HOST to an address of this machine."
                    )
                elif name == "grpc_port" and name not in settings.model_fields_set:
                    # Nobody asked for this port, and clients discover whichever is used.
                    ports[name] = hold(0)
                    continue
                else:
                    message = f"Port {port} is already in use. Choose another with {flag}."
                raise ClassmeshError(Code.FAILED_PRECONDITION, "PORT_TAKEN", message) from None
    return settings.model_copy(update=ports)
