"""What a class and a lesson cost each service, on the cluster of the fault test. See docs/operations.md."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from google.protobuf.empty_pb2 import Empty

from bench.measures import CONTENT, Spoiled
from classmesh.admin.contents import tables_at
from classmesh.client import Client
from classmesh.platform.identity import new_id
from classmesh.v1.learning_service_pb2 import Answer, ListAttemptsRequest, ListAttemptsResponse, Mark
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.quiz_pb2 import Question
from classmesh.v1.room_pb2 import Beat, Discussion, Position, RoomEvent, RoomSettings
from classmesh.v1.room_service_pb2 import EndClassRequest, SendBeatRequest
from tests.cluster.faults.cluster import running_cluster
from tests.cluster.faults.records import objects, rest

_LEARNERS = 30
_QUESTIONS_A_SCENE = 2
# One every two seconds for 45 minutes.
_BEATS = 1350
_CLASSES = 3
_LESSONS = 10
_IDLE_S = 15
_OWNERS = ("school", "storage", "media", "learning")

# By part and measure.
Figures = dict[tuple[str, str], float]


def _processes(cluster: Any) -> list[tuple[str, psutil.Process]]:
    postgres = psutil.Process(cluster.postgres.process.pid)
    return [
        *((replica.service, replica.process) for replica in cluster.replicas),
        *(("NATS", psutil.Process(node.process.pid)) for node in cluster.brokers),
        *(("PostgreSQL", process) for process in (postgres, *postgres.children())),
        ("MinIO", psutil.Process(cluster.minio.process.pid)),
    ]


async def _totals(cluster: Any) -> Figures:
    totals: Counter[tuple[str, str]] = Counter()
    for part, process in _processes(cluster):
        with suppress(psutil.NoSuchProcess):
            totals[part, "cpu_s"] += sum(process.cpu_times()[:4])  # type: ignore[assignment]
            totals[part, "memory"] += process.memory_full_info().pss
    for replica in cluster.replicas:
        connection = await cluster.bus_connection(replica)
        totals[replica.service, "bus"] += connection["in_bytes"] + connection["out_bytes"]
    for service in _OWNERS:
        for table in tables_at({f"classmesh_{service}": ""}).tables:
            (row,) = await cluster.sql(f"SELECT coalesce(sum(pg_column_size(t.*)), 0) FROM {table} t")
            totals[service, "database"] += row[0]
    totals["media", "objects"] = sum((await objects(cluster)).values())
    async with cluster.model.http.get(f"{cluster.model.url}/stats") as reply:
        stats = await reply.json()
    for name in ("calls", "speech_calls", "prompt_tokens", "completion_tokens"):
        totals["providers", name] = stats[name]
    return dict(totals)


async def _growth(cluster: Any, work: Callable[[], Awaitable[object]], count: int, idle: Figures) -> Figures:
    """What one of `count` at once adds, beyond the CPU and bus traffic of an idle cluster."""
    before, start = await _totals(cluster), time.monotonic()
    await asyncio.gather(*(work() for _ in range(count)))
    await rest(cluster)
    after, seconds = await _totals(cluster), time.monotonic() - start
    return {
        key: (after[key] - before[key] - seconds * idle.get(key, 0) * (key[1] in ("cpu_s", "bus"))) / count
        for key in after
    }


async def _lesson(client: Client) -> Lesson:
    lesson = await client.finished_lesson((await client.create_lesson(CONTENT["request"])).id)
    if lesson.state != Lesson.STATE_READY or any(scene.HasField("problem") for scene in lesson.scenes):
        raise Spoiled("A lesson is incomplete.")
    return lesson


async def _hear(host: Client, events: AsyncGenerator[RoomEvent]) -> None:
    async for event in events:
        if message := event.problem.message or event.turn_ended.problem.message:
            raise Spoiled(message)
        if event.HasField("speech"):
            await host.read_media(event.speech.clip.media_id)


async def _follow(guest: Client, room_id: str, lesson_id: str) -> None:
    await guest.get_lesson(lesson_id)
    async with aclosing(guest.watch_room(room_id)) as events:
        async for event in events:
            if event.HasField("ended"):
                return


async def _quiz(host: Client, guests: list[Client], room_id: str, scene: Scene) -> None:
    answers = [
        Answer(question_id=each.id, text=each.key.text)
        if each.kind == Question.KIND_SHORT
        else Answer(question_id=each.id, choices=[0])
        for each in scene.quiz.questions
    ]
    await asyncio.gather(*(guest.submit_answers(room_id, scene.id, answers) for guest in guests))
    while True:
        await asyncio.sleep(2)
        sheets = await host.call(ListAttemptsRequest(room_id=room_id, page_size=200), ListAttemptsResponse)
        if all(mark.state != Mark.STATE_PENDING for sheet in sheets.attempts for mark in sheet.marks):
            return


async def _class(cluster: Any, host: Client, lesson: Lesson, scenes: int) -> None:
    room = await host.start_class(lesson.id, RoomSettings(auto_answer=True))
    code = (await host.share_class(room.id)).code
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        guests = [await stack.enter_async_context(cluster.client(guest=True)) for _ in range(_LEARNERS)]
        for number, guest in enumerate(guests):
            await guest.join_class(code, f"Learner {number}")
            tasks.create_task(_follow(guest, room.id, lesson.id))
        for scene in lesson.scenes[:scenes]:
            await host.move(room.id, scene.number)
            for cue in scene.narration:
                if cue.speech.HasField("clip"):
                    await host.read_media(cue.speech.clip.media_id)
            beat = Beat(position=Position(scene_number=scene.number), playing=True, speed=1)
            for _ in range(_BEATS // len(lesson.scenes)):
                await host.call(SendBeatRequest(room_id=room.id, beat=beat), Empty)
            for _ in range(_QUESTIONS_A_SCENE):
                await _hear(host, host.ask(room.id, f"{CONTENT['question']} {new_id()}"))
            if scene.HasField("quiz"):
                await _quiz(host, guests, room.id, scene)
        debate = Discussion(topic=CONTENT["question"], kind=Discussion.KIND_DEBATE, rounds=3)
        await _hear(host, host.discuss(room.id, debate))
        await host.call(EndClassRequest(room_id=room.id), RoomEvent)


async def cost() -> dict[str, Figures]:
    with TemporaryDirectory() as folder:
        async with running_cluster(Path(folder)) as cluster, cluster.client() as client:
            # First uses load code and fill pools.
            lesson = await _lesson(client)
            await _class(cluster, client, lesson, 1)
            await rest(cluster)
            start = time.monotonic()
            idle = await _growth(cluster, lambda: asyncio.sleep(_IDLE_S), 1, {})
            idle = {key: value / (time.monotonic() - start) for key, value in idle.items()}
            return {
                "idle": idle,
                "lesson": await _growth(cluster, lambda: _lesson(client), _LESSONS, idle),
                "class": await _growth(
                    cluster, lambda: _class(cluster, client, lesson, len(lesson.scenes)), _CLASSES, idle
                ),
                "end": await _totals(cluster),
            }


def print_tables(results: dict[str, Figures]) -> None:
    parts = sorted({part for part, measure in results["end"] if measure == "cpu_s"}, key=str.swapcase)
    for name in ("class", "lesson"):
        figures = results[name]
        print(f"\n| One {name} | CPU, s | Memory growth, kB | Bus, kB | Database, kB | Objects, kB |")
        print("| --- |" + " ---: |" * 5)
        for part in parts:
            sizes = (figures.get((part, each)) for each in ("memory", "bus", "database", "objects"))
            cells = " | ".join("" if size is None else f"{size / 1000:,.0f}" for size in sizes)
            print(f"| {part} | {figures[part, 'cpu_s']:.2f} | {cells} |")
        print("\n" + ", ".join(f"{key[1]} {n:,.0f}" for key, n in figures.items() if key[0] == "providers"))
    print("\n| All replicas of | Idle CPU, millicores | Memory at the end, MB |\n| --- | ---: | ---: |")
    for part in parts:
        cpu, memory = results["idle"][part, "cpu_s"], results["end"][part, "memory"]
        print(f"| {part} | {cpu * 1000:.0f} | {memory / 1e6:,.0f} |")
