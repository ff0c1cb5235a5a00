"""Wires the learning service."""

from classmesh.bus.v1.learning_pb2 import MarkingJob
from classmesh.platform import topology
from classmesh.platform.database import Database
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.platform.shares import writing_jobs
from classmesh.v1.learning_service_pb2 import (
    CreateAttemptRequest,
    GetAttemptRequest,
    ListAttemptsRequest,
    SetMarkRequest,
)
from classmesh_learning.attempts import Attempts
from classmesh_learning.marker import Marker

MARKING = topology.job_consumer(MarkingJob)
_SWEEP_S = 300


async def start(mesh: Mesh) -> None:
    await mesh.part(Database).migrate("classmesh_learning")
    await mesh.part(Models).load()
    attempts, marker = Attempts(mesh), mesh.part(Marker)

    await mesh.answer(CreateAttemptRequest, attempts.create)
    await mesh.answer(GetAttemptRequest, attempts.get)
    await mesh.answer(ListAttemptsRequest, attempts.list)
    await mesh.answer(SetMarkRequest, attempts.set_mark)
    await mesh.consume(MARKING, MarkingJob, marker.mark, concurrency=writing_jobs(mesh.settings))
    mesh.tasks.repeat(marker.sweep, _SWEEP_S)
