"""A shared class on real gRPC streams."""

import asyncio
from contextlib import aclosing

import grpc

from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.cue_pb2 import Poll
from classmesh.v1.room_pb2 import Beat, Position, QuestionChanged, Results, Room, RoomEvent
from classmesh.v1.sharing_service_pb2 import GetPrivateChatRequest
from tests.support.events import of, said, until
from tests.support.refusals import refusal


def logged(events):
    return [event for event in events if event.cursor and not event.HasField("caught_up")]


def as_bytes(events):
    return b"".join(event.SerializeToString() for event in events)


async def history(client, room_id):
    async with aclosing(client.watch_room(room_id)) as stream:
        return logged(await until(stream, "caught_up"))


async def test_private_questions_votes_keys_and_notes_reach_no_other_learner(host, room, join):
    ana, ben = await join("Ana"), await join("Ben")
    async with aclosing(ben.watch_room(room.id)) as stream:
        live = await until(stream, "caught_up")
        chat = await ana.call(rooms.CreateRoomRequest(parent_room_id=room.id), Room)
        answer = [event async for event in ana.ask(chat.id, "SECRET question about leaves?")]
        assert said(answer)

        poll = Poll(prompt="Which?", options=["A", "B"], key=Poll.Key(choice=1, explanation="SECRET key"))
        started = await host.call(rooms.StartPollRequest(room_id=room.id, poll=poll), RoomEvent)
        vote = rooms.VoteRequest(room_id=room.id, poll_id=started.poll_started.id, choice=1)
        assert (await ana.call(vote, RoomEvent)).voted.key == poll.key
        await host.call(rooms.SendNoteRequest(room_id=room.id, to="all", text="SECRET note"), RoomEvent)
        await host.move(room.id, 2)
        live += await until(stream, "moved")

    for events in live, await history(ben, room.id):
        assert of(events, "poll_started")[0].prompt == "Which?"
        assert not (of(events, "voted") or of(events, "turn_granted") or of(events, "text_delta"))
        assert b"SECRET" not in as_bytes(events)
    assert b"SECRET note" not in as_bytes(await history(ana, room.id))
    assert await refusal(history(ben, chat.id)) == "ROOM_NOT_FOUND"
    assert (
        await refusal(ben.call(rooms.AskRequest(room_id=chat.id, text="Hi"), RoomEvent)) == "ROOM_NOT_FOUND"
    )

    assert [voted.person_id for voted in of(await history(host, room.id), "voted")] == [ana.id]
    found = await host.call(GetPrivateChatRequest(room_id=room.id, person_id=ana.id), Room)
    assert said(await history(host, found.id)) == said(answer)


async def test_late_joiners_and_dropped_connections_miss_and_repeat_nothing(host, room, join):
    ana, ben = await join("Ana"), await join("Ben")

    async def keeps_dropping():
        events = []
        while not of(events, "ended"):
            async with aclosing(
                ben.watch_room(room.id, cursor=events[-1].cursor if events else "")
            ) as stream:
                async for event in stream:
                    if logged([event]):
                        events.append(event)
                        break
        return events

    steady = asyncio.create_task(until(ana.watch_room(room.id), "ended"))
    dropping, late = asyncio.create_task(keeps_dropping()), None
    for number in 1, 2, 3:
        await host.move(room.id, number)
        async for event in host.ask(room.id, f"What about scene {number}?"):
            if event.HasField("speech") and not late:
                late = asyncio.create_task(until((await join("Cai")).watch_room(room.id), "ended"))
    await host.call(rooms.EndClassRequest(room_id=room.id), RoomEvent)
    whole = await history(ana, room.id)
    assert len(of(whole, "turn_ended")) == 3
    for events in await asyncio.gather(steady, dropping, late):
        assert logged(events) == whole


