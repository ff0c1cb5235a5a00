"""Reading and trimming JetStream streams.

Each read is answered by the stream's leader. A passing consumer would be quicker, but can be served by a
replica that is behind or has gaps.
"""

import base64
import json
from typing import Any, NamedTuple

import nats.errors
import nats.js.errors

from classmesh.platform.bus import Bus, bus_errors, patiently

_NO_MESSAGE = 10037


class Stored(NamedTuple):
    sequence: int
    subject: str
    data: bytes


class Stream:
    def __init__(self, bus: Bus, name: str) -> None:
        self._bus = bus
        self._name = name

    async def next(self, subject: str, after: int) -> Stored | None:
        return await self._get({"seq": after + 1, "next_by_subj": subject})

    async def last(self, subject: str) -> Stored | None:
        return await self._get({"last_by_subj": subject})

    async def subjects(self, pattern: str) -> dict[str, int]:
        """How many messages each matching subject holds."""
        found: dict[str, int] = {}
        while True:
            page = await self._request("INFO", {"subjects_filter": pattern, "offset": len(found)})
            before = len(found)
            found |= page["state"].get("subjects") or {}
            if len(found) == before or len(found) >= page.get("total", 0):
                return found

    async def purge(self, subject: str, *, before: int = 0) -> None:
        await self._request("PURGE", {"filter": subject, "seq": before})

    async def _get(self, request: dict[str, Any]) -> Stored | None:
        if message := (await self._request("MSG.GET", request)).get("message"):
            return Stored(message["seq"], message["subject"], base64.b64decode(message.get("data", "")))
        return None

    async def _request(self, verb: str, request: dict[str, Any]) -> Any:
        async def attempt(wait: float) -> Any:
            subject = f"$JS.API.STREAM.{verb}.{self._name}"
            reply = json.loads(
                (await self._bus.client.request(subject, json.dumps(request).encode(), wait)).data
            )
            if (error := reply.get("error")) and error.get("err_code") != _NO_MESSAGE:
                raise nats.js.errors.APIError.from_error(error)
            return reply

        with bus_errors():
            return await patiently(attempt)
