"""Logs the decisions after each event. With no leader, the log's sequence check is the only lock."""

import asyncio
import time
from contextlib import suppress

from classmesh.bus.v1.rooms_pb2 import TakeTurn, TurnDeadline, WakeRoom
from classmesh.platform import topology
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import system
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.platform.workers import Delivery
from classmesh.room.cursor import Cursor
from classmesh.room.log import RoomLog, Rooms, behind_error
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.room_pb2 import RoomEvent
from classmesh_director import chooser
from classmesh_director.discussion import Choice
from classmesh_director.floor import decide

QUIET_S = 5.0
# Well within the two minutes for which the bus remembers a message's id.
_RESEND_S = 60.0


def _quiet_s(log: RoomLog) -> float:
    return time.time() - log.events[-1].time.ToMilliseconds() / 1000


class Decisions:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._rooms = mesh.part(Rooms)
        self._models = mesh.part(Models)
        # The model calls under way, by room and the length of its history, so that events share one.
        self._picks: dict[tuple[str, int], asyncio.Task[str]] = {}

    async def wake(self, delivery: Delivery[RoomEvent]) -> None:
        """An event is only a reason to look: the decision comes from the whole log."""
        _, school_id, room_id, epoch, _ = delivery.subject.split(".")
        cursor = Cursor(int(epoch), delivery.sequence)
        await self._act_on(self._rooms.log(school_id, room_id), delivery.message, cursor)

    async def wake_again(self, delivery: Delivery[WakeRoom]) -> None:
        log = self._rooms.log(delivery.caller.school_id, delivery.message.room_id)
        await self._act_on(log, delivery.message.event, None)

    async def look_again(self) -> None:
        """Decides for the quiet rooms that still owe someone the floor, in case a wake-up was lost."""
        for log in self._rooms.in_memory():
            if log.state.returned or log.state.ended or log.state.held:
                continue
            if _quiet_s(log) > QUIET_S:
                with suppress(ClassmeshError):
                    await log.catch_up()
                    # If it was a grant's wake-up that was lost, this sends the turn.
                    await self._act_on(
                        log, log.events[-1] if _quiet_s(log) < _RESEND_S else RoomEvent(), None
                    )

    async def _act_on(self, log: RoomLog, cause: RoomEvent, cursor: Cursor | None) -> None:
        if cause.HasField("rested"):
            return
        if cause.HasField("turn_granted"):
            await self._send_turn(log, cause)
            return
        await log.catch_up(cursor.sequence if cursor else None)
        if cursor and not log.has_read(cursor):
            raise behind_error()
        cast, state = await self._cast(log), log.state
        picks: dict[int, str] = {}
        choice: Choice | None = None

        def events() -> list[RoomEvent]:
            nonlocal choice
            decision = decide(state, cast, picks.get(len(state.history)))
            if isinstance(decision, Choice):
                choice = decision
                return []
            choice = None
            for event in decision:
                if question_ids := event.turn_granted.question_ids:
                    # A turn belongs to its question's trace, whichever event woke the director.
                    event.traceparent = state.questions[question_ids[-1]].traceparent
            return decision

        await log.decide(events)
        while choice:
            # The log is not held meanwhile, so a question overtakes the model and makes its pick stale.
            moment = len(state.history)
            picks[moment] = await self._pick(log, cast, choice)
            await log.decide(events)

    async def _send_turn(self, log: RoomLog, grant: RoomEvent) -> None:
        # Sent from the logged grant, so that it arrives even if the director that decided it has died.
        bus, caller = self._mesh.bus, system(log.school_id)
        inbox = topology.inbox_subject(log.school_id, log.room_id, grant.turn_granted.agent_id)
        await bus.append(
            inbox, caller, TakeTurn(room_id=log.room_id, turn_id=grant.turn_id), key=grant.turn_id
        )
        await bus.enqueue(caller, TurnDeadline(room_id=log.room_id, turn_id=grant.turn_id), key=grant.turn_id)

    async def _cast(self, log: RoomLog) -> list[Agent]:
        try:
            cast = (await self._mesh.part(Lessons).get(log.school_id, log.state.room.lesson_id)).cast
        except ClassmeshError as error:
            if error.code != Code.NOT_FOUND:
                raise
            # The lesson was deleted. The teacher's turn will fail and say so.
            return []
        # With no model every agent would quote the same passages, so only the teacher speaks.
        has_model = await self._models.connected(log.school_id)
        return list(cast) if has_model else [agent for agent in cast if agent.role == Agent.ROLE_TEACHER]

    async def _pick(self, log: RoomLog, cast: list[Agent], choice: Choice) -> str:
        key = log.room_id, len(log.state.history)
        if key not in self._picks:
            asking = chooser.pick(self._models, log.school_id, log.state, cast, list(choice.options))
            self._picks[key] = self._mesh.tasks.spawn(asking)
            self._picks[key].add_done_callback(lambda _: self._picks.pop(key))
        return await asyncio.shield(self._picks[key])
