"""Reads what the cluster has stored, going round the services where it can."""

import asyncio
from collections import defaultdict

from google.protobuf import json_format

from classmesh.bus.v1.rooms_pb2 import RestRoomsRequest, RestRoomsResponse
from classmesh.platform import topology
from classmesh.platform.bus import patiently
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.objects.s3 import Bucket
from classmesh.platform.streams import Stream
from classmesh.v1.learning_service_pb2 import ListAttemptsRequest, ListAttemptsResponse
from classmesh.v1.room_pb2 import RoomEvent


async def stream_info(cluster, name):
    client = cluster.mesh.bus.client
    return await patiently(lambda wait: client.jetstream(timeout=wait).stream_info(name), 60)


async def rest(cluster, idle_seconds=0):
    """Puts idle rooms to rest, and returns how many of them were busy."""
    request = RestRoomsRequest(idle_seconds=idle_seconds)
    return (await cluster.mesh.call(system(NO_SCHOOL), request, RestRoomsResponse)).busy_count


async def objects(cluster):
    """Each object's size, by its name."""
    bucket = Bucket(cluster.mesh.settings)
    try:
        return {key.rpartition("/")[2]: size async for key, size in bucket.listing()}
    finally:
        bucket.close()


def _line(event):
    what = event.WhichOneof("kind"), event.turn_id, event.turn_ended.problem.reason
    return f"{event.time.ToJsonString()} {event.cursor} {' '.join(what)}\n"


class Records:
    def __init__(self, cluster):
        self._cluster, self._sequence = cluster, 0
        self._raw = defaultdict(dict)

    async def read_bus(self):
        """Call it before a rest, which purges the raw messages."""
        stream = Stream(self._cluster.mesh.bus, topology.ROOMS)
        while stored := await stream.next("room.>", self._sequence):
            self._take(stored)

    def tail(self, room_id):
        return "".join(_line(event) for _, event in sorted(self._raw[room_id].items())[-10:])

    def _take(self, stored):
        _, _, room_id, epoch, _ = stored.subject.split(".")
        event = self._raw[room_id][int(epoch), stored.sequence] = RoomEvent.FromString(stored.data)
        event.cursor, self._sequence = f"{epoch}.{stored.sequence}", stored.sequence

    async def complete(self, history):
        """Puts every room to rest, and adds the server's side to the clients' history."""
        cluster = self._cluster
        await self.read_bus()
        for _ in range(5):
            if not await rest(cluster):
                break
            await asyncio.sleep(1)
        await self.read_bus()
        for row in await cluster.sql("SELECT * FROM room_events ORDER BY epoch, sequence"):
            if room := history.classes.get(row["room_id"]):
                room.archive.append(event := json_format.Parse(row["event"], RoomEvent()))
                # A few were logged and purged between two readings of the bus.
                self._raw[row["room_id"]].setdefault((row["epoch"], row["sequence"]), event)
        history.objects = set(await objects(cluster))
        async with cluster.client() as client:
            for room_id, room in history.classes.items():
                room.log = [event for _, event in sorted(self._raw[room_id].items())]
                (cluster.folder / f"room-{room_id}.txt").write_text("".join(map(_line, room.log)))
                request = ListAttemptsRequest(room_id=room_id, page_size=200)
                room.stored_sheets = list((await client.call(request, ListAttemptsResponse)).attempts)
            history.stored_lessons = [await client.get_lesson(each.id) async for each in client.lessons()]
