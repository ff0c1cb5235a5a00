import asyncio
import signal

import psutil

from bench.measures import CONTENT
from classmesh.v1.room_pb2 import Position
from classmesh.v1.room_service_pb2 import AskRequest, MoveRequest
from tests.support.meshes import eventually

FIRST_SENTENCE = CONTENT["answer"].split(". ")[0]


async def test_a_question_is_answered_aloud(server, lesson_id):
    (room,) = (await server.cli("class", "start", lesson_id, "--json")).lines
    result = await server.cli("class", "ask", room["id"], CONTENT["question"], "--json")
    assert result.lines[0]["asked"]["text"] == CONTENT["question"]
    assert result.lines[-1]["floorReturned"] == {}
    assert result.all("textDelta")[0].get("index", 0) == 0
    speeches = result.all("speech")
    assert " ".join(speech["text"] for speech in speeches) == CONTENT["answer"]
    async with server.client() as client:
        assert len(await client.read_media(speeches[0]["clip"]["mediaId"])) > 100

    assert FIRST_SENTENCE in (await server.cli("class", "ask", room["id"], CONTENT["question"])).out


async def test_a_class_in_the_terminal_teaches_answers_marks_and_keeps_its_place(server, lesson_id, room_id):
    async with server.client() as client:
        quiz = next(scene for scene in (await client.get_lesson(lesson_id)).scenes if scene.HasField("quiz"))
    answers = [" ".join("abcdef"[n] for n in q.key.choices) or q.key.text for q in quiz.quiz.questions]
    typed = [CONTENT["question"], "/nonsense", f"/go {quiz.number}", "z", *answers, "/quit"]
    text = (await server.cli("class", "join", room_id, typed="\n".join(typed) + "\n")).out
    assert CONTENT["scenes"][0]["title"] in text
    assert FIRST_SENTENCE in text
    assert "Choose from A to" in text
    points = quiz.quiz.questions[0].points
    assert f"Question 1: {points} of {points}" in text
    assert "still being marked" not in text

    again = (await server.cli("class", "join", room_id, typed="\n" * 40)).out
    assert f" {quiz.number} of 10 " in again
    assert CONTENT["scenes"][0]["title"] not in again
    assert again.endswith("That is the end of the class.\n")


async def test_ctrl_c_leaves_the_class(server, room_id):
    process = await server.spawn("class", "join", room_id)
    await process.stdout.readuntil(b"\n> ")

    # Python misses a signal that lands between printing a prompt and starting to read.
    async def reading():
        return psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING

    await eventually(reading)
    process.send_signal(signal.SIGINT)
    assert await asyncio.wait_for(process.wait(), 30) == 0
    assert b"Your place is kept" in await process.stdout.read()
    assert await process.stderr.read() == b""


async def test_one_stream_carries_actions_refusals_and_events(server, room_id):
    async with server.client() as client, client.attend(room_id) as seat:
        refused = seat.send(MoveRequest(position=Position(scene_number=999)))
        asked = seat.send(AskRequest(text=CONTENT["question"]))
        kinds = {}
        async for event in seat:
            kinds[event.request_id] = event.WhichOneof("kind")
            if event.HasField("floor_returned"):
                break
    assert (kinds[refused], kinds[asked]) == ("problem", "asked")


async def test_an_unanswered_question_is_a_failure(server, room_id, faults):
    faults.fault("Is a mushroom a plant?", status=401, times=None)
    result = await server.cli("class", "ask", room_id, "Is a mushroom a plant?", "--json", check=False)
    assert result.lines[-1]["floorReturned"]["unansweredQuestionIds"]
    assert result.all("problem")[-1]["message"] in result.sentence
