"""A PostgreSQL address as operators paste it."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlencode

from classmesh.platform.errors import invalid

_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]+)(?::\d{1,5})?"
# The password runs to the last "@", so it may hold any character without being escaped.
_URL = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://(?:(?P<user>[^:/?]*)(?::(?P<password>.*))?@)?"
    rf"(?P<hosts>(?:{_HOST}(?:,{_HOST})*)?)"
    r"(?P<path>/[^?@]*)?(?:\?(?P<query>[^@]*))?",
    re.IGNORECASE,
)
# Tuning for libpq's own sockets. The driver would send these to the server, which refuses them.
_LIBPQ_ONLY = re.compile(r"connect_timeout|keepalives\w*|tcp_user_timeout")


@dataclass(frozen=True)
class Address:
    # Without the user and the password.
    dsn: str
    place: str
    user: str | None
    password: str | None = field(repr=False)


def parse_address(url: str, password: str = "") -> Address:
    """A `password` given apart is taken as it is, and wins over one in the address."""
    found = _URL.fullmatch(url.strip())
    if not found:
        message = "CLASSMESH_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE."
        raise invalid("BAD_SETTING", message)
    options = {
        name: value for name, value in parse_qsl(found["query"] or "") if not _LIBPQ_ONLY.fullmatch(name)
    }
    in_address = unquote(found["password"] or "") or options.get("password")
    options.pop("password", None)
    place = f"postgresql://{found['hosts']}{found['path'] or ''}"
    return Address(
        f"{place}?{urlencode(options)}" if options else place,
        place,
        unquote(found["user"] or "") or None,
        # A secret made with `echo` ends in a newline.
        password.rstrip("\r\n") or in_address,
    )
