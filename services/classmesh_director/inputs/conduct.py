"""How the host runs a class."""

from classmesh.platform.errors import invalid, not_found
from classmesh.platform.identity import id_for_request
from classmesh.room.cast import addressed
from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.cue_pb2 import Note
from classmesh.v1.room_pb2 import (
    ClassEnded,
    Discussion,
    DiscussionEnded,
    FloorHeld,
    Moved,
    RoomEvent,
    RoomSettings,
    TurnPlayed,
)
from classmesh_director.inputs.scope import Scope, not_now, text_of

_ROUNDS = 2


def move(scope: Scope, request: rooms.MoveRequest) -> RoomEvent:
    scope.require_host()
    return RoomEvent(moved=Moved(position=scope.position(request.position), heard=scope.heard(request.heard)))


def finish_turn(scope: Scope, request: rooms.FinishTurnRequest) -> RoomEvent:
    scope.require_host()
    if request.turn_id not in scope.state.turns:
        raise not_found("turn")
    return RoomEvent(turn_id=request.turn_id, turn_played=TurnPlayed())


def checked_settings(settings: RoomSettings) -> RoomSettings:
    if settings.turn_limit and not 2 <= settings.turn_limit <= 40:
        raise invalid("BAD_TURN_LIMIT", "A discussion can have from 2 to 40 turns.")
    if settings.mode not in RoomSettings.Mode.values() or settings.policy not in RoomSettings.Policy.values():
        raise invalid("BAD_SETTINGS", "There is no such mode or policy.")
    return settings


def update_settings(scope: Scope, request: rooms.UpdateRoomSettingsRequest) -> RoomEvent:
    scope.require_host()
    return RoomEvent(settings_changed=checked_settings(request.settings))


def start_discussion(scope: Scope, request: rooms.StartDiscussionRequest) -> RoomEvent:
    scope.require_host()
    scope.require_model()
    wanted, cast = request.discussion, scope.cast
    if scope.state.discussion:
        raise not_now("DISCUSSION_UNDER_WAY", "End the discussion that is under way first.")
    debate = wanted.kind == Discussion.KIND_DEBATE
    role = Agent.ROLE_MODERATOR if debate else Agent.ROLE_STUDENT
    discussion = Discussion(
        id=id_for_request(scope.caller, "discussion", request.request_id),
        kind=Discussion.KIND_DEBATE if debate else Discussion.KIND_OPEN,
        topic=text_of(wanted.topic, "topic", 500),
        opener_id=scope.agent_id(wanted.opener_id)
        or next((a.id for a in cast if a.role == role), cast[0].id),
        position=scope.position(wanted.position if wanted.HasField("position") else None),
        paced=wanted.paced,
    )
    if debate:
        _take_sides(scope, wanted, discussion)
    return RoomEvent(discussion_started=discussion)


def _take_sides(scope: Scope, wanted: Discussion, debate: Discussion) -> None:
    if not 0 <= wanted.rounds <= 10:
        raise invalid("BAD_ROUNDS", "A debate can have from 1 to 10 rounds.")
    debate.rounds = wanted.rounds or _ROUNDS
    sides = [
        [scope.agent_id(each) for each in side] for side in (wanted.for_agent_ids, wanted.against_agent_ids)
    ]
    if not any(sides):
        others = [agent.id for agent in reversed(scope.cast) if agent.id != debate.opener_id]
        sides = [others[::2], others[1::2]]
    everyone = [debate.opener_id, *sides[0], *sides[1]]
    if not all(sides) or not all(everyone) or len(set(everyone)) < len(everyone):
        raise invalid(
            "BAD_SIDES", "A debate needs a moderator and two sides, with a different agent in each place."
        )
    debate.for_agent_ids.extend(sides[0])
    debate.against_agent_ids.extend(sides[1])


def end_discussion(scope: Scope, request: rooms.EndDiscussionRequest) -> RoomEvent:
    scope.require_host()
    ended = DiscussionEnded(reason=DiscussionEnded.REASON_STOPPED, heard=scope.cutting(request.heard))
    return RoomEvent(discussion_ended=ended)


def call_on(scope: Scope, request: rooms.CallOnRequest) -> RoomEvent:
    scope.require_host()
    called = request.called
    if called.agent_id and called.person_id:
        raise invalid("BAD_CALL", "Call on an agent or a person, not both.")
    if scope.agent_id(called.agent_id):
        scope.require_model()
    if called.person_id and called.person_id not in scope.state.members:
        raise not_found("member")
    return RoomEvent(called=called)


def hold_floor(scope: Scope, request: rooms.HoldFloorRequest) -> RoomEvent:
    scope.require_host()
    return RoomEvent(
        floor_held=FloorHeld(held=request.held, heard=scope.cutting(request.heard) if request.held else None)
    )


def send_note(scope: Scope, request: rooms.SendNoteRequest) -> RoomEvent:
    scope.require_host()
    if not (agents := addressed(scope.lesson.cast, request.to)):
        raise invalid("BAD_AGENT", "No agent has that name, role or skill.")
    note = Note(agent_ids=[agent.id for agent in agents], text=text_of(request.text, "note", 500))
    return RoomEvent(noted=note, audience=[scope.caller.id])


def end_class(scope: Scope, request: rooms.EndClassRequest) -> RoomEvent:
    scope.require_host()
    if scope.state.having("queued", "open", "unanswered") and not request.dismiss_questions:
        raise not_now("QUESTIONS_WAITING", "A question is still waiting. Answer or dismiss it first.")
    return RoomEvent(ended=ClassEnded())
