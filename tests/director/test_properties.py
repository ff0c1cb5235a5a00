"""Random members, agents and model replies, with the promises checked on every decision."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from classmesh.platform.errors import ClassmeshError
from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.cue_pb2 import Action, CallOnLearner, HandOver
from classmesh.v1.room_pb2 import Called, Discussion, Heard, Position, RoomSettings, TurnGranted
from classmesh_director import discussion, floor
from tests.director.simulation import CAST, HOST, PUPILS, Simulation

PICKS = ["the_end", "the_end", "the_learner", "leo", "leo", "teacher", "nobody", "", '{"next": 7}']


class Checked(Simulation):
    def direct(self, pick=""):
        while decision := self.decision(pick):
            for event in decision:
                self.check(event)
                self.log(event)

    def check(self, event):
        state, grant = self.state, event.turn_granted
        asking = state.having("open")
        if event.HasField("discussion_ended"):
            assert not asking + state.having("unanswered"), "ended with a question open"
        if event.HasField("floor_returned"):
            assert [each.id for each in asking] == event.floor_returned.unanswered_question_ids
            assert all(each.failures for each in asking), "a question was dropped untried"
        if not event.HasField("turn_granted"):
            return
        assert state.floor is None, "two speakers"
        assert not (state.held or state.ended)
        assert len(state.unplayed) < 2, "more than one turn prepared"
        assert bool(grant.question_ids) == bool(asking), "a question was passed over"
        cast = floor.speakers(state, self.lesson.cast)
        assert grant.agent_id in [agent.id for agent in cast]
        if not state.discussion or grant.purpose != TurnGranted.PURPOSE_CONTRIBUTE:
            return
        spoken = discussion.spoken_turns(state)
        assert len(spoken) < discussion.turn_limit(state), "past the turn limit"
        chosen_by_host = state.called and state.called.agent_id
        if state.discussion.kind != Discussion.KIND_DEBATE and len(cast) > 1 and not chosen_by_host:
            counts = Counter(turn.agent_id for turn in spoken)
            assert counts[grant.agent_id] - min(counts[agent.id] for agent in cast) < 2, "hogging"
            heard = [turn for turn in state.turns.values() if turn.text and not turn.failed]
            assert not heard or heard[-1].agent_id != grant.agent_id, "twice running"


def settings(rng):
    return {
        "mode": rng.choice([1, 1, 2, 2, 3]),
        "policy": rng.choice([1, 1, 2, 3, 4, 5]),
        "turn_limit": rng.choice([0, 2, 5, 12]),
        "auto_answer": rng.random() < 0.6,
    }


def member_acts(room, rng):
    state, paced = room.state, rng.random() < 0.5
    turn = rng.choice(list(state.turns)[-2:] or [""])
    heard = Heard(turn_id=rng.choice([turn, ""]), cue_count=rng.randrange(3))
    ask = rooms.AskRequest(
        text=rng.choice(["Why?", "How?", "@Leo why?", "What of 3?"]), heard=heard, paced=paced
    )
    request = rng.choice(
        [
            ask,
            ask,
            rooms.StartDiscussionRequest(
                discussion=Discussion(topic="T", kind=rng.choice([1, 1, 2]), paced=paced)
            ),
            rooms.StartDiscussionRequest(discussion=Discussion(topic="T", paced=paced)),
            rooms.CallOnRequest(called=Called(agent_id=rng.choice(["", "", "leo"]))),
            rooms.CallOnRequest(),
            rooms.FinishTurnRequest(turn_id=turn),
            rooms.FinishTurnRequest(turn_id=turn),
            rooms.UpdateQuestionRequest(
                question_id=rng.choice([*state.questions, ""]), status=rng.choice([1, 3])
            ),
            rng.choice(
                [
                    rooms.MoveRequest(position=Position(scene_number=2), heard=heard),
                    rooms.EndDiscussionRequest(heard=heard),
                    rooms.HoldFloorRequest(held=not state.held and rng.random() < 0.5),
                    rooms.RetryQuestionsRequest(),
                    rooms.UpdateRoomSettingsRequest(settings=RoomSettings(**settings(rng))),
                ]
            ),
        ]
    )
    with suppress(ClassmeshError):
        room.send(request, rng.choice([HOST, HOST, HOST, *PUPILS] if request is ask else [HOST] * 9 + PUPILS))


def agent_acts(room, rng):
    if rng.random() < 0.85:
        room.say()
        if rng.random() < 0.2:
            room.say(
                rng.choice([Action(hand_over=HandOver(agent_id="leo")), Action(call_on=CallOnLearner())])
            )
        if rng.random() < 0.8:
            room.end_turn()
    else:
        room.fail(retryable=rng.random() < 0.8)


def run(seed):
    rng = random.Random(seed)
    room = Checked(CAST[: rng.choice([1, 2, 3, 4, 4, 4])], **settings(rng))
    for _ in range(150):
        if room.state.floor and rng.random() < 0.8:
            agent_acts(room, rng)
        else:
            member_acts(room, rng)
        # The director may lag behind several events.
        if rng.random() < 0.8:
            room.direct(rng.choice(PICKS))

    # Once agents and the player work again, every question that was let through is answered.
    room.send(rooms.HoldFloorRequest(held=False))
    for _ in range(2):
        room.send(rooms.RetryQuestionsRequest())
        for _ in range(100):
            if not (room.play(rng.choice(PICKS)) or room.state.unplayed):
                break
            room.send(rooms.FinishTurnRequest(turn_id=list(room.state.turns)[-1]))
    assert not room.state.having("open", "unanswered"), "a question was never answered"
    assert room.state.returned, "the floor was never returned"
    return room


def test_no_promise_is_broken_in_300_random_classes():
    played = [run(seed) for seed in range(300)]
    assert sum(len(room.choices) for room in played) > 300


def test_the_checks_notice_a_broken_rule(monkeypatch):
    monkeypatch.setattr(discussion, "MOST_AHEAD", 99)
    with pytest.raises(AssertionError, match="hogging"):
        for seed in range(300):
            run(seed)
