"""What a guest can and cannot reach."""

import aiohttp
import pytest

from classmesh.platform.identity import new_id
from classmesh.v1 import learning_service_pb2 as learning
from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.room_pb2 import Results, Room, RoomEvent
from classmesh.v1.voice_service_pb2 import SpeakRequest
from classmesh_gateway.routes import ROUTES
from tests.support.events import until
from tests.support.refusals import refusal

# Written out here, so that opening another method to guests is done twice and on purpose.
OPEN = """
    JoinRoom GetCaller GetRoom GetLesson WatchLesson ReadMedia GetVoiceStatus Transcribe GetRecognitionStatus
    WatchRoom Attend Ask RetryQuestions UpdateQuestion UpdateMember Vote Draw
    CreateAttempt GetAttempt ListAttempts
""".split()  # noqa: SIM905


async def attempt_call(client, route, **ids):
    """Makes any RPC, with whichever of the ids its request takes."""
    request = route.request(**{k: v for k, v in ids.items() if k in route.request.DESCRIPTOR.fields_by_name})
    if route.name == "Attend":
        async with client.attend(ids["room_id"]) as seat:
            await anext(seat.events)
    elif route.client_streaming:
        await client.send(route.request, lambda: [request], route.response)
    elif route.server_streaming:
        await anext(client.stream(request, route.response))
    else:
        await client.call(request, route.response)


async def walk(client, **ids):
    return {name: await refusal(attempt_call(client, route, **ids)) for name, route in ROUTES.items()}


@pytest.fixture
def quiz(lesson):
    return next(scene for scene in lesson.scenes if scene.quiz.questions)


def right_answers(quiz):
    return [
        learning.Answer(question_id=question.id, choices=question.key.choices)
        for question in quiz.quiz.questions
        if question.options
    ]


async def test_every_rpc_as_a_guest(host, room, lesson, join):
    ana = await join("Ana")
    closed = ("NOT_ALLOWED", "GUEST_NOT_ALLOWED")
    own = await walk(ana, room_id=room.id, lesson_id=lesson.id)
    assert {name for name, reason in own.items() if reason not in closed} == set(OPEN)
    assert [own[name] for name in ("GetRoom", "GetLesson", "WatchRoom", "ListAttempts")] == [None] * 4

    other = await host.create_lesson("Another lesson")
    other_room = await host.start_class((await host.finished_lesson(other.id)).id)
    foreign = await walk(ana, room_id=other_room.id, lesson_id=other.id, parent_room_id=other_room.id)
    assert {name for name, reason in foreign.items() if reason is None} <= {
        "GetCaller",
        "GetVoiceStatus",
        "GetRecognitionStatus",
    }
    for name in OPEN:
        if "room_id" in ROUTES[name].request.DESCRIPTOR.fields_by_name:
            assert foreign[name] == "ROOM_NOT_FOUND", name

    await host.call(rooms.UpdateMemberRequest(room_id=room.id, person_id=ana.id, removed=True), RoomEvent)
    removed = await walk(ana, room_id=room.id, lesson_id=lesson.id, parent_room_id=room.id)
    assert {name for name, reason in removed.items() if reason not in (*closed, "REMOVED")} == {"JoinRoom"}


async def test_the_rules_hold_for_actions_on_a_stream(host, room, lesson, join):
    ana, other = await join("Ana"), await host.start_class(lesson.id)

    async def requests():
        yield rooms.AttendRequest(watch=rooms.WatchRoomRequest(room_id=room.id))
        yield rooms.AttendRequest(end_class=rooms.EndClassRequest())
        yield rooms.AttendRequest(ask=rooms.AskRequest(room_id=other.id, text="Hello?"))

    stream = ana.exchange(rooms.AttendRequest, requests(), RoomEvent)
    reasons = [(await until(stream, "problem"))[-1].problem.reason for _ in range(2)]
    assert reasons == ["GUEST_NOT_ALLOWED", "ROOM_NOT_FOUND"]
    await stream.aclose()


