"""Classes and lesson authors that use the public client, and keep a history of all that they are told."""

import asyncio
import random
import time
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from itertools import count, pairwise

from bench.model.prompt import load_lesson
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import new_id
from classmesh.v1.learning_service_pb2 import Answer
from classmesh.v1.quiz_pb2 import Question
from classmesh.v1.room_pb2 import Discussion, RoomEvent, RoomSettings, TurnEnded
from classmesh.v1.room_service_pb2 import AskRequest, CallOnRequest, StartDiscussionRequest
from tests.faults.checker import ClassHistory, History, LessonHistory

SCRIPT = load_lesson()
# The mean pause between one thing that a class does and the next. Real classes are far slower.
_PAUSE_S = 25
_SCENES = 2


class Load:
    def __init__(self, cluster, seed):
        self.cluster, self.seed, self.classes = cluster, seed, []
        narrations = {
            number: " ".join(beat["text"] for beat in scene.get("narration", [])) or scene["intro"]
            for number, scene in enumerate(SCRIPT["scenes"], 1)
        }
        self.history = History(SCRIPT["answer"], narrations)
        # Each failed call, problem event and failed turn that a client saw, with its time.
        self.errors = []
        self.lessons_under_way = 0
        self.stopping = asyncio.Event()
        self._workers = []

    def error(self, what):
        self.errors.append((time.monotonic(), what))

    @property
    def questions_under_way(self):
        return sum(each.asking for each in self.classes)

    def silences(self, start, end):
        """Each wait for the next sentence of an answer, as (from, to), that overlaps the period."""
        return [
            gap
            for each in self.classes
            for times in each.waits
            for gap in pairwise(
                [*times, time.monotonic()] if each.asking and times is each.waits[-1] else times
            )
            if gap[1] > start and gap[0] < end
        ]

    async def write_lesson(self, client, topic, scene_count):
        lesson = await client.create_lesson(topic, scene_count=scene_count, language="en")
        record = self.history.lessons[lesson.id] = LessonHistory(scene_count)
        self.lessons_under_way += 1
        try:
            async for event in client.watch_lesson(lesson.id):
                if event.HasField("scene_ready"):
                    record.announced.append(event.scene_ready.number)
                elif reason := event.problem.reason or event.failed.reason:
                    self.error(f"lesson problem {reason}")
        finally:
            self.lessons_under_way -= 1
        return lesson.id

    async def keep_doing(self, work):
        while not self.stopping.is_set():
            try:
                await work()
            except ClassmeshError as error:
                self.error(f"failed call {error.reason}")

    async def finish(self, seconds):
        """Starts nothing more, and returns how many classes and authors are still waiting by then."""
        self.stopping.set()
        return len((await asyncio.wait(self._workers, timeout=seconds))[1])

    async def _author(self, number):
        numbers = count()
        async with self.cluster.client() as client:
            await self.keep_doing(
                lambda: self.write_lesson(client, f"Leaves {number}-{next(numbers)}. Ponder 15 s", _SCENES)
            )

    async def _start(self, stack, tasks, classes, authors):
        client = await stack.enter_async_context(self.cluster.client())
        quiz = next(number for number, scene in enumerate(SCRIPT["scenes"], 1) if scene["type"] == "quiz")
        lesson = await client.get_lesson(await self.write_lesson(client, "Photosynthesis", quiz))
        for number in range(classes):
            self.classes.append(each := Class(self, number, lesson))
            await each.open(stack)
        self._workers += [asyncio.create_task(self.keep_doing(each.act)) for each in self.classes]
        self._workers += [asyncio.create_task(self._author(number)) for number in range(authors)]
        tasks += [*self._workers, *(task for each in self.classes for task in each.listeners)]


@asynccontextmanager
async def running_load(cluster, seed, classes, authors):
    load, tasks = Load(cluster, seed), []
    async with AsyncExitStack() as stack:
        try:
            await load._start(stack, tasks, classes, authors)
            yield load
        finally:
            for task in tasks:
                task.cancel()
            ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert not [end for end in ends if isinstance(end, Exception)]


