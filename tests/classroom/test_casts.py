import json
from contextlib import aclosing

import pytest
from google.protobuf.empty_pb2 import Empty

from classmesh.platform.errors import ClassmeshError
from classmesh.v1 import cast_service_pb2 as casts
from classmesh.v1.agent_pb2 import Agent, Cast, Voice
from classmesh.v1.cue_pb2 import Action, Clip, Cue, Offer, Speech
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.lesson_service_pb2 import CreateLessonRequest, UpdateLessonRequest
from classmesh.v1.room_pb2 import Called, Discussion, DiscussionEnded, RoomEvent
from classmesh.v1.room_service_pb2 import CallOnRequest, StartDiscussionRequest
from classmesh_storage.checks import checked_cast
from classmesh_storage.recasting import recast
from tests.support.events import of, said, until

TEACHER = Agent(id="teacher", name="Mr Adeyemi", role=Agent.ROLE_TEACHER)
EXPERT = Agent(id="vera", name="Vera", role=Agent.ROLE_EXPERT, model="larger", skills=["soil"])


def like(agent, **fields):
    return Agent(**{field.name: value for field, value in agent.ListFields()} | fields)


async def give(client, lesson, *agents):
    return await client.call(UpdateLessonRequest(lesson_id=lesson.id, cast=Cast(agents=agents)), Lesson)


@pytest.fixture(scope="module")
async def spare(server):
    async with server.client() as client:
        return await client.finished_lesson((await client.create_lesson("Leaves", scene_count=1)).id)


@pytest.fixture
async def own(client, spare):
    """A lesson whose cast may be changed."""
    return await give(client, spare, *spare.cast)


@pytest.mark.parametrize(
    ("agents", "reason"),
    [
        ([], "ONE_TEACHER"),
        ([TEACHER, like(EXPERT, role=Agent.ROLE_TEACHER)], "ONE_TEACHER"),
        ([like(TEACHER, role=Agent.ROLE_STUDENT)], "ONE_TEACHER"),
        ([TEACHER, EXPERT, like(EXPERT, name="Other")], "BAD_AGENT_ID"),
        *(
            ([TEACHER, like(EXPERT, id=bad)], "BAD_AGENT_ID")
            for bad in ("", "a.b", ">", "a\n", "the_end", "all")
        ),
        ([TEACHER, like(EXPERT, name=" mr  ADEYEMI")], "SAME_NAME"),
        ([TEACHER, like(EXPERT, role=9)], "BAD_ROLE"),
        ([like(TEACHER, priority=11)], "BAD_PRIORITY"),
        ([like(TEACHER, skills=list("abcdefghi"))], "BAD_SKILL"),
        ([like(TEACHER, model="two words")], "BAD_MODEL"),
        ([like(TEACHER, allowed_actions=Agent.Actions(names=["fly"]))], "BAD_ACTION"),
        ([TEACHER, *(like(EXPERT, id=f"e{n}", name=f"E{n}") for n in range(12))], "CAST_TOO_LARGE"),
    ],
)
def test_a_bad_cast_is_refused(agents, reason):
    with pytest.raises(ClassmeshError) as refused:
        checked_cast(agents)
    assert refused.value.reason == reason


def test_the_teacher_takes_the_lines_of_an_agent_who_left():
    scene = Scene(
        narration=[
            *(Cue(speech=Speech(agent_id=who, clip=Clip(media_id="m"))) for who in ("teacher", "vera")),
            Cue(action=Action(discuss=Offer(topic="Soil", agent_id="vera"))),
        ]
    )
    assert not recast(scene, [TEACHER, EXPERT], [EXPERT, like(TEACHER, name="Renamed")])
    assert recast(scene, [TEACHER, EXPERT], [TEACHER])
    kept, taken, offer = scene.narration
    assert (kept.speech.clip.media_id, taken.speech) == ("m", Speech(agent_id="teacher"))
    assert offer.action.discuss.agent_id == "teacher"


