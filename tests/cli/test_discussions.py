from bench.measures import CONTENT
from classmesh.v1.room_pb2 import Discussion, RoomSettings
from classmesh.v1.room_service_pb2 import SendBeatRequest, StartPollRequest

POP = '[[pop_question {"ask":"Which gas goes in?","options":["Oxygen","Carbon dioxide"],"answer":"Carbon dioxide","why":"It feeds the leaf."}]]'  # noqa: E501
DRAWING = '[[draw {"id":"w1","formula":["2x=6","x=3"]}]]'


async def test_the_terminal_names_agents_draws_votes_debates_and_passes(server, room_id, faults):
    classmate = CONTENT["cast"][2]["name"]
    faults.fault("Test me", text=f"Here is a sum. {DRAWING} Now try this. {POP}")
    # A director that never ends it, so that the floor comes round to the learner.
    faults.fault("You choose who speaks next", times=None, text="nobody")
    typed = [
        f"@{classmate} why green?",
        "Test me",
        "a",
        "/debate Leaves beat needles",
        "/discuss Shade",
        "/quit",
    ]
    text = (await server.cli("class", "join", room_id, typed="\n".join(typed) + "\n")).out
    assert f"why green?\n{classmate}:\n" in text
    assert "Board" in text.partition("Here is a sum.")[2].partition("2x=6")[0]
    assert "Not quite: it is B. It feeds the leaf." in text
    debate, _, discussion = text.partition("Debate: Leaves beat needles\nFor: ")[2].partition(
        "Discussion: Shade"
    )
    assert "The discussion is over." in debate
    assert "Your turn. Enter passes, /end" in discussion

    before = len(faults.asked("Take your turn"))
    again = (await server.cli("class", "join", room_id, typed="\n/end\n/quit\n")).out
    assert "2x=6" in again.partition("Discussion: Shade")[0]
    assert len(faults.asked("Take your turn")) > before
    assert "The discussion is over." in again


async def test_a_question_in_a_discussion_ends_when_the_floor_is_the_learners_again(server, lesson_id):
    async with server.client() as client:
        room = await client.start_class(lesson_id, RoomSettings(policy=RoomSettings.POLICY_MANUAL))
        events = [event async for event in client.discuss(room.id, Discussion(topic="Shade"))]
        assert events[-1].floor_returned.waiting
        result = await server.cli("class", "ask", room.id, CONTENT["question"], "--json")
        assert result.all("speech")
        assert result.lines[-1]["floorReturned"] == {"waiting": True}

        async with client.attend(room.id, skip_history=True) as seat:
            await anext(seat.events)
            assert seat.send(SendBeatRequest()) == ""
            sent = seat.send(StartPollRequest(poll={"prompt": "Sun or shade?", "options": ["Sun", "Shade"]}))
            poll = await anext(event.poll_started async for event in seat if event.request_id == sent)
        assert (await client.vote(room.id, poll.id, 1)).choice == 1
