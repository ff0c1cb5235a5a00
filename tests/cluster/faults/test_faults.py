"""One cluster, put through faults, a rolling restart and a backlog. Run with -s to see the measurements.

TEST_SEED chooses the order of the faults, their victims, and what each class does.
"""

import asyncio
import math
import os
import random
import time
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from classmesh.platform import topology
from classmesh.platform.bus import LostRace
from classmesh.platform.identity import system
from classmesh.platform.mesh import SERVICES
from classmesh.platform.shares import model_limit
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.lesson_pb2 import Lesson
from tests.cluster.faults import injuries
from tests.cluster.faults.cluster import MODEL_LIMIT, until
from tests.cluster.faults.load import running_load
from tests.cluster.faults.records import Records, rest, stream_info
from tests.faults.checker import violations
from tests.support.studios import Studio

pytestmark = pytest.mark.timeout(900)

SEED = int(os.environ.get("TEST_SEED", "1"))
CLASSES, LESSONS = 50, 10
CARRIES_ON_S = 5


class Run:
    """What happened, for the tests to judge."""

    def __init__(self, cluster, load):
        self.cluster, self.load, self.records = cluster, load, Records(cluster)
        # By phase: the longest that a class with a question under way then got no sentence, counted from the
        # fault at the earliest; and the errors that clients saw.
        self.stalls, self.errors = {}, {}

    async def phase(self, name, work, *, watched_s=math.inf):
        """Silences are counted if they begin within `watched_s` of the fault, and before the part is back."""
        load = self.load
        # Classes that the last fault held up all go on at once, and that rush is not this fault's doing.
        with suppress(AssertionError):
            await until(self._steady, 20, "a steady state")
        await until(
            lambda: load.questions_under_way >= 3 and load.lessons_under_way == LESSONS, 60, "work in flight"
        )
        begun = time.monotonic()
        struck = await work() or begun
        watched = min(time.monotonic(), struck + watched_s)

        def recovered():
            now = time.monotonic()
            return all(end < now for _, end in load.silences(struck, watched))

        try:
            await until(recovered, 60, f"every class to carry on after: {name}")
        except AssertionError as error:
            await self.records.read_bus()
            waiting = [each for each in load.classes if each.asking and each.waits[-1][-1] < watched]
            error.add_note(f"{len(waiting)} classes are waiting.")
            for each in waiting[:3]:
                error.add_note(f"Told up to {each.history.streams[0][-1].cursor} of:")
                error.add_note(self.records.tail(each.id))
            raise
        silences = load.silences(struck, watched)
        self.stalls[name] = max(end - max(start, struck) for start, end in silences)
        self.errors[name] = dict(Counter(what for when, what in load.errors if when >= begun))
        whole = max(end - start for start, end in silences)
        print(f"{time.strftime('%X')} {name:20} {self.stalls[name]:5.1f} {whole:5.1f}", self.errors[name])

    def _steady(self):
        now = time.monotonic()
        return all(end - start < 2.5 for start, end in self.load.silences(now - 1, now))

    async def rolling_restart(self):
        old = list(self.cluster.replicas)
        for replica in old:
            await injuries.roll(self.cluster, replica)
        self.exit_codes = [await replica.ended() for replica in old]

    async def rest_some(self):
        await self.records.read_bus()
        await rest(self.cluster, idle_seconds=3)


@pytest.fixture(scope="module")
async def run(cluster):
    chance = random.Random(SEED)
    faults = {f"kill {name}": partial(injuries.kill, cluster, name, chance) for name in SERVICES} | {
        "freeze director": partial(injuries.freeze_director, cluster, chance),
        "kill NATS leader": partial(injuries.kill_bus_leader, cluster),
        "restart PostgreSQL": partial(
            injuries.restart_store, cluster, cluster.postgres, "database unavailable"
        ),
        "restart MinIO": partial(injuries.restart_store, cluster, cluster.minio, "object store unavailable"),
    }
    async with running_load(cluster, SEED, CLASSES, LESSONS) as load:
        run = Run(cluster, load)
        print(
            f"\nSeed {SEED}. The longest silence from the fault on, the same in whole, and what clients saw:"
        )
        await run.phase("no fault", partial(asyncio.sleep, 8))
        await run.phase("rolling restart", run.rolling_restart)
        for number, name in enumerate(chance.sample(sorted(faults), len(faults))):
            if number % 4 == 2:
                await run.rest_some()
            replica = name.removeprefix("kill ") in SERVICES
            await run.phase(name, faults[name], watched_s=injuries.AWAY_S if replica else math.inf)
        run.stuck = await load.finish(150)
        await run.records.complete(load.history)
    return run