class Class:
    """A teacher and a guest, each with their own connection. Every tenth class also holds discussions."""

    def __init__(self, load, number, lesson):
        self._load, self._lesson, self._discusses = load, lesson, number % 10 == 0
        self._random = random.Random(f"{load.seed}/{number}")
        self._heard = asyncio.Condition()
        self.history = ClassHistory(streams=[[], []])
        self.asking = False
        # For each time that it asked: when it did, when each sentence came, and when the floor was returned.
        self.waits = []

    async def open(self, stack):
        cluster = self._load.cluster
        self.host = await stack.enter_async_context(cluster.client())
        self._guest = await stack.enter_async_context(cluster.client(guest=True))
        settings = RoomSettings(auto_answer=True, turn_limit=4)
        self.id = (await self.host.start_class(self._lesson.id, settings)).id
        self._load.history.classes[self.id] = self.history
        await self._guest.join_class((await self.host.share_class(self.id)).code, "Sam")
        self.listeners = [
            asyncio.create_task(self._listen(client, stream))
            for client, stream in zip((self.host, self._guest), self.history.streams, strict=True)
        ]

    async def act(self):
        with suppress(TimeoutError):
            async with asyncio.timeout(self._random.uniform(0, 2 * _PAUSE_S)):
                await self._load.stopping.wait()
                return
        if self._discusses and self._random.random() < 0.5:
            await self._discuss()
        elif self._random.random() < 0.25:
            await self._hand_in()
        else:
            both = [self.host, self._guest]
            await self._ask(self._random.choice([both, *[[self.host]] * 3, *[[self._guest]] * 3]))

    def _words(self):
        """Unlike any others, so that no two questions are merged."""
        return " ".join(self._random.randbytes(4).hex() for _ in range(4))

    async def _ask(self, members):
        async def ask(member):
            reply = await member.call(AskRequest(room_id=self.id, text=f"{self._words()}?"), RoomEvent)
            self.history.questions.append(reply)
            return reply.request_id

        self.asking = True
        self.waits.append([time.monotonic()])
        try:
            await self._floor_returned(*await asyncio.gather(*map(ask, members)))
        finally:
            self.waits[-1].append(time.monotonic())
            self.asking = False

    async def _discuss(self):
        kind = self._random.choice([Discussion.KIND_OPEN, Discussion.KIND_DEBATE])
        discussion = Discussion(topic=self._words(), kind=kind, rounds=1)
        request = StartDiscussionRequest(request_id=new_id(), room_id=self.id, discussion=discussion)
        while True:
            await self.host.call(request, RoomEvent)
            if not (await self._floor_returned(request.request_id)).waiting:
                return
            request = CallOnRequest(request_id=new_id(), room_id=self.id)

    async def _hand_in(self):
        scene = self._lesson.scenes[-1]
        answers = [
            Answer(question_id=each.id, text=f"Chlorophyll {self._words()}")
            if each.kind == Question.KIND_SHORT
            else Answer(question_id=each.id, choices=[self._random.randrange(len(each.options))])
            for each in scene.quiz.questions
        ]
        self.history.sheets.append(sheet := await self.host.submit_answers(self.id, scene.id, answers))
        await self.host.marked_attempt(sheet.id)

    async def _floor_returned(self, *request_ids):
        stream = self.history.streams[0]

        def returned():
            seen = {event.request_id for event in stream}
            return seen.issuperset(request_ids) and stream[-1].HasField("floor_returned")

        async with self._heard:
            await self._heard.wait_for(returned)
        return stream[-1].floor_returned

    async def _listen(self, client, stream):
        hosting = client is self.host
        try:
            async with aclosing(client.watch_room(self.id)) as events:
                async for event in events:
                    self._note_errors(event)
                    if event.cursor and not event.HasField("caught_up"):
                        stream.append(event)
                    if hosting and self.asking and event.HasField("speech"):
                        self.waits[-1].append(time.monotonic())
                    if hosting and event.HasField("floor_returned"):
                        async with self._heard:
                            self._heard.notify_all()
        except ClassmeshError as error:
            self._load.error(f"failed stream {error.reason}")

    def _note_errors(self, event):
        if event.HasField("problem"):
            self._load.error(f"problem event {event.problem.reason}")
        elif event.turn_ended.outcome == TurnEnded.OUTCOME_FAILED:
            self._load.error(f"failed turn {event.turn_ended.problem.reason}")
        elif event.HasField("speech") and not event.speech.HasField("clip"):
            self._load.error(f"sentence without audio {event.speech.problem.reason}")
