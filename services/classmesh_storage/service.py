"""The storage service: lessons with their jobs, materials with their index, casts and rooms."""

from functools import partial

from classmesh.bus.v1.lessons_pb2 import AddLessonRequest, ClaimJobRequest, ReportJobRequest
from classmesh.bus.v1.rooms_pb2 import ReadHistoryRequest, SaveHistoryRequest, SaveRoomRequest
from classmesh.platform.database import Database
from classmesh.platform.mesh import Mesh
from classmesh.v1.lesson_service_pb2 import (
    DeleteLessonRequest,
    GetLessonRequest,
    ListLessonsRequest,
    RetryLessonRequest,
    UpdateLessonRequest,
)
from classmesh.v1.room_service_pb2 import GetRoomRequest, ListRoomsRequest
from classmesh_storage import casts, histories, jobs, lessons, materials, rooms

_SWEEP_S = 3.0


async def start(mesh: Mesh) -> None:
    await mesh.part(Database).migrate("classmesh_storage")
    await mesh.answer(AddLessonRequest, partial(lessons.add_lesson, mesh))
    await mesh.answer(GetLessonRequest, partial(lessons.get_lesson, mesh))
    await mesh.answer(ListLessonsRequest, partial(lessons.list_lessons, mesh))
    await mesh.answer(UpdateLessonRequest, partial(lessons.update_lesson, mesh))
    await mesh.answer(RetryLessonRequest, partial(lessons.retry_lesson, mesh))
    await mesh.answer(DeleteLessonRequest, partial(lessons.delete_lesson, mesh))
    await mesh.answer(ClaimJobRequest, partial(jobs.claim_job, mesh))
    await mesh.answer(ReportJobRequest, partial(jobs.report_job, mesh))
    await mesh.answer(SaveRoomRequest, partial(rooms.save_room, mesh))
    await mesh.answer(GetRoomRequest, partial(rooms.get_room, mesh))
    await mesh.answer(ListRoomsRequest, partial(rooms.list_rooms, mesh))
    await mesh.answer(SaveHistoryRequest, partial(histories.save_history, mesh))
    await mesh.answer(ReadHistoryRequest, partial(histories.read_history, mesh))
    await casts.serve_casts(mesh)
    await materials.serve_materials(mesh)
    await jobs.hasten_unclaimed(mesh)
    mesh.tasks.repeat(partial(jobs.sweep, mesh), _SWEEP_S)
