"""classmesh class join: a class in the terminal, at the reader's own pace."""

import asyncio
import re
import signal
import sys
import unicodedata
from argparse import Namespace
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from string import ascii_uppercase

from classmesh.cli import scenes
from classmesh.cli.classes import Transcript, follow_floor
from classmesh.cli.output import plain, say, warn, working
from classmesh.client import ClassmeshError, Client, Code
from classmesh.room.board import board_at
from classmesh.room.cast import addressed, role_name
from classmesh.room.fold import fold
from classmesh.room.state import RoomState
from classmesh.v1.cue_pb2 import Offer
from classmesh.v1.learning_service_pb2 import Answer
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.quiz_pb2 import Question
from classmesh.v1.room_pb2 import Discussion, Position, Room, RoomEvent

_HELP = (
    "Enter goes on. Type a question to ask it; @Name picks who answers, and /cast lists them.\n"
    "/discuss TOPIC, /debate MOTION, /call NAME, /end, /back, /go N, /again and /quit also work."
)
_MARKING_S = 60


def read_choices(typed: str, question: Question) -> list[int] | None:
    """The options that "b", "A, C", "ac" or "1 3" name, or None if that is no answer to this question."""
    choices = set()
    for word in re.findall(r"[0-9]{1,3}|[^\W_]", unicodedata.normalize("NFKC", typed).upper()):
        choices.add(int(word) - 1 if word.isdecimal() else ascii_uppercase.find(word))
    if not choices or not choices <= set(range(len(question.options))):
        return None
    return sorted(choices) if question.kind == Question.KIND_MULTIPLE or len(choices) == 1 else None


def _prompt(label: str) -> str:
    """Blocks the event loop, which has nothing to do meanwhile. Raises EOFError when the learner leaves."""
    # asyncio's own handler would hold Ctrl-C back until Enter.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        typed = input(label).encode(errors="replace").decode().strip()
    except (KeyboardInterrupt, EOFError):
        say()
        raise EOFError from None
    finally:
        signal.signal(signal.SIGINT, handler)
    if not sys.stdin.isatty():
        say(typed)
    if typed == "/quit":
        raise EOFError
    return typed


async def join(client: Client, args: Namespace) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing)
    room = await client.get_room(args.room_id)
    try:
        await Classroom(client, room, await client.get_lesson(room.lesson_id)).run()
    except EOFError:
        say(f"Your place is kept. Come back with: classmesh class join {room.id}")


