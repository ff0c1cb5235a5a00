"""Reading and trimming JetStream streams. Each read is answered by the stream's leader, so none is stale."""

import base64
import json
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any, NamedTuple

import nats.errors
import nats.js.errors
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy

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

    async def many(self, subject: str, after: int) -> AsyncGenerator[Stored]:
        """Reads in bulk through a passing consumer. It may stop short, so go on with `next`."""
        config = ConsumerConfig(
            deliver_policy=DeliverPolicy.BY_START_SEQUENCE,
            opt_start_seq=after + 1,
            ack_policy=AckPolicy.NONE,
            inactive_threshold=5,
            mem_storage=True,
            num_replicas=1,
        )
        with suppress(nats.errors.Error, TimeoutError):
            reader = await self._bus.jetstream.pull_subscribe(subject, stream=self._name, config=config)
            try:
                pending, delivered = (await reader.consumer_info()).num_pending or 0, 0
                while delivered < pending:
                    for message in await reader.fetch(min(pending - delivered, 500), timeout=1):
                        delivered += 1
                        # Nothing is acknowledged, so a message that is lost on the way is not sent again.
                        if message.metadata.sequence.consumer != delivered:
                            return
                        yield Stored(message.metadata.sequence.stream, message.subject, message.data)
            finally:
                await reader.unsubscribe()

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
