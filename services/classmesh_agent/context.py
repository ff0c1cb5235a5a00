"""What an agent knows when it takes a turn: only what was said to the class, or addressed to it."""

import asyncio
from dataclasses import dataclass

from classmesh.bus.v1.materials_pb2 import SearchPassagesRequest, SearchPassagesResponse
from classmesh.bus.v1.scripts_pb2 import CompileRequest
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import system
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.platform.telemetry import log as logger
from classmesh.room.audience import marks_released
from classmesh.room.board import Board, board_at
from classmesh.room.log import RoomLog, Rooms
from classmesh.room.state import Question, RoomState, Turn
from classmesh.script.targets import targets
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.learning_service_pb2 import Attempt, ListAttemptsRequest, ListAttemptsResponse
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.material_service_pb2 import Passage
from classmesh.v1.room_pb2 import Position, RoomSettings

_PASSAGES = 4
# With no model, their sentences are ranked again.
_PASSAGES_TO_QUOTE = 30
_ATTEMPTS = 3
# An answer without the quiz results is better than a late one.
_ATTEMPTS_WAIT_S = 1.0


@dataclass
class Context:
    lesson: Lesson
    turn: Turn
    agent: Agent
    # The room that the turn is in, and its class. They differ only in a private chat.
    room: RoomState
    classroom: RoomState
    passages: list[Passage]
    # The learner's, newest first.
    attempts: list[Attempt]

    @property
    def private(self) -> bool:
        return self.room is not self.classroom

    @property
    def questions(self) -> list[Question]:
        return [self.room.questions[each] for each in self.turn.question_ids]

    @property
    def learner_id(self) -> str:
        """Whoever asked, or else the host."""
        return self.questions[0].asked.person_id if self.questions else self.room.room.host_id

    @property
    def position(self) -> Position:
        return self.questions[-1].asked.position if self.questions else self.turn.position

    @property
    def scene(self) -> Scene:
        number = self.position.scene_number
        return next((scene for scene in self.lesson.scenes if scene.number == number), Scene())

    @property
    def board(self) -> Board:
        turns = [
            (turn.position.cue_index, turn.cues)
            for turn in self.classroom.turns.values()
            if turn.position.scene_number == self.position.scene_number and turn is not self.turn
        ]
        return board_at(list(self.scene.narration), self.position.cue_index, turns)

    @property
    def cast(self) -> list[Agent]:
        """The other agents that it can address."""
        if self.private or self.room.settings.mode == RoomSettings.MODE_TEACHER_ONLY:
            return []
        return [agent for agent in self.lesson.cast if agent.id != self.agent.id]

    @property
    def person_names(self) -> list[str]:
        members = self.room.members.values()
        return [member.name for member in members if not (member.removed or member.muted)]

    @property
    def query(self) -> str:
        """What the turn is about, for searching."""
        if self.questions:
            return "\n".join(question.asked.text for question in self.questions)
        return self.room.discussion.topic if self.room.discussion else self.scene.title

    def setting(self) -> CompileRequest:
        """What its actions can act on. The prompt offers them from this, and they are checked against it."""
        scene, board = self.scene, self.board
        ahead = (cue.action.reveal.target for cue in scene.narration[self.position.cue_index :])
        return CompileRequest(
            language=self.lesson.language,
            agent=self.agent,
            cast=self.cast,
            person_names=self.person_names,
            targets=targets(scene),
            hidden=filter(None, ahead),
            videos=[block.id for block in scene.slide.blocks if block.HasField("video")],
            board=board.blocks,
            board_open=board.open,
            scene_count=self.lesson.scene_count,
            discussing=self.room.discussion is not None,
            live=True,
            silent=self.private,
        )


async def gather_context(mesh: Mesh, log: RoomLog, turn: Turn) -> Context:
    caller = system(log.school_id)
    lesson = await mesh.part(Lessons).get(log.school_id, log.state.room.lesson_id)
    agent = next((agent for agent in lesson.cast if agent.id == turn.agent_id), None)
    if agent is None and lesson.cast:
        # Retryable, so that the director hands the turn to someone who is still there.
        raise ClassmeshError(Code.ABORTED, "AGENT_LEFT", "That speaker has left the cast.")
    if agent is None:
        message = "The lesson has no such speaker yet. Ask again once its first scene is ready."
        raise ClassmeshError(Code.FAILED_PRECONDITION, "NO_CAST", message)
    classroom = await mesh.part(Rooms).class_of(log)
    context = Context(lesson, turn, agent, log.state, classroom.state, [], [])
    if context.private:
        # It reads the class's screen, but must not point or draw on it.
        context.agent = Agent()
        context.agent.CopyFrom(agent)
        context.agent.allowed_actions.CopyFrom(Agent.Actions())

    async def find_passages() -> None:
        if lesson.material_ids:
            limit = _PASSAGES if await mesh.part(Models).connected(log.school_id) else _PASSAGES_TO_QUOTE
            search = SearchPassagesRequest(material_ids=lesson.material_ids, query=context.query, limit=limit)
            context.passages += (await mesh.call(caller, search, SearchPassagesResponse)).passages

    async def find_attempts() -> None:
        theirs = ListAttemptsRequest(
            room_id=classroom.room_id, person_id=context.learner_id, page_size=_ATTEMPTS
        )
        try:
            async with asyncio.timeout(_ATTEMPTS_WAIT_S):
                found = (await mesh.call(caller, theirs, ListAttemptsResponse)).attempts
            # An agent must not know a key that a pupil in a shared class may not have yet.
            context.attempts += [
                attempt
                for attempt in found
                if not classroom.state.members
                or marks_released(classroom.state, attempt.scene_id, lesson.scene_count)
            ]
        except (TimeoutError, ClassmeshError):
            logger.warning("answering without quiz results")

    await asyncio.gather(find_passages(), find_attempts())
    return context