def test_nothing_is_lost_or_doubled(run):
    history = run.load.history
    rooms = history.classes.values()
    kinds = Counter(event.WhichOneof("kind") for room in rooms for event in room.log)
    sheets = sum(len(room.sheets) for room in rooms)
    print(f"\n{len(history.lessons)} lessons, {sheets} sheets, and in the logs {dict(kinds)}")
    assert not (broken := violations(history)), "\n".join(map(str, broken))
    assert run.stuck == 0
    assert min(kinds["asked"], 4 * sheets, 4 * len(history.lessons)) > 2 * CLASSES
    assert kinds["discussion_ended"] == kinds["discussion_started"] > 0
    assert any(event.HasField("asked") and event.cursor[:2] != "1." for room in rooms for event in room.log)


def test_no_fault_makes_a_call_or_a_stream_fail(run):
    assert [what for _, what in run.load.errors if what.startswith(("failed call", "failed stream"))] == []


@pytest.mark.parametrize("service", SERVICES)
def test_a_class_carries_on_soon_after_losing_a_replica(run, service):
    assert run.stalls[f"kill {service}"] < CARRIES_ON_S


def test_a_rolling_restart_shows_clients_no_error(run):
    assert run.errors["rolling restart"] == {}
    assert run.exit_codes == [0] * 2 * len(SERVICES)


async def test_rooms_at_rest_leave_only_their_seals_on_the_bus(run, cluster):
    async def emptied():
        states = [(await stream_info(cluster, name)).state for name in (topology.TURNS, topology.JOBS)]
        readers = (await stream_info(cluster, topology.ROOMS)).state.consumer_count
        return readers == 1 and not any(state.messages for state in states)

    await until(emptied, 60, "the queues to empty, and all consumers but the director's to leave ROOMS")
    seals = sum(event.HasField("rested") for room in run.load.history.classes.values() for event in room.log)
    assert (await stream_info(cluster, topology.ROOMS)).state.messages == seals
    assert (await stream_info(cluster, topology.DEAD)).state.messages == 0
    assert (await stream_info(cluster, topology.LIMITS)).state.messages <= 2
    for replica in cluster.replicas:
        assert (
            await replica.metric("classmesh_in_hand") == await replica.metric("classmesh_open_streams") == 0
        )
        assert await replica.metric("classmesh_rooms_in_memory") <= CLASSES
        subscriptions = (await cluster.bus_connection(replica))["subscriptions_list_detail"]
        assert not [each for each in subscriptions if each["subject"].startswith("stored.")]


async def test_of_rivals_that_have_read_the_same_only_one_can_append(cluster):
    subject, after = topology.limit_subject("rivals"), 0
    for _ in range(100):
        rivals = (
            cluster.mesh.bus.append(subject, system("a"), Problem(reason=n), after=after) for n in "abc"
        )
        ends = await asyncio.gather(*rivals, return_exceptions=True)
        (winner,) = [end for end in ends if not isinstance(end, LostRace)]
        after = winner.seq


async def test_one_schools_backlog_holds_up_nobody_and_keeps_to_the_limit(run, cluster):
    other = Studio(cluster.mesh, system("another-school"))

    async def lesson_seconds():
        start = time.monotonic()
        assert (await other.make("Ferns", scene_count=3, language="en")).state == Lesson.STATE_READY
        return time.monotonic() - start

    async def answer_seconds():
        start, times = time.monotonic(), []
        async for event in client.ask(run.load.classes[1].id, "Why are leaves green?"):
            if event.HasField("speech"):
                times.append(time.monotonic() - start)
        return times[0]

    async def model(path="stats", method="GET"):
        async with cluster.model.http.request(method, f"{cluster.model.url}/{path}") as reply:
            return await reply.json()

    async def create(numbers):
        for number in numbers:
            await client.create_lesson(f"Backlog {number}. Ponder 20 s", scene_count=3, language="en")

    async with cluster.client() as client:
        alone = await asyncio.gather(lesson_seconds(), answer_seconds())
        await model("stats/reset", "POST")
        await asyncio.gather(*(create(range(first, 500, 4)) for first in range(4)))
        beside = await asyncio.gather(lesson_seconds(), answer_seconds())
    peak = (await model())["peak_concurrency"]
    ((waiting,),) = await cluster.sql("SELECT count(DISTINCT lesson_id) FROM lesson_jobs")
    print(f"\nSeconds for a lesson, and to a first sentence: {alone} alone, {beside} beside the backlog.")
    print(f"{waiting} lessons were still waiting. At most {peak} model calls ran at once.")
    assert waiting > 450
    assert all([await replica.metric("classmesh_in_hand") for replica in cluster.of("generation")])
    assert model_limit(cluster.mesh.settings).batch <= peak <= MODEL_LIMIT
    # The backlog's calls would take minutes. A lesson waits only for a few of them to end.
    assert beside[0] < alone[0] + 15
    assert beside[1] < alone[1] + 2
