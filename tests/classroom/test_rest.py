from contextlib import aclosing

import pytest

from classmesh.bus.v1.rooms_pb2 import History, ReadHistoryRequest, RestRoomsRequest, RestRoomsResponse
from classmesh.client import Client
from classmesh.platform import topology
from classmesh.platform.identity import system
from classmesh.platform.mesh import SERVICES
from classmesh.platform.streams import Stream
from classmesh.room.log import RoomLog
from classmesh.v1.room_pb2 import Moved, Position, RoomEvent
from classmesh.v1.room_service_pb2 import AskRequest
from classmesh.v1.school_service_pb2 import Caller, GetCallerRequest
from classmesh_director import rest
from tests.support.events import of, until
from tests.support.meshes import OWNER_TOKEN, mesh_of
from tests.support.scripted import scripted_model


class School:
    async def rest(self, idle_seconds=0):
        request = RestRoomsRequest(idle_seconds=idle_seconds)
        return (await self.mesh.call(system(self.id), request, RestRoomsResponse)).busy_count

    async def on_bus(self, room):
        subjects = await Stream(self.mesh.bus, topology.ROOMS).subjects(f"room.*.{room.id}.>")
        return sum(subjects.values())

    async def read(self, room):
        """The log as a process that has never seen the room reads it."""
        await (log := RoomLog(self.mesh, self.id, room.id)).catch_up()
        return log

    async def ask(self, room, text):
        return [event async for event in self.client.ask(room.id, text)]


@pytest.fixture(scope="module")
async def school(tmp_path_factory):
    school = School()
    async with (
        scripted_model() as school.model,
        mesh_of(tmp_path_factory.mktemp("rest"), *SERVICES, **school.model.settings) as school.mesh,
        Client(f"grpc://127.0.0.1:{school.mesh.settings.grpc_port}", OWNER_TOKEN) as school.client,
    ):
        school.id = (await school.client.call(GetCallerRequest(), Caller)).person.school_id
        yield school


@pytest.fixture
async def room(school):
    lesson = await school.client.finished_lesson(
        (await school.client.create_lesson("Plants", scene_count=1)).id
    )
    return await school.client.start_class(lesson.id)


async def test_an_idle_room_leaves_the_bus_and_goes_on_where_it_was(school, room, monkeypatch):
    first = await school.ask(room, "Is my cactus a plant?")
    for index in range(450):
        await school.client.move(room.id, 1, index)
    before = (await school.read(room)).events
    await school.rest(idle_seconds=3600)
    assert await school.on_bus(room) == len(before)

    async with aclosing(school.client.watch_room(room.id, cursor=first[-1].cursor)) as watching:
        assert await school.rest() == 0
        assert await school.on_bus(room) == 1
        monkeypatch.setattr(rest, "SEAL_KEPT_S", -1)
        await school.rest()
        assert await school.on_bus(room) == 0
        assert (await school.read(room)).events[:-1] == before

        await school.ask(room, "And a fern?")
        events = await until(watching, "floor_returned")
    assert (len(of(events, "moved")), len(of(events, "asked")), of(events, "rested")) == (450, 1, [])
    assert "Is my cactus a plant?" in school.model.asked("And a fern?")[-1].text


async def test_a_replica_that_slept_through_two_rests_loses_nothing_and_writes_to_no_dead_epoch(school, room):
    await school.rest()
    # Its epoch is empty, so only the seal stands between its append and a subject that nobody reads.
    sleeper = await school.read(room)
    for text in ("One?", "Two?"):
        await school.ask(room, text)
        await school.rest()
    await sleeper.decide(lambda: [RoomEvent(moved=Moved(position=Position(scene_number=1, cue_index=7)))])
    fresh = await school.read(room)
    assert sleeper.events == fresh.events
    assert [asked.text for asked in of(fresh.events, "asked")] == ["One?", "Two?"]
    assert fresh.state.position.cue_index == 7


async def test_a_room_is_not_sealed_while_an_agent_speaks(school, room):
    stall = school.model.fault("Answer the learner now", stall=80)
    async with aclosing(school.client.watch_room(room.id)) as watching:
        await school.client.call(AskRequest(room_id=room.id, text="Why?"), RoomEvent)
        await until(watching, "speech")
        assert await school.rest() == 1
        stall.release.set()
        assert not (await until(watching, "floor_returned"))[-1].floor_returned.unanswered_question_ids


async def test_deleting_a_lesson_takes_its_classes_logs(school, room):
    await school.ask(room, "Kept?")
    await school.rest()
    await school.ask(room, "On the bus?")
    await school.client.delete_lesson(room.lesson_id)
    await school.rest()
    assert not (
        await school.mesh.call(system(school.id), ReadHistoryRequest(room_id=room.id), History)
    ).events
    assert not of((await school.read(room)).events, "asked")
