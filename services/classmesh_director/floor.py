"""The rules of the floor. Pure: from a room's state, the events to log or a choice for a model.

In order: one speaker at a time; a held floor stays held; at most one turn waits behind the one on air;
questions come before all else; then whoever was called on; then the discussion; then the floor goes back.
"""

from collections.abc import Sequence

from classmesh.platform.identity import derived_id
from classmesh.room.cast import TEACHER
from classmesh.room.state import Question, RoomState, Turn
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.room_pb2 import (
    Discussion,
    DiscussionEnded,
    FloorReturned,
    RoomEvent,
    RoomSettings,
    TurnEnded,
    TurnGranted,
)
from classmesh_director.discussion import Choice, Close, Speak, Wait, next_step

# An agent has two tries at a question, and another agent the third.
TRIES = 3
QUESTIONS_A_TURN = 3


def speakers(state: RoomState, cast: Sequence[Agent]) -> list[Agent]:
    """The agents that may speak in this room, the one who answers by default first."""
    ordered = sorted(cast, key=lambda agent: agent.id != TEACHER) or [Agent(id=TEACHER)]
    if state.room.parent_room_id:
        return [next((agent for agent in ordered if agent.role == Agent.ROLE_ASSISTANT), ordered[0])]
    return ordered[:1] if state.settings.mode == RoomSettings.MODE_TEACHER_ONLY else ordered


def decide(state: RoomState, cast: Sequence[Agent], pick: str | None = None) -> list[RoomEvent] | Choice:
    """What must happen next. `pick` is a model's reply to a Choice, which the rules may overrule."""
    if state.floor:
        interrupted = TurnEnded(outcome=TurnEnded.OUTCOME_INTERRUPTED)
        return [RoomEvent(turn_id=state.floor.id, turn_ended=interrupted)] if state.floor.cut else []
    if state.ended or state.held or state.returned or len(state.unplayed) >= 2:
        return []
    cast = speakers(state, cast)
    waiting = state.having("open")
    if hopeful := [question for question in waiting if not _hopeless(question)]:
        return [_answer(state, cast, hopeful)]
    if waiting:
        returned = FloorReturned(
            unanswered_question_ids=[each.id for each in waiting], waiting=state.discussion is not None
        )
        return [RoomEvent(problem=waiting[-1].failures[-1]), RoomEvent(floor_returned=returned)]
    last = state.run[-1] if state.run and state.run[-1].whole else None
    if (state.called and state.called.person_id) or (last and last.actions("call_on")):
        return _return(waiting=True)
    if state.discussion:
        return _discuss(state, cast, pick)
    return _after_answer(state, cast, last)


def _hopeless(question: Question) -> bool:
    return len(question.failures) >= TRIES or any(not problem.retryable for problem in question.failures)


def _answer(state: RoomState, cast: list[Agent], waiting: list[Question]) -> RoomEvent:
    first = waiting[0]
    theirs = [
        each.id
        for each in waiting
        if (each.asked.person_id, each.asked.agent_id) == (first.asked.person_id, first.asked.agent_id)
    ]
    speaker = next((agent for agent in cast if agent.id == first.asked.agent_id), cast[0])
    if len(first.failures) == TRIES - 1:
        staff = [agent for agent in cast if agent is not speaker and agent.role != Agent.ROLE_STUDENT]
        speaker = staff[0] if staff else speaker
    return _grant(state, speaker.id, TurnGranted.PURPOSE_ANSWER, theirs[:QUESTIONS_A_TURN])


def _after_answer(state: RoomState, cast: list[Agent], last: Turn | None) -> list[RoomEvent]:
    present = {agent.id for agent in cast}
    if state.called and state.called.agent_id in present:
        return [_grant(state, state.called.agent_id, TurnGranted.PURPOSE_CONTRIBUTE)]
    if state.run and (turn := state.run[-1]).failed and not turn.question_ids:
        return [RoomEvent(problem=turn.problem), *_return(waiting=False)]
    # Only an answer can bring in another agent, so agents cannot pass the floor round by themselves.
    if last and last.question_ids:
        for action in last.actions("hand_over"):
            if action.hand_over.agent_id in present - {last.agent_id}:
                return [_grant(state, action.hand_over.agent_id, TurnGranted.PURPOSE_CONTRIBUTE)]
        settings = state.settings
        if (
            settings.mode == RoomSettings.MODE_QUESTIONS
            and settings.policy != RoomSettings.POLICY_MANUAL
            and cast[1:]
        ):
            follow_up = Discussion(
                id=derived_id(last.id, "follow-up"),
                kind=Discussion.KIND_FOLLOW_UP,
                topic=state.questions[last.question_ids[-1]].asked.text[:500],
                position=state.position,
                paced=state.paced,
            )
            return [RoomEvent(discussion_started=follow_up)]
    return _return(waiting=False)


def _discuss(state: RoomState, cast: list[Agent], pick: str | None) -> list[RoomEvent] | Choice:
    step = next_step(state, cast)
    if isinstance(step, Choice):
        if pick is None:
            return step
        step = step.options.get(pick, step.fallback)
    match step:
        case Speak(agent_id, purpose):
            return [_grant(state, agent_id, purpose)]
        case Wait():
            return _return(waiting=True)
        case Close(reason, problem):
            if state.having("unanswered"):
                return _return(waiting=True)
            if state.unplayed:
                # Until its last words have been heard, a learner can still join in.
                return []
            ended = RoomEvent(discussion_ended=DiscussionEnded(reason=reason))
            return [RoomEvent(problem=problem), ended] if problem else [ended]


def _return(*, waiting: bool) -> list[RoomEvent]:
    return [RoomEvent(floor_returned=FloorReturned(waiting=waiting))]


def _grant(
    state: RoomState, agent_id: str, purpose: TurnGranted.Purpose, questions: Sequence[str] = ()
) -> RoomEvent:
    grant = TurnGranted(agent_id=agent_id, question_ids=questions, purpose=purpose)
    return RoomEvent(turn_id=derived_id(state.room.id, len(state.turns)), turn_granted=grant)
