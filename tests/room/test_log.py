import asyncio
import weakref

import pytest

from classmesh.platform.bus import LostRace
from classmesh.platform.errors import ClassmeshError
from classmesh.room import log as room_log
from classmesh.room.log import RoomLog, Rooms
from classmesh.v1.common_pb2 import ACCESS_LEARNER, ACCESS_OWNER, Person
from classmesh.v1.room_pb2 import Moved, Position, Room, RoomEvent
from tests.support.meshes import eventually, mesh_of


@pytest.fixture(scope="module")
async def mesh(tmp_path_factory):
    async with mesh_of(tmp_path_factory.mktemp("log"), "storage") as mesh:
        yield mesh


def moved(cue_index):
    return RoomEvent(moved=Moved(position=Position(scene_number=1, cue_index=cue_index)))


async def test_a_writer_with_a_stale_fold_loses_the_race(mesh):
    first, second = RoomLog(mesh, "s", "race"), RoomLog(mesh, "s", "race")
    await first.append_decided(moved(1))
    with pytest.raises(LostRace):
        await second.append_decided(moved(2))
    await second.catch_up()
    await second.append_decided(moved(2))
    assert [event.moved.position.cue_index for event in second.events] == [1, 2]


async def test_a_long_log_is_read_whole_and_without_its_neighbours(mesh):
    count = 300
    writer, neighbour = RoomLog(mesh, "s", f"long{count}"), RoomLog(mesh, "other", f"long{count}")
    for index in range(count):
        await asyncio.gather(writer.append(moved(index)), neighbour.append(moved(9999)))
    reader = RoomLog(mesh, "s", f"long{count}")
    await reader.catch_up()
    assert [event.moved.position.cue_index for event in reader.events] == list(range(count))
    assert reader.index_after(reader.events[9].cursor) == 10
    await reader.append_decided(moved(0))


async def test_a_follower_hears_of_new_events_without_a_consumer(mesh):
    before = (await mesh.bus.jetstream.consumers_info("ROOMS")).copy()
    follower = RoomLog(mesh, "s", "followed")
    async with follower.followed() as changed:
        await RoomLog(mesh, "s", "followed").append(moved(7))
        await asyncio.wait_for(changed.wait(), 2.5)
        assert len(await mesh.bus.jetstream.consumers_info("ROOMS")) <= len(before)
    assert follower.state.position.cue_index == 7


@pytest.mark.parametrize(
    ("caller", "room_id"),
    [
        (Person(id="host", school_id="elsewhere", access=ACCESS_OWNER), "private"),
        (Person(id="stranger", school_id="s", access=ACCESS_LEARNER), "private"),
        (Person(id="host", school_id="s", access=ACCESS_OWNER), "*"),
    ],
)
async def test_a_room_is_hidden_from_outsiders_and_from_wildcards(mesh, caller, room_id):
    rooms = mesh.part(Rooms)
    await rooms.log("s", "private").append(RoomEvent(opened=Room(id="private", host_id="host")))
    assert await rooms.entered(Person(id="host", school_id="s", access=ACCESS_LEARNER), "private")
    with pytest.raises(ClassmeshError, match="no room"):
        await rooms.entered(caller, room_id)


async def test_an_unused_log_leaves_memory_even_if_no_other_is_asked_for(tmp_path, monkeypatch):
    monkeypatch.setattr(room_log, "_KEPT_S", 0.05)
    monkeypatch.setattr(room_log, "_FORGET_S", 0.01)

    async def gone():
        return kept() is None

    async with mesh_of(tmp_path) as mesh:
        kept = weakref.ref(mesh.part(room_log.Rooms).log("school", "room"))
        assert kept()
        await eventually(gone)