async def test_a_guest_hears_the_lesson_but_cannot_have_anything_else_spoken(server, host, lesson, join):
    ana = await join("Ana")
    speech = next(cue.speech for cue in lesson.scenes[0].narration if cue.speech.spoken)
    voice = lesson.cast[0].voice
    said = SpeakRequest(text=speech.spoken, language=lesson.language, voice=voice)
    assert await ana.read_media((await ana.call(said, Clip)).media_id)
    for change in {"text": "Anything at all."}, {"language": "fr"}, {"voice": {"rate_percent": 37}}:
        other = SpeakRequest()
        other.CopyFrom(said)
        other.MergeFrom(SpeakRequest(**change))
        assert await refusal(ana.call(other, Clip)) == "GUEST_NOT_ALLOWED"

    notes = await host.upload(b"# Marks\n\nThese notes are for the teacher alone.", "notes.md")
    assert await host.read_media(notes.media_id)
    assert await refusal(ana.read_media(notes.media_id)) == "MEDIA_NOT_FOUND"
    async with aiohttp.ClientSession(headers={"authorization": f"Bearer {ana.guest.token}"}) as session:
        assert (await session.get(f"{server.url}/media/{notes.media_id}")).status == 404


async def test_marks_and_keys_wait_for_the_teacher(host, room, lesson, quiz, join, faults):
    ana, ben = await join("Ana"), await join("Ben")
    seen = (await ana.get_lesson(lesson.id)).scenes[quiz.number - 1]
    assert [question.HasField("key") for question in seen.quiz.questions] == [False] * len(
        quiz.quiz.questions
    )
    assert await refusal(ana.submit_answers(room.id, quiz.id, [])) == "QUIZ_NOT_REACHED"

    await host.move(room.id, quiz.number)
    attempt = await ana.submit_answers(room.id, quiz.id, right_answers(quiz))
    await ben.submit_answers(room.id, quiz.id, [])
    assert await ana.submit_answers(room.id, quiz.id, []) == attempt
    get, listing = (
        learning.GetAttemptRequest(attempt_id=attempt.id),
        learning.ListAttemptsRequest(room_id=room.id),
    )
    assert await refusal(ben.call(get, learning.Attempt)) == "ATTEMPT_NOT_FOUND"

    async def show(**how):
        results = Results(source_id=quiz.id, **how)
        await host.call(rooms.ShowResultsRequest(room_id=room.id, results=results), RoomEvent)

    await show()
    await host.move(room.id, 1)
    assert await ana.call(get, learning.Attempt) == attempt
    assert list((await ana.call(listing, learning.ListAttemptsResponse)).attempts) == [attempt]
    for mark in attempt.marks:
        assert [field.name for field, _ in mark.ListFields()] == ["question", "answer", "state"]
        assert (mark.state, mark.question.HasField("key")) == (learning.Mark.STATE_WITHHELD, False)
    assert len((await host.call(listing, learning.ListAttemptsResponse)).attempts) == 2

    chat = await ana.call(rooms.CreateRoomRequest(parent_room_id=room.id), Room)

    async def assistant_is_told_the_key():
        question = f"Was I right, {new_id()}?"
        await until(ana.ask(chat.id, question), "turn_ended")
        return "Right answer:" in next(each.text for each in faults.asked() if question in each.text)

    assert not await assistant_is_told_the_key()
    await show(keys_shown=True)
    assert await assistant_is_told_the_key()
    marked = await ana.call(get, learning.Attempt)
    assert marked == await host.call(get, learning.Attempt)
    assert marked.marks[0].score == marked.marks[0].question.points > 0


async def test_the_end_of_the_class_gives_out_the_marks(host, room, quiz, join):
    ana = await join("Ana")
    await host.move(room.id, quiz.number)
    attempt = await ana.submit_answers(room.id, quiz.id, right_answers(quiz))
    await host.call(rooms.EndClassRequest(room_id=room.id), RoomEvent)
    assert (await ana.marked_attempt(attempt.id)).marks[0].question.key == quiz.quiz.questions[0].key


async def test_private_questions_are_rationed(room, join):
    ana = await join("Ana")
    chat = await ana.call(rooms.CreateRoomRequest(parent_room_id=room.id), Room)
    retry = rooms.RetryQuestionsRequest(room_id=chat.id)
    reasons = [await refusal(ana.call(retry, RoomEvent)) for _ in range(25)]
    assert reasons[:20] == [None] * 20
    assert "TOO_FAST" in reasons[20:]
