"""What a discussion allows next, and how each policy chooses among that. Pure."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from classmesh.room.state import RoomState, Turn
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.room_pb2 import Discussion, DiscussionEnded, RoomSettings, TurnGranted

# These cannot be agents' ids, which have no underscore.
LEARNER = "the_learner"
END = "the_end"

TURN_LIMIT = 8
# A discussion has this many turns before it may end by choice.
LEAST_TURNS = 3
# After this many turns in a row by agents, the floor goes to the learner.
LONGEST_RUN = 4
# No agent gets further than this many turns ahead of the one who has said least.
MOST_AHEAD = 2
FOLLOW_UPS = 2
FAILURES = 3


@dataclass(frozen=True)
class Speak:
    agent_id: str
    purpose: TurnGranted.Purpose = TurnGranted.PURPOSE_CONTRIBUTE


@dataclass(frozen=True)
class Wait:
    pass


@dataclass(frozen=True)
class Close:
    reason: DiscussionEnded.Reason = DiscussionEnded.REASON_CONCLUDED
    problem: Problem | None = None


Step = Speak | Wait | Close


@dataclass(frozen=True)
class Choice:
    """The rules leave more than one way on, by agent id, LEARNER or END."""

    options: dict[str, Step]
    # For a reply that is late, unreadable or not among the options.
    fallback: Step


def turn_limit(state: RoomState) -> int:
    """The most turns that the discussion may have, answers to people aside."""
    assert state.discussion
    match state.discussion.kind:
        case Discussion.KIND_DEBATE:
            return state.discussion.rounds * 2 + 2
        case Discussion.KIND_FOLLOW_UP:
            return FOLLOW_UPS
        case _:
            return state.settings.turn_limit or TURN_LIMIT


def spoken_turns(state: RoomState) -> list[Turn]:
    return [
        turn for turn in state.discussion_turns if turn.text and not turn.failed and not turn.question_ids
    ]


def next_step(state: RoomState, cast: list[Agent]) -> Step | Choice:
    """`cast` starts with the teacher."""
    discussion, spoken = state.discussion, spoken_turns(state)
    assert discussion
    failures = list(takewhile(lambda turn: turn.failed and not turn.question_ids, reversed(state.run)))
    if failures and (len(failures) >= FAILURES or not (failures[0].problem or Problem()).retryable):
        return Close(DiscussionEnded.REASON_FAILED, failures[0].problem)
    limit = turn_limit(state)
    if discussion.kind == Discussion.KIND_FOLLOW_UP:
        return Close() if len(spoken) >= limit else _choose(state, cast, spoken, Close())
    if spoken and spoken[-1].purpose == TurnGranted.PURPOSE_SUM_UP:
        at_limit = discussion.kind == Discussion.KIND_OPEN and len(spoken) >= limit
        return Close(DiscussionEnded.REASON_TURN_LIMIT) if at_limit else Close()

    def chair(first: str, purpose: TurnGranted.Purpose) -> Speak:
        """The agent named, or after its failure the next of the cast."""
        ids = sorted((agent.id for agent in cast), key=lambda each: each != first)
        return Speak(ids[sum(turn.purpose == purpose for turn in failures) % len(ids)], purpose)

    debate = discussion.kind == Discussion.KIND_DEBATE
    summary = chair(discussion.opener_id if debate else cast[0].id, TurnGranted.PURPOSE_SUM_UP)
    if not spoken:
        return chair(discussion.opener_id, TurnGranted.PURPOSE_OPEN)
    if len(spoken) >= limit - 1 or (failures and failures[0].purpose == TurnGranted.PURPOSE_SUM_UP):
        return summary
    present = [agent.id for agent in cast]
    if state.called and state.called.agent_id in present:
        return Speak(state.called.agent_id)
    if state.settings.policy == RoomSettings.POLICY_MANUAL and not state.called:
        return Wait()
    if debate:
        pair, second = divmod(len(spoken) - 1, 2)
        side = [
            each
            for each in (discussion.against_agent_ids if second else discussion.for_agent_ids)
            if each in present
        ]
        return Speak(side[(pair + len(failures)) % len(side)]) if side else summary
    return _choose(state, cast, spoken, summary)


def _choose(state: RoomState, cast: list[Agent], spoken: list[Turn], ending: Step) -> Step | Choice:
    follow_up = isinstance(ending, Close)
    run = sum(bool(turn.text) for turn in state.run)
    allowed = _allowed(state, cast, spoken)
    if not allowed or run >= LONGEST_RUN:
        return ending if follow_up else Wait()
    if state.run and (last := state.run[-1]).whole:
        for action in last.actions("hand_over"):
            if any(agent.id == action.hand_over.agent_id for agent in allowed):
                return Speak(action.hand_over.agent_id)
    policy = state.settings.policy
    if policy == RoomSettings.POLICY_PRIORITY:
        allowed = sorted(allowed, key=lambda agent: -agent.priority)
    elif policy == RoomSettings.POLICY_RANDOM:
        random.Random(f"{state.settings.seed}/{len(state.turns)}").shuffle(allowed)
    fallback = ending if follow_up and spoken else Speak(allowed[0].id)
    if policy not in (RoomSettings.POLICY_MODEL, RoomSettings.POLICY_UNSPECIFIED) or len(cast) == 1:
        return fallback
    options: dict[str, Step] = {agent.id: Speak(agent.id) for agent in allowed}
    if run >= 2 and not follow_up:
        options[LEARNER] = Wait()
    if follow_up:
        options[END] = ending
    elif len(spoken) >= LEAST_TURNS:
        # Only the asker knows whether an answer was enough, so they get the floor again before the end.
        in_doubt = state.having("unanswered") or any(turn.question_ids for turn in state.run)
        options[END] = Wait() if in_doubt else ending
    return Choice(options, fallback) if len(options) > 1 else fallback


def _allowed(state: RoomState, cast: list[Agent], spoken: list[Turn]) -> list[Agent]:
    """Who may speak without hogging the floor, in turn order after the last speaker."""
    if len(cast) == 1:
        return [] if any(turn.text for turn in state.run) else cast
    last = next((turn for turn in reversed(state.turns.values()) if turn.text or turn.failed), None)
    heard = next((turn for turn in reversed(state.turns.values()) if turn.text and not turn.failed), None)
    resting = {turn.agent_id for turn in (last, heard) if turn}
    # An answer between two turns does not move the order on, or the teacher's neighbour would always be next.
    previous = next(
        (turn.agent_id for turn in reversed(state.discussion_turns) if not turn.question_ids), None
    )
    ids = [agent.id for agent in cast]
    start = ids.index(previous) + 1 if previous in ids else 0
    others = [agent for agent in cast[start:] + cast[:start] if agent.id not in resting]
    if not others and last and last.failed:
        others = [agent for agent in cast if agent.id == last.agent_id]
    counts = Counter(turn.agent_id for turn in spoken)
    least = min(counts[each] for each in ids)
    return [agent for agent in others if counts[agent.id] < least + MOST_AHEAD]
