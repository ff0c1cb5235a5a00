"""Finds out who is calling."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from cachetools import TTLCache
from starlette.requests import cookie_parser

from classmesh.bus.v1.school_pb2 import AuthenticateRequest
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.mesh import Mesh
from classmesh.v1.common_pb2 import Access, Person

# A guest's page names its class in this header, so that one browser can be a teacher and a guest at once.
_GUEST_OF = "classmesh-guest-of"


def from_own_page(headers: Mapping[str, str]) -> bool:
    # SameSite does not tell ports apart, so a page on another port could otherwise use the cookies.
    return not (origin := headers.get("origin")) or urlsplit(origin).netloc == headers.get("host")


class Auth:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        # The lifetime bounds how long a revoked token goes on working.
        self._known: TTLCache[str, Person] = TTLCache(maxsize=20_000, ttl=10)

    @property
    def cookie_name(self) -> str:
        # Browsers share cookies between ports, and two servers on one machine must not sign each other out.
        return f"classmesh_{self._mesh.settings.port}"

    def guest_cookie_name(self, room_id: str) -> str:
        return f"{self.cookie_name}_{room_id}"

    def guest_tokens(self, headers: Mapping[str, str]) -> dict[str, str]:
        """A browser's tokens for the classes that it has joined, by room id."""
        prefix, cookies = self.guest_cookie_name(""), cookie_parser(headers.get("cookie", ""))
        return {
            name.removeprefix(prefix): token for name, token in cookies.items() if name.startswith(prefix)
        }

    async def caller(self, headers: Mapping[str, str], needs: Access) -> Person:
        person = await self.person(self._token(headers))
        if person.access < needs:
            who = Access.Name(needs).removeprefix("ACCESS_").lower()
            raise ClassmeshError(Code.PERMISSION_DENIED, "NOT_ALLOWED", f"That needs {who} access.")
        return person

    async def person(self, token: str) -> Person:
        if not token:
            message = "Sign in with the link that the server printed, or send a bearer token."
            raise ClassmeshError(Code.UNAUTHENTICATED, "NOT_SIGNED_IN", message)
        if (person := self._known.get(token)) is None:
            person = await self._mesh.call(system(NO_SCHOOL), AuthenticateRequest(token=token), Person)
            self._known[token] = person
        return person

    def _token(self, headers: Mapping[str, str]) -> str:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return token.strip()
        if not from_own_page(headers):
            return ""
        # An image or a video cannot send a header, but the browser says which page wants it.
        page = re.match(r"https?://[^/]+/guest/([\w-]+)", headers.get("referer", ""))
        if room_id := headers.get(_GUEST_OF) or (page and page[1]):
            return self.guest_tokens(headers).get(room_id, "")
        return cookie_parser(headers.get("cookie", "")).get(self.cookie_name, "")
