"""The rules of the floor. Pure: a room's state in, the events to log out."""

from collections.abc import Sequence

from classmesh.platform.identity import derived_id
from classmesh.room.fold import Question, RoomState
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.room_pb2 import FloorReturned, RoomEvent, TurnEnded, TurnGranted

TEACHER = "teacher"
# The teacher has two tries at a question, and an assistant the third.
TRIES = 3
QUESTIONS_A_TURN = 3


def decide(state: RoomState, cast: Sequence[Agent]) -> list[RoomEvent]:
    """What must happen next. Empty while an agent is speaking or the floor is the learner's."""
    if state.floor:
        if not state.floor.cut:
            return []
        return [
            RoomEvent(turn_id=state.floor.id, turn_ended=TurnEnded(outcome=TurnEnded.OUTCOME_INTERRUPTED))
        ]
    waiting = state.open_questions()
    if hopeful := [question for question in waiting if not _hopeless(question)]:
        return [_grant(state, cast, hopeful)]
    if state.returned:
        return []
    returned = RoomEvent(floor_returned=FloorReturned(unanswered_question_ids=[each.id for each in waiting]))
    return [RoomEvent(problem=waiting[-1].failures[-1]), returned] if waiting else [returned]


def _hopeless(question: Question) -> bool:
    return len(question.failures) >= TRIES or any(not problem.retryable for problem in question.failures)


def _grant(state: RoomState, cast: Sequence[Agent], waiting: list[Question]) -> RoomEvent:
    first = waiting[0]
    theirs = [each.id for each in waiting if each.asked.person_id == first.asked.person_id]
    speaker = TEACHER
    if len(first.failures) == TRIES - 1:
        speaker = next((agent.id for agent in cast if agent.role == Agent.ROLE_ASSISTANT), TEACHER)
    return RoomEvent(
        turn_id=derived_id(state.room.id, len(state.turns)),
        turn_granted=TurnGranted(agent_id=speaker, question_ids=theirs[:QUESTIONS_A_TURN]),
    )
