"""The doctor, and dead letters."""

from classmesh.admin.dead_letters import dead_letters, retry
from classmesh.admin.doctor import findings
from classmesh.client import Client
from classmesh.platform import topology
from classmesh.platform.errors import invalid
from classmesh.platform.identity import system
from classmesh.platform.mesh import SERVICES
from classmesh.platform.settings import Settings
from classmesh.room.log import Rooms
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.room_service_pb2 import AskRequest
from classmesh_director.decisions import Decisions
from tests.cluster.parts import variables
from tests.support.meshes import OWNER_TOKEN, eventually, mesh_of
from tests.support.servers import Server


async def examined(settings):
    return {finding.check: finding async for finding in findings(settings)}


async def test_a_healthy_server_passes(server):
    found = {line["check"]: line for line in (await server.cli("doctor", "--json")).lines}
    for check in ("settings", "database", "object store", "nats-server", "bus", "model", "voice", *SERVICES):
        assert found[check]["state"] == "ok", found[check]


async def test_faults_are_named_with_their_remedies(tmp_path, monkeypatch):
    result = await Server(tmp_path, {"CLASSMESH_PORT": "many"}).cli("doctor", check=False)
    assert result.status == 1 and "CLASSMESH_PORT" in result.out

    (tmp_path / "classmesh.db").write_text("not a database " * 100)
    monkeypatch.setenv("CLASSMESH_MODLE", "openai/tutor")
    found = await examined(Settings(data=tmp_path))
    assert found["settings"].remedy == "Did you mean CLASSMESH_MODEL?"
    assert found["database"].state == "fault" and "classmesh up" in found["server"].remedy

    async with mesh_of(tmp_path / "half", "school") as mesh:
        found = await examined(mesh.settings)
    assert found["school"].state == "ok" and "classmesh serve director" in found["director"].remedy
    assert "storage" in found["database"].detail and "classmesh migrate" in found["database"].remedy


async def test_a_retried_dead_letter_finishes_its_work_once(tmp_path, monkeypatch):
    async def broken(*_):
        raise invalid("BROKEN", "It is broken.")

    async def letters():
        return [letter async for letter in dead_letters(mesh)]

    async with (
        mesh_of(tmp_path, *SERVICES, voice="off") as mesh,
        Client(f"grpc://127.0.0.1:{mesh.settings.grpc_port}", OWNER_TOKEN) as client,
    ):
        lesson = await eventually(lambda: anext(client.lessons(), None))
        room = await client.start_class(lesson.id)
        with monkeypatch.context() as patch:
            patch.setattr(Decisions, "_cast", broken)
            await client.call(AskRequest(room_id=room.id, text="Why are there seasons?"), RoomEvent)

            async def question_is_dead():
                return any(RoomEvent.FromString(each.data).HasField("asked") for each in await letters())

            await eventually(question_is_dead)
        assert (await examined(mesh.settings))["dead letters"].state == "warning"

        bus = {"nats_url": mesh.settings.nats_url, "nats_token": mesh.settings.nats_token}
        operator = Server(tmp_path / "operator", variables(bus))
        listed = (await operator.cli("dead-letters", "list", "--json")).lines
        assert {(line["consumer"], line["reason"]) for line in listed} == {("director", "BROKEN")}
        await operator.cli("dead-letters", "retry", "--all")
        assert not await letters()
        log = mesh.part(Rooms).log(listed[0]["schoolId"], room.id)

        async def answered():
            await log.catch_up()
            return any(event.HasField("floor_returned") for event in log.events)

        await eventually(answered)
        kinds = [event.WhichOneof("kind") for event in log.events]
        assert kinds.count("asked") == kinds.count("turn_granted") == 1

        tries = []

        async def fails_once(delivery):
            tries.append((delivery.caller, delivery.message))
            if len(tries) == 1:
                await broken()

        async def tried_again():
            return len(tries) == 2

        await mesh.consume(topology.job_consumer(Problem), Problem, fails_once, concurrency=1)
        await mesh.bus.enqueue(system("a"), Problem(message="a job"))
        await retry(mesh, *await eventually(letters))
        await eventually(tried_again)
        assert tries[0] == tries[1]
