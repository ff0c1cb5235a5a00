"""The limits and retries of every call to a voice service on the network."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from classmesh.platform.errors import ClassmeshError
from classmesh.platform.models import retrying
from classmesh.platform.slots import Slots
from classmesh_media.speech.engine import Audio, Manner, Utterance

_MOST_ROUNDS = 20


class Remote:
    def __init__(self, limit: int) -> None:
        self._slots = Slots(limit)
        # Batch work leaves a few slots free for live speech. It keeps its place while it backs off, so a
        # service that is limiting requests is not sent the rest of the lesson meanwhile.
        self._batch = asyncio.Semaphore(max(1, limit - max(1, limit // 16)))
        self._successes: Counter[str] = Counter()

    async def say(self, identity: str, utterance: Utterance, fetch: Callable[[], Awaitable[Audio]]) -> Audio:
        async def attempt() -> Audio:
            async with self._slots.hold(live=utterance.live), asyncio.timeout(20 if utterance.live else 90):
                utterance.begun = True
                audio = await fetch()
            self._successes[identity] += 1
            return audio

        async with nullcontext() if utterance.live else self._batch:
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
