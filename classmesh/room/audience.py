"""Who may be in a room, and what each of them may receive."""

from copy import deepcopy

from classmesh.platform.identity import derived_id
from classmesh.room.state import RoomState
from classmesh.v1.common_pb2 import ACCESS_TEACHER, Person
from classmesh.v1.room_pb2 import RoomEvent


def private_chat_id(school_id: str, room_id: str, person_id: str) -> str:
    return derived_id(school_id, person_id, "private chat", room_id)


def admitted(state: RoomState, person: Person) -> bool:
    room = state.room
    return bool(room.id) and (
        person.id == room.host_id or person.access >= ACCESS_TEACHER or person.guest_room_id == room.id
    )


def removed(state: RoomState, person: Person) -> bool:
    return person.id in state.members and state.members[person.id].removed


def marks_released(state: RoomState, scene_id: str, scene_count: int) -> bool:
    """Whether the class is done with a quiz: the host has shown its keys, or the lesson is over."""
    return state.ended or state.position.scene_number > scene_count or scene_id in state.released


def as_seen_by(person: Person, state: RoomState, event: RoomEvent) -> RoomEvent | None:
    """The event, a copy without what the person may not know, or nothing."""
    if event.WhichOneof("kind") in ("summarized", "rested"):
        return None
    if person.access >= ACCESS_TEACHER:
        return event
    if event.audience and person.id not in (*event.audience, state.room.host_id):
        return None
    seen = event
    if event.asked.queued and person.id not in (event.asked.person_id, state.room.host_id):
        (seen := deepcopy(event)).asked.ClearField("text")
    elif event.action.HasField("note"):
        # The empty action keeps the turn's cues numbered without a gap.
        (seen := deepcopy(event)).action.ClearField("note")
    elif event.action.poll.HasField("key"):
        (seen := deepcopy(event)).action.poll.ClearField("key")
    elif event.poll_started.HasField("key"):
        (seen := deepcopy(event)).poll_started.ClearField("key")
    return seen
