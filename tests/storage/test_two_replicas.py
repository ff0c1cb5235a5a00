"""The same request, and rival ones, arriving at two replicas at once."""

import asyncio

import pytest
from google.protobuf.empty_pb2 import Empty

from classmesh.bus.v1.lessons_pb2 import AddLessonRequest, Assignment, ClaimJobRequest, Job
from classmesh.bus.v1.rooms_pb2 import SaveRoomRequest
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import new_id
from classmesh.platform.mesh import running
from classmesh.v1.common_pb2 import ACCESS_TEACHER, Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import DeleteLessonRequest, GetLessonRequest, UpdateLessonRequest
from classmesh.v1.room_pb2 import Room
from classmesh.v1.room_service_pb2 import ListRoomsRequest, ListRoomsResponse
from tests.support.meshes import broker

TEACHER = Person(id="teacher", school_id="school", access=ACCESS_TEACHER)


@pytest.fixture(scope="module")
async def together(tmp_path_factory):
    async def together(requests, response):
        """Each one's reply, or the reason that it was refused."""
        replies = await asyncio.gather(
            *(mesh.call(TEACHER, each, response) for each in requests), return_exceptions=True
        )
        return [each.reason if isinstance(each, ClassmeshError) else each for each in replies]

    async with (
        broker(tmp_path_factory.mktemp("replicas")) as settings,
        running(settings, ["storage"]) as mesh,
        running(settings, ["storage"]),
    ):
        yield together


@pytest.fixture
async def lesson(together):
    added = await together([AddLessonRequest(lesson=Lesson(id=new_id(), topic="Plants"))] * 12, Lesson)
    assert added == [added[0]] * 12 and added[0].revision == 1
    return added[0]


async def test_each_change_makes_one_revision(together, lesson):
    changes = [UpdateLessonRequest(lesson_id=lesson.id, title=f"T{n}", request_id=f"r{n}") for n in range(10)]
    await together(changes * 3, Lesson)
    (changed,) = await together([GetLessonRequest(lesson_id=lesson.id)], Lesson)
    assert changed.revision == 11


async def test_one_worker_gets_a_job(together, lesson):
    job = Job(lesson_id=lesson.id, step=Job.STEP_OUTLINE, revision=1)
    replies = await together([ClaimJobRequest(job=job, claim=f"c{n}") for n in range(12)], Assignment)
    assert sum(isinstance(each, Assignment) for each in replies) == 1
    assert replies.count("JOB_GONE") == 11


async def test_a_deleted_lesson_leaves_no_room_behind(together, lesson):
    rooms = [
        SaveRoomRequest(room=Room(id=new_id(), lesson_id=lesson.id, host_id=TEACHER.id)) for _ in range(8)
    ]
    delete = DeleteLessonRequest(lesson_id=lesson.id, request_id="once")
    replies = await together(rooms * 2 + [delete] * 6 + rooms, Empty)
    assert {each for each in replies if isinstance(each, str)} <= {"LESSON_NOT_FOUND"}
    assert all(isinstance(each, Empty) for each in replies[16:22])
    (left,) = await together([ListRoomsRequest(lesson_id=lesson.id)], ListRoomsResponse)
    assert not left.rooms
