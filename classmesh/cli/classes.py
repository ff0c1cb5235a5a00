"""classmesh class start, and classmesh class ask."""

from argparse import Namespace
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from classmesh.cli.output import emit, say, warn
from classmesh.client import ClassmeshError, Client, Code
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import RoomEvent, TurnEnded


async def start(client: Client, args: Namespace) -> None:
    room = await client.start_class(args.lesson_id)
    if args.json:
        emit(room)
    else:
        say(f"Class {room.id}\nTake it with: classmesh class join {room.id}")


async def ask(client: Client, args: Namespace) -> None:
    show: Callable[[RoomEvent], None] = emit
    if not args.json:
        room = await client.get_room(args.room_id)
        show = Transcript(await client.get_lesson(room.lesson_id)).show
    await follow_answer(client.ask(args.room_id, args.text), show)


async def follow_answer(events: AsyncGenerator[RoomEvent], show: Callable[[RoomEvent], None]) -> None:
    """Shows a question's events, and raises if it was left unanswered."""
    question_id = ""
    problem = Problem(reason="UNANSWERED", message="The question could not be answered. Ask it again.")
    async with aclosing(events):
        async for event in events:
            show(event)
            question_id = question_id or event.asked.question_id
            if event.HasField("problem"):
                problem = event.problem
            if question_id in event.floor_returned.unanswered_question_ids:
                raise ClassmeshError.from_problem(Code.ABORTED, problem)


class Transcript:
    """Prints turns a sentence at a time. Deltas would be sooner, but a lost one would garble the text."""

    def __init__(self, lesson: Lesson) -> None:
        self._names = {agent.id: agent.name for agent in lesson.cast}
        self._turn = ""

    def show(self, event: RoomEvent) -> None:
        if event.HasField("speech"):
            if event.turn_id != self._turn:
                self._turn = event.turn_id
                say(f"{self._names.get(event.speech.agent_id, event.speech.agent_id)}:")
            say(f"  {event.speech.text}")
        elif event.turn_ended.outcome == TurnEnded.OUTCOME_FAILED and event.turn_id == self._turn:
            warn("  (That answer broke off.)")
