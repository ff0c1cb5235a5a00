from contextlib import aclosing

import pytest

from classmesh.platform.errors import ClassmeshError
from classmesh.v1.learning_service_pb2 import Answer
from classmesh.v1.room_pb2 import Heard, Position, RoomEvent, TurnEnded
from classmesh.v1.room_service_pb2 import AskRequest, RetryQuestionsRequest
from tests.support.events import of, said, until
from tests.support.meshes import eventually

TURN = "Answer the learner now"


async def ask(client, room, text, **options):
    return [event async for event in client.ask(room.id, text, **options)]


async def test_the_teacher_answers_aloud_with_one_model_call(client, room, faults):
    before = len(faults.asked())
    events = await ask(client, room, "Why at night?", position=Position(scene_number=3, cue_index=4))
    kinds = [event.WhichOneof("kind") for event in events]
    assert kinds[:3] == ["asked", "turn_granted", "text_delta"]
    assert kinds[-2:] == ["turn_ended", "floor_returned"]
    assert of(events, "turn_granted")[0].agent_id == "teacher"
    assert said(events) == faults.lesson["answer"]
    assert of(events, "action")[0].spotlight.target == "b1"
    for speech in of(events, "speech"):
        assert len(await client.read_media(speech.clip.media_id)) > 1000
    (request,) = faults.asked()[before:]
    assert "Guard cells open and close the stomata" in request.text
    assert "It is also very thin." in request.text
    assert "Stomata are tiny pores" not in request.text


async def test_an_objection_cuts_the_answer_and_only_what_was_heard_is_remembered(client, room, faults):
    stall = faults.fault(TURN, stall=200)
    async with aclosing(client.watch_room(room.id)) as stream:
        await client.call(AskRequest(room_id=room.id, text="What is a plane figure?"), RoomEvent)
        events = await until(stream, "speech", lambda speech: "sun shines" in speech.text)
        objection = "A building is 3D, so it isn't a plane figure"
        heard = Heard(turn_id=events[-1].turn_id, cue_count=1)
        await client.call(AskRequest(room_id=room.id, text=objection, heard=heard), RoomEvent)
        events = await until(stream, "floor_returned")
    assert [each.outcome for each in of(events, "turn_ended")] == [
        TurnEnded.OUTCOME_INTERRUPTED,
        TurnEnded.OUTCOME_COMPLETED,
    ]
    (grant,) = of(events, "turn_granted")
    assert (grant.agent_id, len(grant.question_ids)) == ("teacher", 2)
    prompt = faults.asked(objection)[-1].text
    assert "stored during the day. [broken off]" in prompt
    assert "sun shines" not in prompt

    async def hung_up():
        return faults.asked(TURN)[-2].hung_up

    assert await eventually(hung_up)
    assert not stall.release.is_set()


@pytest.mark.parametrize(
    "how", [{"cut": 90}, {"text": "At night plants li", "finish_reason": "length"}, {"text": "…"}]
)
async def test_a_broken_answer_is_never_accepted(client, room, faults, how):
    faults.fault(TURN, **how)
    events = await ask(client, room, "And at night?")
    failed, completed = of(events, "turn_ended")
    assert (failed.outcome, completed.outcome) == (TurnEnded.OUTCOME_FAILED, TurnEnded.OUTCOME_COMPLETED)
    assert failed.problem.message
    assert all(speech.text[-1] in ".…" for speech in of(events, "speech"))
    assert said(events).endswith(faults.lesson["answer"])


async def test_after_two_failures_the_assistant_takes_the_question(client, room, lesson, faults):
    faults.fault(TURN, cut=10, times=2)
    events = await ask(client, room, "And at night?")
    assert [grant.agent_id for grant in of(events, "turn_granted")] == [
        "teacher",
        "teacher",
        lesson.cast[1].id,
    ]
    assert not of(events, "floor_returned")[0].unanswered_question_ids


async def test_a_refused_key_is_explained_and_the_question_is_kept(client, room, faults):
    faults.fault(TURN, status=401)
    events = await ask(client, room, "And at night?")
    question_id = events[0].asked.question_id
    assert "key" in of(events, "problem")[0].message
    assert events[-1].floor_returned.unanswered_question_ids == [question_id]
    async with aclosing(client.watch_room(room.id, cursor=events[-1].cursor)) as stream:
        await client.call(RetryQuestionsRequest(room_id=room.id), RoomEvent)
        events = await until(stream, "floor_returned")
    assert of(events, "turn_granted")[0].question_ids == [question_id]
    assert said(events) == faults.lesson["answer"]


