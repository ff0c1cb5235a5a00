"""Takes the turns that the director grants."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from classmesh.bus.v1.rooms_pb2 import SummarizeRoom, TakeTurn
from classmesh.platform import metrics, topology
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models, Use
from classmesh.platform.outages import outlasting
from classmesh.platform.telemetry import explained, span
from classmesh.platform.workers import Delivery
from classmesh.room.log import RoomLog, Rooms, behind_error
from classmesh.room.state import RoomState, Turn
from classmesh.v1.room_pb2 import RoomEvent, TurnEnded
from classmesh_agent.context import Context, gather_context
from classmesh_agent.extractive import quoted_answer
from classmesh_agent.memory import summarize, summary_due
from classmesh_agent.performance import Performance
from classmesh_agent.prompt import messages


class Agents:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._rooms = mesh.part(Rooms)
        self._models = mesh.part(Models)

    async def take_turn(self, delivery: Delivery[TakeTurn]) -> None:
        turn_id = delivery.message.turn_id
        log = self._rooms.log(delivery.caller.school_id, delivery.message.room_id)
        async with log.followed() as changed:
            await log.catch_up()
            if log.state.room.id and turn_id not in log.state.turns:
                raise behind_error()
            if not log.state.writing(turn_id):
                return
            if delivery.attempt > 1:
                # Another replica may have logged some of its cues, and a turn has one writer.
                await log.append(_lost(log.state, log.state.turns[turn_id]))
                return
            async with asyncio.TaskGroup() as tasks:
                speaking = tasks.create_task(self._speak(log, log.state.turns[turn_id]))
                speaking.add_done_callback(lambda _: changed.set())
                while log.state.writing(turn_id) and not speaking.done():
                    await changed.wait()
                    changed.clear()
                speaking.cancel()
        if summary_due(log.state) and await self._models.connected(log.school_id):
            key = f"{log.room_id}.{log.state.summary.entry_count}"
            await self._mesh.bus.enqueue(delivery.caller, SummarizeRoom(room_id=log.room_id), key=key)

    async def _speak(self, log: RoomLog, turn: Turn) -> None:
        attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.agent.id": turn.agent_id,
            "gen_ai.conversation.id": log.room_id,
            "classmesh.turn.id": turn.id,
        }
        failure = None
        try:
            with span(f"invoke_agent {turn.agent_id}", attributes):
                # Failing at once would use up all of the question's tries within a moment.
                context = await outlasting(lambda: gather_context(self._mesh, log, turn))
                performance = Performance(self._mesh, log, turn.id, context)
                if await outlasting(lambda: self._models.connected(log.school_id)):
                    prompt, model = await messages(context), context.agent.model
                    async with self._models.stream(log.school_id, Use.AGENT, prompt, model=model) as reply:
                        await performance.play(reply)
                else:
                    await performance.play(_quoted(context))
        except Exception as error:
            failure = explained(error)
        await log.append(_ending(turn.id, failure))


async def _quoted(context: Context) -> AsyncIterator[str]:
    yield quoted_answer(context)


def _lost(state: RoomState, turn: Turn) -> RoomEvent:
    """A turn that had said nothing starts again. A second in a row fails, so that this cannot go on."""
    earlier = [each for each in state.run if each is not turn]
    if turn.cues or (earlier and not earlier[-1].cues):
        return _ending(
            turn.id, ClassmeshError(Code.UNAVAILABLE, "TURN_LOST", "The answer was cut off by a restart.")
        )
    return RoomEvent(turn_id=turn.id, turn_ended=TurnEnded(outcome=TurnEnded.OUTCOME_INTERRUPTED))


def _ending(turn_id: str, failure: ClassmeshError | None) -> RoomEvent:
    if failure:
        metrics.count_error("turn", failure)
        ended = TurnEnded(outcome=TurnEnded.OUTCOME_FAILED, problem=failure.problem)
    else:
        ended = TurnEnded(outcome=TurnEnded.OUTCOME_COMPLETED)
    return RoomEvent(turn_id=turn_id, turn_ended=ended)


async def start(mesh: Mesh) -> None:
    await mesh.part(Models).load()
    await mesh.consume(topology.AGENTS, TakeTurn, Agents(mesh).take_turn, concurrency=512)
    summaries = topology.job_consumer(SummarizeRoom, attempts=3)
    await mesh.consume(summaries, SummarizeRoom, partial(summarize, mesh), concurrency=8)
