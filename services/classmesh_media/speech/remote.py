"""The limits and retries of every call to a voice service on the network."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from classmesh.platform.errors import ClassmeshError
from classmesh.platform.limits import Limits
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import provider_error, retrying
from classmesh.platform.shares import voice_limit
from classmesh_media.speech.engine import Audio, Manner, Utterance

_MOST_ROUNDS = 20


class Remote:
    def __init__(self, mesh: Mesh) -> None:
        self._limits = mesh.part(Limits)
        self._limit = voice_limit(mesh.settings)
        self._successes: Counter[str] = Counter()
        # Batch work keeps its place while it backs off, so a service that is limiting requests is not sent
        # the rest of the lesson meanwhile.
        self._places: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(self._limit.batch)
        )

    async def say(
        self, identity: str, utterance: Utterance, fetch: Callable[[], Awaitable[Audio]], api_key: str = ""
    ) -> Audio:
        async def attempt() -> Audio:
            account = "voice", identity, api_key
            async with self._limits.hold(account, self._limit, utterance.school_id, live=utterance.live):
                utterance.begun = True
                try:
                    async with asyncio.timeout(20 if utterance.live else 90):
                        audio = await fetch()
                except Exception as error:
                    raise provider_error(error, "voice") from None
            self._successes[identity] += 1
            return audio

        async with nullcontext() if utterance.live else self._places[utterance.school_id]:
            for _ in range(0 if utterance.live else _MOST_ROUNDS):
                before = self._successes[identity]
                try:
                    return await retrying(attempt, "voice", live=False)
                except ClassmeshError as error:
                    # While other clips get through, this one's turn will come.
                    if error.reason != "VOICE_RATE_LIMITED" or self._successes[identity] == before:
                        raise
            return await retrying(attempt, "voice", live=utterance.live)


def checked(data: bytes, text: str, change: Manner | None, least_seconds: float = 0) -> Awaitable[Audio]:
    def work() -> Audio:
        # NumPy is imported only by a server that needs it.
        from classmesh_media.speech.audio import finished

        return finished(data, text, change, least_seconds=least_seconds)

    return asyncio.to_thread(work)