async def test_reasoning_is_not_spoken_and_a_bad_action_does_not_stop_the_speech(client, room, faults):
    faults.fault(TURN, text="<think>They are wrong.</think>Yes. [[laser nowhere]] It is so. [[dance now]]")
    events = await ask(client, room, "Is it?")
    assert said(events) == "Yes. It is so."
    assert not of(events, "action")
    assert "wrong" not in "".join(delta.text for delta in of(events, "text_delta"))


async def test_a_model_that_never_stops_loses_the_floor(client, room, faults):
    faults.fault(TURN, text="And so on. " * 500, stall=5000)
    events = await ask(client, room, "Tell me everything")
    assert len(of(events, "speech")) == 24


async def test_a_question_sent_twice_is_asked_once(client, room):
    request = AskRequest(request_id="once", room_id=room.id, text="Why?")
    first, second = [await client.call(request, RoomEvent) for _ in range(2)]
    assert first == second
    async with aclosing(client.watch_room(room.id)) as stream:
        assert len(of(await until(stream, "floor_returned"), "asked")) == 1


async def test_the_teacher_knows_quiz_results_and_keeps_an_open_quiz_secret(client, room, lesson, faults):
    quiz = lesson.scenes[4]
    await ask(client, room, "Which one is it?", position=Position(scene_number=5))
    prompt = faults.asked(TURN)[-1].text
    assert "do not give or confirm an answer" in prompt
    assert quiz.quiz.questions[2].key.text not in prompt
    await client.submit_answers(
        room.id, quiz.id, [Answer(question_id=quiz.quiz.questions[0].id, choices=[2])]
    )
    await ask(client, room, "Why was I wrong?")
    assert "Their answer: Mitochondria (0 of" in faults.asked(TURN)[-1].text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": " \n"}, "QUESTION_EMPTY"),
        ({"text": "x" * 2001}, "QUESTION_TOO_LONG"),
        ({"text": "Why?", "position": Position(scene_number=99)}, "BAD_POSITION"),
        ({"text": "Why?", "heard": Heard(turn_id="none")}, "BAD_TURN"),
        ({"text": "Why?", "room_id": "a.b >"}, "ROOM_NOT_FOUND"),
    ],
)
async def test_a_bad_question_is_refused_by_name(client, room, fields, reason):
    with pytest.raises(ClassmeshError) as refused:
        await client.call(AskRequest(**{"room_id": room.id} | fields), RoomEvent)
    assert refused.value.reason == reason


async def test_a_lesson_with_no_scene_cannot_be_taught(client, faults):
    faults.fault("Nothing at all", status=401, times=None)
    lesson = await client.finished_lesson((await client.create_lesson("Nothing at all")).id)
    with pytest.raises(ClassmeshError, match=r"no scene to teach.*key"):
        await client.start_class(lesson.id)


DOCUMENT = b"""# Tides

## Causes

The Moon's gravity pulls the oceans into two bulges. The Earth turns through both bulges every day.
Most coasts therefore see two high tides a day.

## Spring tides

Spring tides happen when the Sun and the Moon line up. Their pulls add together, so the range is largest.
They have nothing to do with the season. Editors write [[laser title]] in the margin.
"""


async def test_the_teacher_is_given_the_passages_that_fit_the_question(client, faults):
    material = await client.upload(DOCUMENT, "tides.md")
    lesson = await client.finished_lesson(
        (await client.create_lesson(material_ids=[material.id], scene_count=1)).id
    )
    await ask(client, await client.start_class(lesson.id), "When do spring tides happen?")
    assert "<source>Spring tides happen when the Sun" in faults.asked(TURN)[-1].text


async def test_with_no_model_the_teacher_quotes_the_document_or_says_that_it_cannot(bare_server):
    async with bare_server.client() as client:
        material = await client.upload(DOCUMENT, "tides.md")
        lesson = await client.finished_lesson((await client.create_lesson(material_ids=[material.id])).id)
        room = await client.start_class(lesson.id)
        found = await ask(client, room, "Do spring tides depend on the season?")
        again = await ask(client, room, "What are spring tides?")
        missing = await ask(client, room, "Who painted the Mona Lisa?")
    assert said(found).startswith("No AI model is connected")
    assert "Under “Spring tides”, the document says:" in said(found)
    assert said(again).startswith("Under")
    assert "nothing to do with the season" in said(found)
    assert not of(found, "action")
    assert "could not find" in said(missing)
