import pytest
from google.protobuf.empty_pb2 import Empty
from sqlalchemy import update

from classmesh.bus.v1.lessons_pb2 import (
    AddLessonRequest,
    Assignment,
    ClaimJobRequest,
    Job,
    LessonChanged,
    Outline,
    PlanJob,
    ReportJobRequest,
)
from classmesh.bus.v1.rooms_pb2 import SaveRoomRequest
from classmesh.platform import topology
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import new_id
from classmesh.v1.agent_pb2 import Agent, Voice
from classmesh.v1.common_pb2 import ACCESS_LEARNER, ACCESS_TEACHER, Person
from classmesh.v1.lesson_pb2 import THEME_CHALK, Lesson, Scene
from classmesh.v1.lesson_service_pb2 import (
    DeleteLessonRequest,
    GetLessonRequest,
    ListLessonsRequest,
    ListLessonsResponse,
    RetryLessonRequest,
    UpdateLessonRequest,
)
from classmesh.v1.room_pb2 import Room
from classmesh.v1.room_service_pb2 import GetRoomRequest, ListRoomsRequest, ListRoomsResponse
from classmesh_storage import jobs, tables
from tests.support.meshes import eventually, mesh_of
from tests.support.schemas import schema_differences


@pytest.fixture(scope="module")
async def mesh(tmp_path_factory):
    async with mesh_of(tmp_path_factory.mktemp("storage"), "storage") as mesh:
        yield mesh


@pytest.fixture
def teacher():
    return Person(id="teacher", school_id=new_id(), access=ACCESS_TEACHER)


def learner_of(teacher, name="learner"):
    return Person(id=name, school_id=teacher.school_id, access=ACCESS_LEARNER)


async def finished(mesh, caller, title="Rivers"):
    lesson = Lesson(id=new_id(), title=title, cast=[Agent(id="teacher", name="Ada", role=Agent.ROLE_TEACHER)])
    quiz = lesson.scenes.add(id="one", kind=Scene.KIND_QUIZ, title="Quiz")
    quiz.quiz.questions.add(id="q1", prompt="Why?").key.text = "Because."
    quiz.narration.add(speech={"text": "Hello.", "agent_id": "teacher", "clip": {"media_id": "a.mp3"}})
    lesson.scenes.add(id="two", kind=Scene.KIND_SLIDE, title="Slide").slide.subtitle = "Quiet"
    return await mesh.call(caller, AddLessonRequest(lesson=lesson), Lesson)


async def outline_job(mesh, caller):
    lesson = await mesh.call(caller, AddLessonRequest(lesson=Lesson(id=new_id(), topic="Rivers")), Lesson)
    return Job(lesson_id=lesson.id, step=Job.STEP_OUTLINE, revision=lesson.revision)


async def refused(mesh, caller, request):
    with pytest.raises(ClassmeshError) as error:
        await mesh.call(caller, request, Empty)
    return error.value.reason


async def test_the_migrations_match_the_tables(mesh):
    assert await schema_differences(mesh, tables.metadata) == []


async def test_learners_get_no_answer_keys_and_other_schools_get_nothing(mesh, teacher):
    lesson, learner = await finished(mesh, teacher), learner_of(teacher)
    got = await mesh.call(learner, GetLessonRequest(lesson_id=lesson.id), Lesson)
    listed = await mesh.call(learner, ListLessonsRequest(), ListLessonsResponse)

    assert "Because" in str(lesson)
    assert all("Why?" in str(seen) and "Because" not in str(seen) for seen in (got, listed))
    stranger = Person(id="teacher", school_id="other", access=ACCESS_TEACHER)
    for kind in (GetLessonRequest, UpdateLessonRequest, RetryLessonRequest, DeleteLessonRequest):
        assert await refused(mesh, stranger, kind(lesson_id=lesson.id)) == "LESSON_NOT_FOUND"


