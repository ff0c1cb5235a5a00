"""One run of each benchmark, through the public client. A run whose result is wrong raises Spoiled."""

import asyncio
import json
import math
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from bench.rig import Rig
from classmesh.client import ClassmeshError, Client
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Position, RoomEvent
from classmesh.v1.room_service_pb2 import AskRequest
from classmesh.v1.voice_service_pb2 import SpeakRequest

CONTENT = json.loads(Path(__file__).with_name("lesson.json").read_bytes())
_BURST = 200
PATIENCE_S = 600
_IDLE_S = 2


class Spoiled(Exception):
    """The run does not count, for the reason given."""


async def _lesson(client: Client, *, voiced: bool) -> tuple[Lesson, dict[str, float]]:
    times, start = {}, perf_counter()
    lesson = await client.create_lesson(CONTENT["request"])
    async for event in client.watch_lesson(lesson.id):
        if event.scene_ready.number == 1:
            times["first_scene_s"] = perf_counter() - start
        elif event.HasField("done"):
            times["whole_lesson_s"] = perf_counter() - start
        elif message := event.problem.message or event.failed.message:
            raise Spoiled(message)
    lesson = await client.get_lesson(lesson.id)
    if lesson.ready_scene_count != len(CONTENT["scenes"]):
        raise Spoiled(f"The lesson has {lesson.ready_scene_count} scenes.")
    speeches = [cue.speech for scene in lesson.scenes for cue in scene.narration if cue.speech.spoken]
    if voiced and not (speeches and all(speech.clip.media_id for speech in speeches)):
        raise Spoiled("The lesson lacks clips.")
    return lesson, times


@dataclass
class _Learner:
    """Sits in a class with its stream open, as the app does, and asks one question."""

    client: Client
    first_text_s: float = math.inf
    first_audio_s: float = math.inf
    answered: bool = False

    async def sit(self, lesson: Lesson, seats: AsyncExitStack) -> None:
        self._room = await self.client.start_class(lesson.id)
        watching = self.client.watch_room(self._room.id, skip_history=True)
        self._events = await seats.enter_async_context(aclosing(watching))
        await anext(self._events)

    async def ask(self) -> None:
        # Half-way through, so that the prompt holds a slide and what has been said.
        place = Position(scene_number=len(CONTENT["scenes"]) // 2, cue_index=2)
        start = perf_counter()
        request = AskRequest(room_id=self._room.id, text=CONTENT["question"], position=place)
        await self.client.call(request, RoomEvent)
        async for event in self._events:
            if event.text_delta.text or event.speech.text:
                self.first_text_s = min(self.first_text_s, perf_counter() - start)
            if event.speech.clip.media_id and self.first_audio_s == math.inf:
                await self.client.read_media(event.speech.clip.media_id)
                self.first_audio_s = perf_counter() - start
            if event.HasField("floor_returned"):
                self.answered = (
                    self.first_text_s < math.inf and not event.floor_returned.unanswered_question_ids
                )
                return


async def journey(rig: Rig, voice: str) -> dict[str, float]:
    """Starts a server, makes the lesson and asks the question."""
    async with asyncio.timeout(PATIENCE_S), rig.server(voice) as server, AsyncExitStack() as stack:
        start = perf_counter()
        await stack.enter_async_context(server)
        figures = {"ready_s": perf_counter() - start}
        await asyncio.sleep(_IDLE_S)
        figures["idle_mb"] = server.megabytes()
        client = await stack.enter_async_context(server.client())

        await rig.take_prompt_tokens()
        lesson, times = await _lesson(client, voiced=True)
        figures |= times | {"lesson_tokens": await rig.take_prompt_tokens()}

        learner = _Learner(client)
        await learner.sit(lesson, stack)
        await learner.ask()
        if not learner.answered or learner.first_audio_s == math.inf:
            raise Spoiled("The question was not answered aloud.")
        figures |= {"first_text_s": learner.first_text_s, "first_audio_s": learner.first_audio_s}
        return figures | {"question_tokens": await rig.take_prompt_tokens()}


async def download_local_voice(rig: Rig) -> None:
    """Fills the download cache with the voice that the lesson will use, so that no run pays for it."""
    async with asyncio.timeout(PATIENCE_S), rig.server("local") as server, server, server.client() as client:
        lesson = await client.finished_lesson((await client.create_lesson(CONTENT["request"])).id)
        hello = SpeakRequest(text="Hello.", language=lesson.language, voice=lesson.cast[0].voice)
        while True:
            try:
                await client.call(hello, Clip)
                return
            except ClassmeshError as error:
                if error.reason != "VOICE_DOWNLOADING":
                    raise Spoiled(error.message) from None
            await asyncio.sleep(0.5)


async def capacity(rig: Rig) -> dict[str, float | None]:
    """200 questions at once, each in its own class, with no voice."""
    async with rig.server("off") as server, server, server.client() as client, AsyncExitStack() as seats:
        lesson, _ = await _lesson(client, voiced=False)
        learners = [_Learner(client) for _ in range(_BURST)]
        for learner in learners:
            await learner.sit(lesson, seats)

        async def ask(learner: _Learner) -> None:
            with suppress(ClassmeshError, TimeoutError):
                await asyncio.wait_for(learner.ask(), PATIENCE_S)

        before = server.cpu_seconds()
        await asyncio.gather(*map(ask, learners))
        spent = server.cpu_seconds() - before
    p95 = sorted(learner.first_text_s for learner in learners)[math.ceil(_BURST * 0.95) - 1]
    return {
        "first_text_p95_s": round(p95, 3) if p95 < math.inf else None,
        "cpu_ms_per_question": round(spent * 1000 / _BURST, 1),
        "answered": sum(learner.answered for learner in learners),
    }
