"""The live class: the gap between speakers, and a cue's way to thirty learners."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, aclosing
from itertools import pairwise

from bench.measures import CONTENT, PATIENCE_S, Spoiled
from bench.rig import Rig
from classmesh.client import Client
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.room_pb2 import Discussion, DiscussionEnded, RoomEvent

# The app's fastest speed, which leaves the least time to prepare the next turn.
_SPEED = 2
_DISCUSSIONS = 2
_LEARNERS = 30
_ROUNDS = 10


async def _sound(events: AsyncGenerator[RoomEvent]) -> AsyncGenerator[RoomEvent]:
    """A discussion's events, if it runs to its end with no failure."""
    async with aclosing(events):
        async for event in events:
            if message := event.problem.message or event.turn_ended.problem.message:
                raise Spoiled(message)
            if event.floor_returned.waiting or event.discussion_ended.reason == DiscussionEnded.REASON_FAILED:
                raise Spoiled("The discussion did not run to its end.")
            yield event


async def _gaps(client: Client, room_id: str) -> list[float]:
    """Seconds from the end of each speaker until the next one's first clip is in hand. Below 0 is early."""
    # A clip that is being fetched, or the id of a turn that has no more.
    queue: asyncio.Queue[asyncio.Task[tuple[float, float]] | str | None] = asyncio.Queue()
    # For each turn, when each clip was in hand and when it had been played.
    turns: list[list[tuple[float, float]]] = [[]]

    async def fetch(clip: Clip) -> tuple[float, float]:
        await client.read_media(clip.media_id)
        return time.perf_counter(), clip.duration.ToMilliseconds() / 1000

    async def play() -> None:
        while item := await queue.get():
            if isinstance(item, str):
                turns.append([])
                tasks.create_task(client.finish_turn(room_id, item))
            else:
                in_hand, seconds = await item
                await asyncio.sleep(seconds / _SPEED)
                turns[-1].append((in_hand, time.perf_counter()))

    discussion = Discussion(topic=CONTENT["question"], paced=True)
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(play())
            async for event in _sound(client.discuss(room_id, discussion)):
                if event.speech.spoken:
                    if not event.speech.clip.duration.ToMilliseconds():
                        raise Spoiled("A sentence has no clip.")
                    queue.put_nowait(tasks.create_task(fetch(event.speech.clip)))
                elif event.HasField("turn_ended"):
                    queue.put_nowait(event.turn_id)
            queue.put_nowait(None)
    except ExceptionGroup as group:
        raise group.exceptions[0] from None
    if len(turns) < 4 or not all(turns[:-1]):
        raise Spoiled("The discussion had too few turns, or a silent one.")
    return [after[0][0] - before[-1][1] for before, after in pairwise(turns[:-1])]


async def _delays(host: Client, url: str, room_id: str) -> list[float]:
    """For each cue of a debate, the seconds from its being logged until the last learner has it."""
    code = (await host.share_class(room_id)).code
    arrivals: dict[tuple[str, int], list[float]] = defaultdict(list)

    async def listen(events: AsyncGenerator[RoomEvent]) -> None:
        async for event in events:
            if event.WhichOneof("kind") in ("speech", "action"):
                arrivals[event.turn_id, event.cue_index].append(
                    time.time() - event.time.ToMicroseconds() / 1e6
                )
            elif event.HasField("discussion_ended"):
                return

    async def lead() -> int:
        debate = Discussion(topic=CONTENT["question"], kind=Discussion.KIND_DEBATE, rounds=_ROUNDS)
        kinds = [event.WhichOneof("kind") async for event in _sound(host.discuss(room_id, debate))]
        return kinds.count("speech") + kinds.count("action")

    async with AsyncExitStack() as seats:
        streams = []
        for number in range(1, _LEARNERS + 1):
            guest = await seats.enter_async_context(Client(url, None))
            await guest.join_class(code, f"Learner {number}")
            streams.append(
                await seats.enter_async_context(aclosing(guest.watch_room(room_id, skip_history=True)))
            )
            await anext(streams[-1])
        listening = asyncio.gather(*map(listen, streams))
        try:
            cues = await lead()
            await listening
        finally:
            listening.cancel()
            await asyncio.wait([listening])
    if [len(each) for each in arrivals.values()] != [_LEARNERS] * cues:
        raise Spoiled("A learner missed a cue, or had one twice.")
    return [max(each) for each in arrivals.values()]


async def live_class(rig: Rig) -> dict[str, float]:
    async with asyncio.timeout(PATIENCE_S), rig.server("paced") as server:
        # The scripted speakers quote the narration, so a voiced lesson would leave their clips in the cache.
        voiced, server.env = server.env, {k: v for k, v in server.env.items() if "_VOICE" not in k}
        server.env["CLASSMESH_VOICE"] = "off"
        async with server, server.client() as client:
            lesson = await client.finished_lesson((await client.create_lesson(CONTENT["request"])).id)
        server.env = voiced
        async with server, server.client() as client:
            room = await client.start_class(lesson.id)
            await client.move(room.id, len(lesson.scenes) // 2)
            gaps = [gap for _ in range(_DISCUSSIONS) for gap in await _gaps(client, room.id)]
            delays = sorted(await _delays(client, server.url, room.id))
    return {
        "speaker_gap_ms": max(0, *gaps) * 1000,
        "head_start_s": max(0, -max(gaps)),
        "cue_p95_ms": delays[math.ceil(len(delays) * 0.95) - 1] * 1000,
        "cues": len(delays),
    }