async def test_a_client_that_stops_reading_holds_up_nobody_and_loses_nothing(server, host, room, join):
    ana, ben = await join("Ana"), await join("Ben")
    # A small fixed window, so that the server really has to wait for this client.
    options = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    async with grpc.aio.insecure_channel(f"127.0.0.1:{server.grpc_port}", options) as channel:
        watch = channel.unary_stream("/classmesh.v1.RoomService/WatchRoom", None, RoomEvent.FromString)
        request = rooms.WatchRoomRequest(room_id=room.id).SerializeToString()
        stalled = aiter(watch(request, metadata=[("authorization", f"Bearer {ben.guest.token}")]))
        first = await until(stalled, "caught_up")

        reading = asyncio.create_task(until(ana.watch_room(room.id), "ended"))
        big = Results(tallies=[Results.Tally(prompt="x" * 30_000)])
        for _ in range(60):
            await host.call(rooms.ShowResultsRequest(room_id=room.id, results=big), RoomEvent)
        await host.call(rooms.EndClassRequest(room_id=room.id), RoomEvent)
        events = logged(await reading)
        assert len(of(events, "results_shown")) == 60
        assert logged(first + await until(stalled, "ended")) == events


async def test_the_same_question_is_answered_once_and_its_asker_can_reopen_it(host, room, join):
    ana, ben = await join("Ana"), await join("Ben")
    first = (await ana.call(rooms.AskRequest(room_id=room.id, text="Why are leaves green?"), RoomEvent)).asked
    second = (await ben.call(rooms.AskRequest(room_id=room.id, text="why are leaves green"), RoomEvent)).asked
    assert (first.queued, second.same_as) == (True, first.question_id)

    def opening(asked):
        status = QuestionChanged.STATUS_OPEN
        return rooms.UpdateQuestionRequest(room_id=room.id, question_id=asked.question_id, status=status)

    assert await refusal(ana.call(opening(second), RoomEvent)) == "NOT_YOUR_QUESTION"
    await host.call(opening(first), RoomEvent)
    async with aclosing(ben.watch_room(room.id)) as stream:
        assert said(await until(stream, "turn_ended"))
    assert (
        await ben.call(opening(second), RoomEvent)
    ).question_changed.status == QuestionChanged.STATUS_QUEUED


async def test_muting_silences_and_removing_ends_the_stream(host, room, join):
    ana, ben = await join("Ana"), await join("Ben")

    def change(who, **how):
        return rooms.UpdateMemberRequest(room_id=room.id, person_id=who.id, **how)

    assert await refusal(ben.call(change(ana, muted=True), RoomEvent)) == "HOST_ONLY"
    await host.call(change(ana, muted=True), RoomEvent)
    assert await refusal(ana.call(rooms.AskRequest(room_id=room.id, text="Why?"), RoomEvent)) == "MUTED"
    assert await refusal(ana.call(change(ana, hand_raised=True), RoomEvent)) == "MUTED"
    assert await refusal(ana.call(change(ana, muted=False), RoomEvent)) == "HOST_ONLY"

    async with aclosing(ana.watch_room(room.id)) as hers, aclosing(ben.watch_room(room.id)) as his:
        await asyncio.gather(until(hers, "caught_up"), until(his, "caught_up"))
        await host.call(change(ana, removed=True), RoomEvent)
        await host.call(rooms.SendBeatRequest(room_id=room.id, beat=Beat(playing=True)), RoomEvent)
        assert await refusal(until(hers, "beat")) == "REMOVED"
        await until(his, "beat")


async def test_a_stream_that_opens_between_beats_gets_the_last_one(host, room, join):
    ana = await join("Ana")
    beat = Beat(position=Position(scene_number=1, cue_index=2), playing=True, elapsed_ms=500)
    async with aclosing(host.watch_room(room.id)) as projector, aclosing(ana.watch_room(room.id)) as hers:
        await until(projector, "caught_up")
        await host.call(rooms.SendBeatRequest(room_id=room.id, beat=beat), RoomEvent)
        await until(projector, "beat")
        got = (await until(hers, "beat"))[-1].beat
    assert got.position == beat.position
    assert got.elapsed_ms > 500