class Classroom:
    def __init__(self, client: Client, room: Room, lesson: Lesson) -> None:
        self._client = client
        self._room = room
        self._lesson = lesson
        self._transcript = Transcript(lesson)
        self._folded, self._cursor = RoomState(), ""

    async def run(self) -> None:
        state = await self._state()
        number = state.position.scene_number
        scenes.show_heading(self._lesson)
        say(_HELP)
        while scene := await self._scene(number):
            await self._client.move(self._room.id, number)
            scenes.show_scene(self._lesson, scene)
            self._take_up(scene, state)
            if scene.quiz.questions:
                await self._quiz(scene)
            number = await self._talk(scene)
            state = await self._state()
        say("\nThat is the end of the class.")

    async def _state(self) -> RoomState:
        """The class so far. Only what is new is read."""
        async with aclosing(self._client.watch_room(self._room.id, cursor=self._cursor)) as events:
            async for event in events:
                if event.HasField("caught_up"):
                    break
                self._cursor = event.cursor or self._cursor
                fold(self._folded, event)
        return self._folded

    def _take_up(self, scene: Scene, state: RoomState) -> None:
        """Shows the scene's board, and whatever in it still awaits the learner."""
        turns = [turn for turn in state.turns.values() if turn.position.scene_number == scene.number]
        cues = list(scene.narration)
        board = board_at(cues, len(cues), [(turn.position.cue_index, turn.cues) for turn in turns])
        if board.blocks:
            scenes.show_board(board.blocks)
        talk = self._transcript = Transcript(self._lesson, board)
        for cue in cues:
            voted = (cue.action.poll.id, self._room.host_id) in state.votes
            if not (voted or cue.action.HasField("board")):
                talk.act(cue.action)
        if state.discussion:
            talk.show(RoomEvent(discussion_started=state.discussion))
            talk.waiting = True

    async def _scene(self, number: int) -> Scene | None:
        """Waits while the scene is being written. None is past the end."""

        def find() -> Scene | None:
            return next((scene for scene in self._lesson.scenes if scene.number == number), None)

        def settled() -> bool:
            if self._lesson.state in (Lesson.STATE_READY, Lesson.STATE_FAILED):
                return True
            if scene := find():
                return scene.state >= Scene.STATE_VOICING
            return self._lesson.state == Lesson.STATE_WRITING

        if not settled():
            with working(f"Scene {number} is being written"):
                async with aclosing(self._client.watch_lesson(self._lesson.id)) as events:
                    async for _ in events:
                        self._lesson = await self._client.get_lesson(self._lesson.id)
                        if settled():
                            break
        if not self._lesson.scenes and self._lesson.HasField("problem"):
            raise ClassmeshError.from_problem(Code.ABORTED, self._lesson.problem)
        return find()

    async def _talk(self, scene: Scene) -> int:
        """Takes questions, votes and commands, and returns the number of the scene to show next."""
        talk, room_id = self._transcript, self._room.id
        # The whole narration is on the screen.
        place = Position(scene_number=scene.number, cue_index=len(scene.narration))
        while True:
            typed = _prompt(self._invitation())
            command, _, rest = " ".join(typed.split()).partition(" ")
            poll = talk.polls[0] if talk.polls else None
            try:
                if poll and (choices := read_choices(typed, Question(options=poll.options))):
                    del talk.polls[0]
                    scenes.show_vote(poll, await self._client.vote(room_id, poll.id, choices[0]))
                elif poll and not typed:
                    del talk.polls[0]
                elif talk.waiting and not typed:
                    await self._follow(self._client.call_on(room_id))
                elif (number := self._destination(scene, command, rest)) is not None:
                    if talk.discussing:
                        await self._follow(self._client.end_discussion(room_id))
                    return number
                elif command == "/end":
                    await self._follow(self._client.end_discussion(room_id))
                elif command in ("/discuss", "/debate"):
                    offer = Offer(topic=rest) if rest else talk.offer or Offer(topic=scene.title)
                    discussion = Discussion(topic=offer.topic, opener_id=offer.agent_id, position=place)
                    if command == "/debate":
                        discussion.kind, discussion.opener_id = Discussion.KIND_DEBATE, ""
                    await self._follow(self._client.discuss(room_id, discussion))
                elif command == "/call" and (agents := addressed(self._lesson.cast, rest)):
                    await self._follow(self._client.call_on(room_id, agents[0].id))
                elif command in ("/cast", "/call"):
                    for agent in self._lesson.cast:
                        say(f"@{agent.name}: {', '.join([role_name(agent), *agent.skills])}")
                elif command.startswith("/"):
                    say(f"{_HELP} The scenes are 1 to {self._lesson.scene_count}.")
                else:
                    await self._follow(self._client.ask(room_id, typed, position=place))
            except ClassmeshError as error:
                warn(error.message)

    def _invitation(self) -> str:
        """Shows what awaits the learner, and returns the prompt for it."""
        talk = self._transcript
        if talk.polls:
            scenes.show_poll(talk.polls[0])
            return "One letter, or Enter to skip: "
        if talk.waiting:
            return f"\nYour turn. Enter passes{', /end ends the discussion' * talk.discussing}.\n> "
        if talk.offer:
            return f"\nType /discuss to talk about this: {plain(talk.offer.topic)}\n> "
        return "\n> "

    def _destination(self, scene: Scene, command: str, rest: str) -> int | None:
        if command == "/go" and rest.isdecimal() and 1 <= int(rest[:9]) <= self._lesson.scene_count:
            return int(rest[:9])
        return {"": scene.number + 1, "/back": max(1, scene.number - 1), "/again": scene.number}.get(command)

    async def _follow(self, events: AsyncGenerator[RoomEvent]) -> None:
        await follow_floor(events, self._transcript.show)

    async def _quiz(self, scene: Scene) -> None:
        say("\nEnter alone skips a question.")
        answers = []
        for number, question in enumerate(scene.quiz.questions, 1):
            scenes.show_question(number, question)
            if answer := _take_answer(question):
                answers.append(answer)
        if not answers:
            return
        attempt = await self._client.submit_answers(self._room.id, scene.id, answers)
        with working("Marking"), suppress(TimeoutError):
            attempt = await asyncio.wait_for(self._client.marked_attempt(attempt.id), _MARKING_S)
        say()
        for number, mark in enumerate(attempt.marks, 1):
            scenes.show_mark(number, mark)


def _take_answer(question: Question) -> Answer | None:
    hints = {Question.KIND_SINGLE: "One letter", Question.KIND_MULTIPLE: "All the letters that apply"}
    while typed := _prompt(f"{hints.get(question.kind, 'Your answer')}: "):
        if question.options:
            if choices := read_choices(typed, question):
                return Answer(question_id=question.id, choices=choices)
            say(f"Choose from A to {ascii_uppercase[len(question.options) - 1]}.")
        elif len(typed) > 4000:
            say("An answer can have at most 4,000 characters.")
        else:
            return Answer(question_id=question.id, text=typed)
    return None
