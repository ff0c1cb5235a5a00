"""Model-labelled moments of a class, each folded into a room's state. en.toml explains the format."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from classmesh.room.cast import TEACHER, mentioned
from classmesh.room.fold import fold
from classmesh.room.state import RoomState
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.cue_pb2 import Speech
from classmesh.v1.room_pb2 import Asked, Discussion, Room, RoomEvent, RoomSettings, TurnEnded, TurnGranted

HUMAN = "human"
_LANGUAGES = ("en", "zh")
# Far enough off that no scenario is decided by the limit.
_TURN_LIMIT = 12
_ROUNDS = 3


@dataclass(frozen=True)
class Scenario:
    id: str
    language: str
    cast: list[Agent]
    # Who said each line: an agent's id, or HUMAN.
    speakers: list[str]
    state: RoomState
    # The labels, which neither the model nor the rules see.
    settled: bool
    answerers: list[str]


@cache
def scenarios() -> list[Scenario]:
    found = []
    for language in _LANGUAGES:
        data = tomllib.loads(files(__package__).joinpath(f"{language}.toml").read_text("utf-8"))
        cast = [Agent(**agent) for agent in data["cast"]]
        found += [
            _scenario(language, name, each, cast, data["human"]) for name, each in data["scenario"].items()
        ]
    return found


def _scenario(language: str, name: str, written: dict[str, Any], cast: list[Agent], human: str) -> Scenario:
    state, speakers = RoomState(), []
    discussion = Discussion(
        id=name, kind=f"KIND_{written.get('kind', 'open').upper()}", topic=written["topic"]
    )
    if discussion.kind == Discussion.KIND_DEBATE:
        sides = Discussion(opener_id=TEACHER, for_agent_ids=[cast[2].id], against_agent_ids=[cast[3].id])
        discussion.MergeFrom(sides)
        discussion.rounds = _ROUNDS
    fold(state, RoomEvent(opened=Room(id=name, host_id=HUMAN)))
    fold(state, RoomEvent(settings_changed=RoomSettings(turn_limit=_TURN_LIMIT)))
    if discussion.kind != Discussion.KIND_FOLLOW_UP:
        fold(state, RoomEvent(discussion_started=discussion))
    for number, line in enumerate(written["said"].strip().splitlines()):
        who, text = line.split(": ", 1)
        speakers.append(speaker := who.removesuffix(" answers"))
        if speaker == HUMAN:
            asked = Asked(question_id=str(number), person_id=HUMAN, person_name=human, text=text)
            asked.agent_id = (mentioned(cast, text) or Agent()).id
            fold(state, RoomEvent(asked=asked))
        else:
            _take_turn(state, speaker, text, answers=speaker != who)
    if discussion.kind == Discussion.KIND_FOLLOW_UP:
        fold(state, RoomEvent(discussion_started=discussion))
    settled, answerers = written.get("settled", False), written.get("answerers", [])
    return Scenario(f"{language}-{name}", language, cast, speakers, state, settled, answerers)


def _take_turn(state: RoomState, agent_id: str, text: str, *, answers: bool) -> None:
    purpose = TurnGranted.PURPOSE_CONTRIBUTE if state.turns else TurnGranted.PURPOSE_OPEN
    grant = TurnGranted(agent_id=agent_id, purpose=TurnGranted.PURPOSE_ANSWER if answers else purpose)
    if answers:
        grant.question_ids.extend(question.id for question in state.having("open"))
    turn_id = f"turn-{len(state.turns)}"
    fold(state, RoomEvent(turn_id=turn_id, turn_granted=grant))
    fold(state, RoomEvent(turn_id=turn_id, speech=Speech(text=text, agent_id=agent_id)))
    fold(state, RoomEvent(turn_id=turn_id, turn_ended=TurnEnded(outcome=TurnEnded.OUTCOME_COMPLETED)))
