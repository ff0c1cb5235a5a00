"""classmesh class start and classmesh class ask, and a class's events as text."""

from argparse import Namespace
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing

from classmesh.cli import scenes
from classmesh.cli.output import emit, say, warn
from classmesh.client import ClassmeshError, Client, Code
from classmesh.room.board import Board
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.cue_pb2 import Action, BoardChange, Offer, Poll
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Discussion, RoomEvent, TurnEnded


async def start(client: Client, args: Namespace) -> None:
    room = await client.start_class(args.lesson_id)
    if args.json:
        emit(room)
    else:
        say(f"Class {room.id}\nTake it with: classmesh class join {room.id}")


async def ask(client: Client, args: Namespace) -> None:
    if args.json:
        await follow_floor(client.ask(args.room_id, args.text), emit)
        return
    room = await client.get_room(args.room_id)
    transcript = Transcript(await client.get_lesson(room.lesson_id))
    await follow_floor(client.ask(args.room_id, args.text), transcript.show)
    for poll in transcript.polls:
        scenes.show_poll(poll)


async def follow_floor(events: AsyncGenerator[RoomEvent], show: Callable[[RoomEvent], None]) -> None:
    """Shows what an action led to, and raises if it was a question that was left unanswered."""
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

    def __init__(self, lesson: Lesson, board: Board | None = None) -> None:
        # What awaits the learner.
        self.polls: list[Poll] = []
        self.offer: Offer | None = None
        self.waiting = self.discussing = False
        self._names = {agent.id: agent.name for agent in lesson.cast}
        self._board = board or Board()
        self._turn = self._problem = ""

    def show(self, event: RoomEvent) -> None:
        match event.WhichOneof("kind"):
            case "speech":
                if event.turn_id != self._turn:
                    self._turn = event.turn_id
                    say(f"{self._named([event.speech.agent_id])}:")
                say(f"  {event.speech.text}")
            case "action":
                self.act(event.action)
            case "turn_ended" if event.turn_id == self._turn:
                if event.turn_ended.outcome == TurnEnded.OUTCOME_FAILED:
                    warn("  (That broke off.)")
            case "poll_started":
                self.polls.append(event.poll_started)
            case "discussion_started" if event.discussion_started.kind != Discussion.KIND_FOLLOW_UP:
                self._announce(event.discussion_started)
            case "discussion_ended" if self.discussing:
                self.discussing = False
                say("The discussion is over.")
            case "problem":
                self._problem = event.problem.message
            case "floor_returned":
                # An unanswered question's problem is raised instead.
                if self._problem and not event.floor_returned.unanswered_question_ids:
                    warn(self._problem)
                self.waiting, self._problem = event.floor_returned.waiting, ""

    def act(self, action: Action) -> None:
        """Pointing means nothing in a terminal, and is left out."""
        match action.WhichOneof("kind"):
            case "board":
                self._draw(action.board)
            case "poll":
                self.polls.append(action.poll)
            case "discuss":
                self.offer = action.discuss

    def _draw(self, change: BoardChange) -> None:
        before = self._board.blocks
        self._board.apply(change)
        if new := [block for block in self._board.blocks if block not in before]:
            scenes.show_board(new)
        elif len(self._board.blocks) < len(before):
            say("  (A drawing is rubbed out.)" if self._board.blocks else "  (The board is cleared.)")

    def _announce(self, discussion: Discussion) -> None:
        self.discussing, self.offer = True, None
        if discussion.kind == Discussion.KIND_DEBATE:
            say(f"Debate: {discussion.topic}")
            say(f"For: {self._named(discussion.for_agent_ids)}")
            say(f"Against: {self._named(discussion.against_agent_ids)}")
        else:
            say(f"Discussion: {discussion.topic}")

    def _named(self, agent_ids: Iterable[str]) -> str:
        return ", ".join(self._names.get(each, each) for each in agent_ids)