async def test_a_wish_adds_to_the_cast_and_those_who_stay_are_unchanged(client, lesson, faults):
    assert all(agent.skills and agent.priority for agent in lesson.cast)
    mine = [like(lesson.cast[0], model="larger", voice=Voice(rate_percent=10)), *lesson.cast[1:]]
    wish = casts.SuggestCastRequest(lesson_id=lesson.id, wish="add a historian", agents=mine)
    twins = {"agents": [{"name": "Al", "role": "teacher"}, {"name": "al", "role": "student"}]}
    faults.fault("add a historian", text=json.dumps(twins))
    faults.fault("add a historian", text=json.dumps({"agents": twins["agents"][:1]}))
    *stayed, added = checked_cast((await client.call(wish, Cast)).agents)
    assert stayed == mine
    assert (added.role, added.skills, added.priority) == (Agent.ROLE_EXPERT, ["history"], 7)
    assert added.voice not in [agent.voice for agent in mine]
    assert "a different name" in faults.asked("add a historian")[-2].text
    assert "Al is new, and needs" in faults.asked("add a historian")[-1].text
    assert (await client.get_lesson(lesson.id)).cast == lesson.cast


async def test_a_saved_cast_is_listed_used_and_deleted(client, own, faults):
    saving = casts.CreateCastRequest(request_id="soil", cast=Cast(name="Soil", agents=[TEACHER, EXPERT]))
    saved = await client.call(saving, Cast)
    assert await client.call(saving, Cast) == saved
    assert (
        list((await client.call(casts.ListCastsRequest(), casts.ListCastsResponse)).casts).count(saved) == 1
    )

    assert (
        await client.call(UpdateLessonRequest(lesson_id=own.id, cast_id=saved.id), Lesson)
    ).cast == saved.agents
    creating = CreateLessonRequest(topic="Roots and worms", scene_count=1, cast_id=saved.id)
    made = await client.finished_lesson((await client.call(creating, Lesson)).id)
    assert (made.state, made.cast) == (Lesson.STATE_READY, saved.agents)
    assert made.objectives
    assert "classmates" not in faults.asked("Write the objectives")[-1].text

    await client.call(casts.DeleteCastRequest(cast_id=saved.id), Empty)
    assert saved not in (await client.call(casts.ListCastsRequest(), casts.ListCastsResponse)).casts
    assert (await client.get_lesson(made.id)).cast == saved.agents
    with pytest.raises(ClassmeshError, match="no cast"):
        await client.call(creating, Lesson)


async def test_an_agent_speaks_through_its_own_model(client, own, faults):
    await give(client, own, TEACHER, EXPERT)
    room = await client.start_class(own.id)
    for question, name, model in [
        ("@soil what is loam?", "Vera", "larger"),
        ("And clay?", "Mr Adeyemi", "scripted"),
    ]:
        assert said([event async for event in client.ask(room.id, question)])
        request = faults.asked(question)[-1]
        assert request.text.startswith(f"You are {name},")
        assert request.body["model"] == model


async def test_a_debate_outlives_the_removal_of_its_speakers(client, own, faults):
    room = await client.start_class(own.id)
    arguing = faults.fault("Argue for the motion", stall=0)
    debate = Discussion(kind=Discussion.KIND_DEBATE, topic="Leaves beat needles")
    async with aclosing(client.watch_room(room.id)) as stream:
        await client.call(StartDiscussionRequest(room_id=room.id, discussion=debate), RoomEvent)
        await arguing.struck.wait()
        await give(client, own, TEACHER, EXPERT)
        arguing.release.set()
        events = await until(stream, "floor_returned")
        await client.call(CallOnRequest(room_id=room.id, called=Called(agent_id="vera")), RoomEvent)
        assert of(await until(stream, "floor_returned"), "speech")[0].agent_id == "vera"
    assert of(events, "discussion_ended")[0].reason == DiscussionEnded.REASON_CONCLUDED
    assert not of(events, "problem")
