from contextlib import aclosing

import pytest

from classmesh.platform.errors import ClassmeshError
from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.room_pb2 import Discussion, DiscussionEnded, Room, RoomEvent, RoomSettings, TurnGranted
from tests.support.events import of, said, until

CHOICE = "You choose who speaks next"


async def discuss(client, room, **how):
    """Starts a discussion, passes whenever it waits, and returns its events."""
    events = []
    async with aclosing(client.watch_room(room.id)) as stream:
        discussion = Discussion(topic="Could plants live without light?", **how)
        await client.call(rooms.StartDiscussionRequest(room_id=room.id, discussion=discussion), RoomEvent)
        while (events := events + await until(stream, "floor_returned"))[-1].floor_returned.waiting:
            await client.call(rooms.CallOnRequest(room_id=room.id), RoomEvent)
    return events


async def test_a_classmate_opens_a_model_chooses_and_the_teacher_sums_up(client, room, lesson, faults):
    before = len(faults.asked())
    events = await discuss(client, room)
    grants = of(events, "turn_granted")
    assert (grants[0].agent_id, grants[0].purpose) == (lesson.cast[2].id, TurnGranted.PURPOSE_OPEN)
    assert (grants[-1].agent_id, grants[-1].purpose) == ("teacher", TurnGranted.PURPOSE_SUM_UP)
    assert of(events, "discussion_ended")[0].reason == DiscussionEnded.REASON_CONCLUDED
    opening, choice = faults.asked()[before : before + 2]
    assert "Open the discussion now" in opening.text
    assert [each.board.draw.WhichOneof("kind") for each in of(events, "action")] == ["formula", "table"]
    assert f"{lesson.cast[2].name} (AI student): " in choice.text


@pytest.mark.parametrize("how", [{"text": "banana"}, {"status": 401}])
async def test_a_director_that_fails_or_talks_nonsense_does_not_end_the_discussion(client, room, faults, how):
    faults.fault(CHOICE, times=None, **how)
    events = await discuss(client, room)
    assert len(of(events, "turn_granted")) == 8
    assert not of(events, "problem")


async def test_a_question_overtakes_a_director_that_is_still_thinking(client, room, faults):
    thinking = faults.fault(CHOICE, stall=0)
    async with aclosing(client.watch_room(room.id)) as stream:
        await client.call(
            rooms.StartDiscussionRequest(room_id=room.id, discussion=Discussion(topic="Light")), RoomEvent
        )
        await thinking.struck.wait()
        await client.call(rooms.AskRequest(room_id=room.id, text="But why?"), RoomEvent)
        await until(stream, "asked")
        (grant,) = of(await until(stream, "turn_granted"), "turn_granted")
        await client.call(rooms.EndDiscussionRequest(room_id=room.id), RoomEvent)
        events = await until(stream, "floor_returned", lambda returned: not returned.waiting)
    assert (grant.agent_id, grant.purpose) == ("teacher", TurnGranted.PURPOSE_ANSWER)
    assert not events[-1].floor_returned.unanswered_question_ids


async def test_each_side_of_a_debate_is_told_its_side(client, room, faults):
    before = len(faults.asked())
    await discuss(client, room, kind=Discussion.KIND_DEBATE, rounds=1)
    tasks = [request.text.splitlines()[-1].split(" now")[0] for request in faults.asked()[before:]]
    assert tasks == [
        "Open the debate",
        "Argue for the motion",
        "Argue against the motion",
        "Sum up the debate",
    ]


async def test_a_note_reaches_only_the_prompts_of_those_addressed(client, room, lesson, faults):
    await client.call(
        rooms.SendNoteRequest(room_id=room.id, to="students", text="Mention zebras."), RoomEvent
    )
    settings = RoomSettings(policy=RoomSettings.POLICY_ROUND_ROBIN, turn_limit=5)
    await client.call(rooms.UpdateRoomSettingsRequest(room_id=room.id, settings=settings), RoomEvent)
    assert len({grant.agent_id for grant in of(await discuss(client, room), "turn_granted")}) == 4
    told = {request.text.split(",")[0] for request in faults.asked("zebras")}
    assert told == {f"You are {agent.name}" for agent in lesson.cast[2:]}


async def test_a_private_chat_reads_the_class_and_leaves_no_trace_in_it(client, room, lesson, faults):
    await client.move(room.id, 3)
    [_ async for _ in client.ask(room.id, "Aloud: what is xylem?")]
    private = await client.call(rooms.CreateRoomRequest(parent_room_id=room.id), Room)
    assert private == await client.call(rooms.CreateRoomRequest(parent_room_id=room.id), Room)
    events = [event async for event in client.ask(private.id, "Secretly, I am lost")]
    assert of(events, "turn_granted")[0].agent_id == lesson.cast[1].id
    assert said(events)
    assert not of(events, "action")
    prompt = faults.asked("Secretly")[-1].text
    assert "Aloud: what is xylem?" in prompt
    assert "Guard cells open" in prompt
    [_ async for _ in client.ask(room.id, "And phloem?")]
    assert "Secretly" not in faults.asked("And phloem?")[-1].text


async def test_with_no_model_a_discussion_is_refused(bare_server):
    async with bare_server.client() as client:
        material = await client.upload(b"Rivers carry sand and silt down to the sea. " * 20, "rivers.txt")
        room = await client.start_class((await client.create_lesson(material_ids=[material.id])).id)
        with pytest.raises(ClassmeshError, match="needs a model"):
            await client.call(
                rooms.StartDiscussionRequest(room_id=room.id, discussion=Discussion(topic="T")), RoomEvent
            )


async def test_a_turn_draws_and_edits_while_its_note_and_key_stay_out_of_the_words(client, room, faults):
    script = (
        'See this. [[draw {"id":"f","code":"x = 1"}]] It is one. [[note {"to":"all","text":"SECRET."}]]'
        '[[edit_code {"id":"f","line":1,"code":"x = 2"}]] Now two. [[draw {"table":[["a" And on. '
        '[[pop_question {"ask":"Which?","options":["one","two"],"answer":"two","why":"SECRET."}]]'
    )
    faults.fault("Show me code", text=script)
    events = [event async for event in client.ask(room.id, "Show me code")]
    assert [each.text for each in of(events, "speech")] == ["See this.", "It is one.", "Now two.", "And on."]
    assert [each.WhichOneof("kind") for each in of(events, "action")] == ["board", "note", "board", "poll"]
    assert "SECRET" not in "".join(each.text for each in of(events, "text_delta"))
    assert len(faults.asked("Show me code")[0].text) / 4 < 2200