async def test_lists_are_paged_newest_first_and_searched_literally(mesh, teacher):
    titles = ["Été 100%", "光合作用", "snake_case", "Rivers", "RIVER deltas"]
    for title in titles:
        await finished(mesh, teacher, title)

    async def page(**fields):
        return await mesh.call(teacher, ListLessonsRequest(**fields), ListLessonsResponse)

    pages = [await page(page_size=2)]
    while pages[-1].next_page_token:
        pages.append(await page(page_size=2, page_token=pages[-1].next_page_token))
    assert [lesson.title for each in pages for lesson in each.lessons] == titles[::-1]
    first = pages[0].lessons[0]
    assert (first.scene_count, len(first.scenes), len(first.scenes[0].narration)) == (2, 1, 0)
    for query, count in [("river", 2), ("ÉTÉ", 1), ("%", 1), ("_", 1), ("合作", 1), ("sea", 0)]:
        assert len((await page(query=query)).lessons) == count
    assert await refused(mesh, teacher, ListLessonsRequest(page_token="nonsense")) == "BAD_PAGE_TOKEN"


async def test_a_repeated_old_update_does_not_undo_a_newer_one(mesh, teacher):
    lesson = await finished(mesh, teacher)
    old = UpdateLessonRequest(request_id="old", lesson_id=lesson.id, title="Old", theme=THEME_CHALK)
    await mesh.call(teacher, old, Lesson)
    new = await mesh.call(
        teacher, UpdateLessonRequest(request_id="new", lesson_id=lesson.id, title="New"), Lesson
    )

    assert await mesh.call(teacher, old, Lesson) == new
    assert (new.title, new.theme, new.revision) == ("New", THEME_CHALK, lesson.revision + 2)


async def test_a_new_voice_drops_its_clips_and_only_those_scenes_count_as_changed(mesh, teacher):
    lesson, heard = await finished(mesh, teacher), []
    agent = Agent(id="teacher", name="Ada", role=Agent.ROLE_TEACHER, voice=Voice(rate_percent=10))
    async with mesh.bus.listening(
        teacher.school_id, LessonChanged, lesson.id, lambda _, n: heard.append(n.revision)
    ):
        await mesh.call(teacher, UpdateLessonRequest(lesson_id=lesson.id, cast={"agents": [agent]}), Lesson)
        changed = await mesh.call(
            teacher, GetLessonRequest(lesson_id=lesson.id, since_revision=lesson.revision), Lesson
        )

    (scene,) = changed.scenes
    assert scene.revision == changed.revision and heard == [changed.revision]
    assert scene.narration[0].speech.text and not scene.narration[0].speech.HasField("clip")
    assert changed.cast[0].role == Agent.ROLE_TEACHER


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"title": " "}, "BAD_TITLE"),
        ({"title": "a\0b"}, "BAD_TITLE"),
        ({"title": "Fine", "theme": 99}, "BAD_THEME"),
        ({"cast_id": "nothing"}, "CAST_NOT_FOUND"),
        (
            {"cast": {"agents": [Agent(id="teacher", name="X", role=1, voice=Voice(pitch_semitones=7))]}},
            "BAD_VOICE",
        ),
    ],
)
async def test_a_bad_update_changes_nothing(mesh, teacher, fields, reason):
    lesson = await finished(mesh, teacher)

    assert await refused(mesh, teacher, UpdateLessonRequest(lesson_id=lesson.id, **fields)) == reason
    assert await mesh.call(teacher, GetLessonRequest(lesson_id=lesson.id), Lesson) == lesson


async def test_a_deleted_lesson_stays_deleted_and_its_jobs_are_refused(mesh, teacher):
    job = await outline_job(mesh, teacher)
    await mesh.call(teacher, ClaimJobRequest(job=job, claim="a"), Assignment)
    for _ in range(2):
        await mesh.call(teacher, DeleteLessonRequest(request_id="r", lesson_id=job.lesson_id), Empty)

    for request in (ReportJobRequest(job=job, claim="a"), AddLessonRequest(lesson=Lesson(id=job.lesson_id))):
        assert await refused(mesh, teacher, request) == "LESSON_NOT_FOUND"
    assert not (await mesh.call(teacher, ListLessonsRequest(), ListLessonsResponse)).lessons


