"""Quick forms of what tests/cluster/faults does: each part fails a few times, and then comes back."""

from contextlib import aclosing

import pytest

from classmesh.client import Client
from classmesh.platform.connections import Connections
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import SERVICES
from classmesh.platform.objects import Objects
from classmesh.platform.streams import Stream
from classmesh.v1.room_pb2 import RoomEvent, TurnEnded
from classmesh.v1.room_service_pb2 import AskRequest
from classmesh_agent import service as agent
from classmesh_director import decisions
from tests.support.events import of, until
from tests.support.meshes import OWNER_TOKEN, mesh_of
from tests.support.scripted import scripted_model
from tests.support.studios import speeches


@pytest.fixture(scope="module")
async def client(tmp_path_factory):
    async with (
        scripted_model() as model,
        mesh_of(tmp_path_factory.mktemp("outages"), *SERVICES, **model.settings) as mesh,
        Client(f"grpc://127.0.0.1:{mesh.settings.grpc_port}", OWNER_TOKEN) as client,
    ):
        yield client


@pytest.fixture
def outage(monkeypatch):
    remaining = []

    def strike(owner, name, reason, times):
        real = getattr(owner, name)
        remaining.extend([reason] * times)

        async def failing(*arguments):
            if remaining:
                raise ClassmeshError(Code.UNAVAILABLE, remaining.pop(), "Away.")
            return await real(*arguments)

        monkeypatch.setattr(owner, name, failing)

    yield strike
    assert not remaining


async def lesson_of(client):
    return await client.finished_lesson((await client.create_lesson("Plants", scene_count=1)).id)


async def test_a_lesson_gets_all_its_clips_after_the_object_store_was_away(client, outage):
    outage(Objects, "put", "OBJECTS_UNAVAILABLE", 2)
    (scene,) = (await lesson_of(client)).scenes
    assert {speech.HasField("clip") for speech in speeches(scene)} == {True}


async def test_the_client_waits_for_the_database(client, outage):
    room = await client.start_class((await lesson_of(client)).id)
    outage(Connections, "of", "DATABASE_UNAVAILABLE", 3)
    assert (await client.move(room.id, 1)).HasField("moved")


async def test_a_turn_waits_for_the_database(client, outage):
    room = await client.start_class((await lesson_of(client)).id)
    outage(agent, "gather_context", "DATABASE_UNAVAILABLE", 3)
    events = [event async for event in client.ask(room.id, "Why?")]
    assert [ended.outcome for ended in of(events, "turn_ended")] == [TurnEnded.OUTCOME_COMPLETED]


async def test_a_director_that_is_woken_before_it_can_read_the_event_looks_again(client, monkeypatch):
    room = await client.start_class((await lesson_of(client)).id)
    real_next, real_wake, hidden = Stream.next, decisions.Decisions._act_on, True

    async def lagging(stream, subject, after):
        stored = await real_next(stream, subject, after)
        return None if hidden and stored and RoomEvent.FromString(stored.data).HasField("asked") else stored

    async def woken(self, log, cause, cursor):
        nonlocal hidden
        try:
            await real_wake(self, log, cause, cursor)
        finally:
            hidden = hidden and not cause.HasField("asked")

    monkeypatch.setattr(Stream, "next", lagging)
    monkeypatch.setattr(decisions.Decisions, "_act_on", woken)
    async with aclosing(client.watch_room(room.id)) as stream:
        await client.call(AskRequest(room_id=room.id, text="Why?"), RoomEvent)
        events = await until(stream, "floor_returned")
    assert [ended.outcome for ended in of(events, "turn_ended")] == [TurnEnded.OUTCOME_COMPLETED]
