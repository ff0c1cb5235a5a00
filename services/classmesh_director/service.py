"""Logs members' inputs and the decisions that follow. The log's sequence check is the only lock."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from classmesh.bus.v1.rooms_pb2 import SaveRoomRequest, TakeTurn
from classmesh.platform import topology
from classmesh.platform.bus import LostRace
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import id_for_request, system
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.telemetry import span
from classmesh.platform.workers import Delivery
from classmesh.room.fold import RoomState
from classmesh.room.log import RoomLog, Rooms
from classmesh.v1.common_pb2 import Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Room, RoomEvent
from classmesh.v1.room_service_pb2 import AskRequest, CreateRoomRequest, MoveRequest, RetryQuestionsRequest
from classmesh_director import inputs
from classmesh_director.floor import decide

Input = TypeVar("Input", AskRequest, MoveRequest, RetryQuestionsRequest)


class Director:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._rooms = mesh.part(Rooms)
        self._lessons = mesh.part(Lessons)

    async def create_room(self, caller: Person, request: CreateRoomRequest) -> Room:
        room_id = id_for_request(caller, "room", request.request_id)
        room = Room(id=room_id, lesson_id=request.lesson_id, host_id=caller.id)
        room.create_time.GetCurrentTime()
        room = await self._mesh.call(caller, SaveRoomRequest(room=room), Room)
        log = self._rooms.log(caller.school_id, room.id)
        await self._log(log, lambda: [] if log.state.room.id else [RoomEvent(opened=room)])
        return room

    def taking(
        self, check: Callable[[RoomState, Lesson, Person, Input], RoomEvent]
    ) -> Callable[[Person, Input], Awaitable[RoomEvent]]:
        """The handler for one kind of input."""

        async def handler(caller: Person, request: Input) -> RoomEvent:
            log = await self._rooms.entered(caller, request.room_id)
            lesson = await self._lessons.get(caller.school_id, log.state.room.lesson_id)

            def events() -> list[RoomEvent]:
                if request.request_id in log.by_request:
                    return []
                event = check(log.state, lesson, caller, request)
                event.request_id = request.request_id
                return [event]

            await self._log(log, events)
            return log.by_request[request.request_id]

        return handler

    async def wake(self, delivery: Delivery[RoomEvent]) -> None:
        """An event is only a reason to look: the decision comes from the whole log."""
        _, school_id, room_id, *_ = delivery.subject.split(".")
        event, log = delivery.message, self._rooms.log(school_id, room_id)
        if event.HasField("turn_granted"):
            # Sent from the logged grant, so that it arrives even if the director that decided it has died.
            inbox = topology.inbox_subject(school_id, room_id, event.turn_granted.agent_id)
            turn = TakeTurn(room_id=room_id, turn_id=event.turn_id)
            await self._mesh.bus.append(inbox, system(school_id), turn, key=event.turn_id)
            return
        await log.catch_up(delivery.sequence)
        try:
            cast = list((await self._lessons.get(school_id, log.state.room.lesson_id)).cast)
        except ClassmeshError as error:
            if error.code != Code.NOT_FOUND:
                raise
            # The lesson was deleted. The teacher's turn will fail and say so.
            cast = []
        await self._log(log, lambda: decide(log.state, cast))

    async def _log(self, log: RoomLog, decided: Callable[[], list[RoomEvent]]) -> None:
        """Appends what `decided` makes of the log, and thinks again each time it loses the race."""
        async with log.deciding:
            while True:
                try:
                    for event in decided():
                        await self._append(log, event)
                    return
                except LostRace:
                    await log.catch_up()

    async def _append(self, log: RoomLog, event: RoomEvent) -> None:
        if not event.HasField("turn_granted"):
            await log.append_decided(event)
            return
        # A turn belongs to its question's trace, whichever event woke the director.
        question = log.state.questions[event.turn_granted.question_ids[-1]]
        attributes = {"classmesh.room.id": log.room_id, "gen_ai.agent.id": event.turn_granted.agent_id}
        with span("grant floor", attributes, parent=question.traceparent):
            await log.append_decided(event)


async def start(mesh: Mesh) -> None:
    director = Director(mesh)
    await mesh.answer(CreateRoomRequest, director.create_room)
    await mesh.answer(AskRequest, director.taking(inputs.ask))
    await mesh.answer(MoveRequest, director.taking(inputs.move))
    await mesh.answer(RetryQuestionsRequest, director.taking(inputs.retry_questions))
    await mesh.consume(topology.DIRECTOR, RoomEvent, director.wake, concurrency=256)
