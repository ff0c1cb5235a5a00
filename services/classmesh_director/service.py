"""Wires the director: one handler for each input, and its consumers."""

from functools import partial

from classmesh.bus.v1.rooms_pb2 import RestRoomsRequest, TurnDeadline, WakeRoom
from classmesh.platform import topology
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.v1.evaluation_service_pb2 import EvaluateDirectorRequest
from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.room_service_pb2 import CreateRoomRequest, SendBeatRequest
from classmesh_director.deadlines import check_turn
from classmesh_director.decisions import QUIET_S, Decisions
from classmesh_director.door import Door
from classmesh_director.evaluation.run import evaluate
from classmesh_director.inputs import CHECKS
from classmesh_director.rest import SWEEP_S, Rest


async def start(mesh: Mesh) -> None:
    await mesh.part(Models).load()
    door = Door(mesh)
    await mesh.answer(CreateRoomRequest, door.create_room)
    await mesh.answer(SendBeatRequest, door.send_beat)
    await mesh.answer(EvaluateDirectorRequest, partial(evaluate, mesh))
    for kind in CHECKS:
        await mesh.answer(kind, door.take_input)
    decisions = Decisions(mesh)
    await mesh.consume(topology.DIRECTOR, RoomEvent, decisions.wake, concurrency=1024)
    await mesh.consume(topology.job_consumer(WakeRoom), WakeRoom, decisions.wake_again, concurrency=8)
    await mesh.consume(topology.DEADLINES, TurnDeadline, partial(check_turn, mesh), concurrency=64)
    mesh.tasks.repeat(decisions.look_again, QUIET_S)
    rest = Rest(mesh)
    await mesh.answer(RestRoomsRequest, rest.on_request)
    mesh.tasks.repeat(rest.sweep, SWEEP_S)
