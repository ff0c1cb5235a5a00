"""What an agent knows when it takes a turn."""

import asyncio
from dataclasses import dataclass

from classmesh.bus.v1.materials_pb2 import SearchPassagesRequest, SearchPassagesResponse
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import system
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.telemetry import log as logger
from classmesh.room.fold import Question, Turn
from classmesh.room.log import RoomLog
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.learning_service_pb2 import Attempt, ListAttemptsRequest, ListAttemptsResponse
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.material_service_pb2 import Passage
from classmesh.v1.room_pb2 import Position

_PASSAGES = 4
_ATTEMPTS = 3
# An answer without the quiz results is better than a late one.
_ATTEMPTS_WAIT_S = 1.0


@dataclass(frozen=True)
class Context:
    lesson: Lesson
    agent: Agent
    position: Position
    questions: list[Question]
    # All that was said before this turn.
    history: list[Question | Turn]
    passages: list[Passage]
    # The asker's, newest first.
    attempts: list[Attempt]

    @property
    def scene(self) -> Scene:
        number = self.position.scene_number
        return next((scene for scene in self.lesson.scenes if scene.number == number), Scene())

    @property
    def query(self) -> str:
        return _query(self.questions)


def _query(questions: list[Question]) -> str:
    return "\n".join(question.asked.text for question in questions)


async def gather_context(mesh: Mesh, log: RoomLog, turn: Turn) -> Context:
    state, caller = log.state, system(log.school_id)
    questions = [state.questions[each] for each in turn.question_ids]
    history = [entry for entry in state.history if entry is not turn]
    lesson = await mesh.part(Lessons).get(log.school_id, state.room.lesson_id)
    agent = next((agent for agent in lesson.cast if agent.id == turn.agent_id), None)
    if agent is None:
        message = "The lesson has no teacher yet. Ask again once its first scene is ready."
        raise ClassmeshError(Code.FAILED_PRECONDITION, "NO_CAST", message)

    async def passages() -> list[Passage]:
        if not lesson.material_ids:
            return []
        search = SearchPassagesRequest(
            material_ids=lesson.material_ids, query=_query(questions), limit=_PASSAGES
        )
        return list((await mesh.call(caller, search, SearchPassagesResponse)).passages)

    async def attempts() -> list[Attempt]:
        asker = questions[0].asked.person_id
        theirs = ListAttemptsRequest(room_id=log.room_id, person_id=asker, page_size=_ATTEMPTS)
        try:
            async with asyncio.timeout(_ATTEMPTS_WAIT_S):
                return list((await mesh.call(caller, theirs, ListAttemptsResponse)).attempts)
        except (TimeoutError, ClassmeshError):
            logger.warning("answering without quiz results")
            return []

    found, marked = await asyncio.gather(passages(), attempts())
    return Context(lesson, agent, questions[-1].asked.position, questions, history, found, marked)