async def test_only_the_latest_claim_reports_and_a_repeated_report_changes_nothing(mesh, teacher):
    job = await outline_job(mesh, teacher)
    await mesh.call(teacher, ClaimJobRequest(job=job, claim="a"), Assignment)
    assert await refused(mesh, teacher, ClaimJobRequest(job=job, claim="b")) == "JOB_GONE"
    await mesh.call(teacher, ClaimJobRequest(job=job, claim="b", take_over=True), Assignment)

    def report(claim, brief):
        entries = [
            Outline.Entry(scene=Scene(number=1, title="One", brief=brief)),
            Outline.Entry(scene=Scene(number=2)),
        ]
        return ReportJobRequest(job=job, claim=claim, outline=Outline(title="Rivers", entries=entries))

    assert await refused(mesh, teacher, report("a", "Stale")) == "JOB_GONE"
    await mesh.call(teacher, report("b", "First"), Empty)
    lesson = await mesh.call(teacher, GetLessonRequest(lesson_id=job.lesson_id), Lesson)
    await mesh.call(teacher, report("b", "Second"), Empty)
    assert await mesh.call(teacher, GetLessonRequest(lesson_id=job.lesson_id), Lesson) == lesson
    assert (lesson.state, lesson.scenes[0].brief) == (Lesson.STATE_PLANNING, "First")


async def test_the_sweep_queues_a_job_whose_item_was_lost_and_whose_holder_went_quiet(mesh, teacher):
    job = await outline_job(mesh, teacher)
    await mesh.call(teacher, ClaimJobRequest(job=job, claim="a"), Assignment)
    await mesh.bus.jetstream.purge_stream(topology.JOBS)
    async with mesh.part(Database).write() as db:
        own = tables.jobs.c.lesson_id == job.lesson_id, tables.jobs.c.step == job.step
        await db.execute(update(tables.jobs).where(*own).values(due_time=0))
    await jobs.sweep(mesh)

    async def queued():
        return (await mesh.bus.jetstream.stream_info(topology.JOBS)).state.messages

    await eventually(queued)
    item = await mesh.bus.jetstream.get_last_msg(
        topology.JOBS, topology.job_subject(teacher.school_id, PlanJob)
    )
    assert PlanJob.FromString(item.data).job == job
    assert (
        await mesh.call(teacher, ClaimJobRequest(job=job, claim="b"), Assignment)
    ).lesson.topic == "Rivers"


async def test_rooms_belong_to_their_hosts(mesh, teacher):
    lesson, host, other = await finished(mesh, teacher), learner_of(teacher), learner_of(teacher, "other")
    saves = [SaveRoomRequest(room=Room(id=f"r{n}", lesson_id=lesson.id, host_id=host.id)) for n in range(2)]
    rooms = [await mesh.call(host, save, Room) for save in saves]

    assert await mesh.call(host, saves[0], Room) == rooms[0]
    assert await mesh.call(teacher, GetRoomRequest(room_id="r0"), Room) == rooms[0]
    assert await refused(mesh, other, GetRoomRequest(room_id="r0")) == "ROOM_NOT_FOUND"
    assert (
        await refused(mesh, host, SaveRoomRequest(room=Room(id="r2", lesson_id="none"))) == "LESSON_NOT_FOUND"
    )
    assert (await mesh.call(host, ListRoomsRequest(lesson_id=lesson.id), ListRoomsResponse)).rooms == rooms[
        ::-1
    ]
    assert not (await mesh.call(other, ListRoomsRequest(), ListRoomsResponse)).rooms
