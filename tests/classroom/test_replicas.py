"""Services in meshes of their own, so that they share nothing but the bus."""

import asyncio
from contextlib import AsyncExitStack, aclosing

from classmesh.client import Client
from classmesh.platform.mesh import SERVICES, running
from classmesh.v1.room_pb2 import RoomEvent, TurnEnded
from classmesh.v1.room_service_pb2 import AskRequest
from classmesh_director import decisions, service
from tests.support.events import of, said, until
from tests.support.meshes import OWNER_TOKEN, broker, mesh_of
from tests.support.scripted import scripted_model


async def test_rival_directors_grant_once_and_a_lost_agent_is_replaced(tmp_path):
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(scripted_model())
        settings = await stack.enter_async_context(broker(tmp_path, **model.settings))
        await stack.enter_async_context(running(settings, set(SERVICES) - {"agent"}))
        await stack.enter_async_context(running(settings, ["director"]))
        client = await stack.enter_async_context(
            Client(f"grpc://127.0.0.1:{settings.grpc_port}", OWNER_TOKEN)
        )
        lesson = await client.finished_lesson((await client.create_lesson("Plants", scene_count=1)).id)
        room = await client.start_class(lesson.id)
        stream = await stack.enter_async_context(aclosing(client.watch_room(room.id)))

        model.fault("Answer the learner now", stall=100, times=None)
        async with running(settings, ["agent"]):
            asks = [client.call(AskRequest(room_id=room.id, text=f"Why {n}?"), RoomEvent) for n in range(3)]
            await asyncio.gather(*asks)
            events = await until(stream, "turn_granted", lambda grant: len(grant.question_ids) == 3)
            events += await until(stream, "speech")
        model.clear()
        async with running(settings, ["agent"]):
            events += await until(stream, "floor_returned")

    turns = [event.WhichOneof("kind") for event in events if event.WhichOneof("kind").startswith("turn_")]
    assert turns == ["turn_granted", "turn_ended"] * (len(turns) // 2)
    lost, completed = of(events, "turn_ended")[-2:]
    assert (lost.problem.reason, completed.outcome) == ("TURN_LOST", TurnEnded.OUTCOME_COMPLETED)
    assert said(events).endswith(model.lesson["answer"])


async def test_a_question_is_answered_even_if_every_wake_up_is_lost(tmp_path, monkeypatch):
    async def lost(*_):
        pass

    monkeypatch.setattr(decisions.Decisions, "wake", lost)
    monkeypatch.setattr(decisions, "QUIET_S", 0.1)
    monkeypatch.setattr(service, "QUIET_S", 0.1)
    async with (
        scripted_model() as model,
        mesh_of(tmp_path, *SERVICES, **model.settings) as mesh,
        Client(f"grpc://127.0.0.1:{mesh.settings.grpc_port}", OWNER_TOKEN) as client,
    ):
        lesson = await client.finished_lesson((await client.create_lesson("Plants", scene_count=1)).id)
        events = [event async for event in client.ask((await client.start_class(lesson.id)).id, "Why?")]
    assert len(of(events, "turn_granted")) == 1
    assert said(events) == model.lesson["answer"]
