"""classmesh class join: a class in the terminal, at the reader's own pace."""

import asyncio
import re
import signal
import sys
import unicodedata
from argparse import Namespace
from contextlib import aclosing, suppress
from string import ascii_uppercase

from classmesh.cli import scenes
from classmesh.cli.classes import Transcript, follow_answer
from classmesh.cli.output import say, warn, working
from classmesh.client import ClassmeshError, Client, Code
from classmesh.v1.learning_service_pb2 import Answer
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.quiz_pb2 import Question
from classmesh.v1.room_pb2 import Position, Room

_HELP = "Enter goes on. Type a question to ask it. /back, /go N, /again and /quit also work."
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

    async def run(self) -> None:
        number = await self._last_place()
        scenes.show_heading(self._lesson)
        say(_HELP)
        while scene := await self._scene(number):
            await self._client.move(self._room.id, number)
            scenes.show_scene(self._lesson, scene)
            if scene.quiz.questions:
                await self._quiz(scene)
            number = await self._discuss(scene)
        say("\nThat is the end of the class.")

    async def _last_place(self) -> int:
        number = 1
        async with aclosing(self._client.watch_room(self._room.id)) as events:
            async for event in events:
                if event.HasField("caught_up"):
                    break
                number = event.moved.position.scene_number or event.asked.position.scene_number or number
        return number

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

    async def _discuss(self, scene: Scene) -> int:
        """Takes questions on a scene, and returns the number of the scene to show next."""
        while typed := _prompt("\n> "):
            match typed.split():
                case ["/back"]:
                    return max(1, scene.number - 1)
                case ["/again"]:
                    return scene.number
                case ["/go", number] if number.isdecimal() and 1 <= int(number) <= self._lesson.scene_count:
                    return int(number)
                case _ if typed.startswith("/"):
                    say(f"{_HELP} The scenes are 1 to {self._lesson.scene_count}.")
                case _:
                    await self._ask(scene, typed)
        return scene.number + 1

    async def _ask(self, scene: Scene, text: str) -> None:
        # The whole narration is on the screen.
        position = Position(scene_number=scene.number, cue_index=max(0, len(scene.narration) - 1))
        try:
            events = self._client.ask(self._room.id, text, position=position)
            await follow_answer(events, Transcript(self._lesson).show)
        except ClassmeshError as error:
            warn(error.message)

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
