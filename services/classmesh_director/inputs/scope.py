"""What an input is checked against."""

from dataclasses import dataclass

from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.room.state import RoomState
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.common_pb2 import Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Heard, Position
from classmesh_director.floor import speakers


def not_now(reason: str, message: str) -> ClassmeshError:
    return ClassmeshError(Code.FAILED_PRECONDITION, reason, message)


def not_allowed(reason: str, message: str) -> ClassmeshError:
    return ClassmeshError(Code.PERMISSION_DENIED, reason, message)


def text_of(text: str, what: str, longest: int) -> str:
    name = what.upper()
    if not (text := text.strip()):
        raise invalid(f"{name}_EMPTY", f"The {what} is empty.")
    if len(text) > longest:
        raise invalid(f"{name}_TOO_LONG", f"The {what} can have at most {longest:,} characters.")
    return text


@dataclass(frozen=True)
class Scope:
    state: RoomState
    lesson: Lesson
    caller: Person
    has_model: bool

    @property
    def hosting(self) -> bool:
        return self.caller.id == self.state.room.host_id

    @property
    def cast(self) -> list[Agent]:
        return speakers(self.state, self.lesson.cast)

    def require_live(self) -> None:
        if self.state.ended:
            raise not_now("CLASS_ENDED", "This class has ended.")

    def require_host(self) -> None:
        if not self.hosting:
            raise not_allowed("HOST_ONLY", "Only the person who started the class can do that.")

    def require_model(self) -> None:
        if not self.has_model:
            raise not_now("MODEL_NOT_CONNECTED", "That needs a model. Connect one in the settings.")

    def require_unmuted(self) -> None:
        if (member := self.state.members.get(self.caller.id)) and member.muted:
            raise not_allowed("MUTED", "Your teacher has muted you for now.")

    def agent_id(self, agent_id: str) -> str:
        if agent_id and all(agent.id != agent_id for agent in self.cast):
            raise invalid("BAD_AGENT", "No such agent can speak in this class.")
        return agent_id

    def position(self, position: Position | None) -> Position:
        if position is None:
            return self.state.position
        # One past the last scene is the end page.
        if not 1 <= position.scene_number <= self.lesson.scene_count + 1 or position.cue_index < 0:
            raise invalid("BAD_POSITION", f"The lesson has no scene {position.scene_number}, or no such cue.")
        return position

    def heard(self, heard: Heard) -> Heard | None:
        if not heard.turn_id:
            return None
        if heard.turn_id not in self.state.turns or heard.cue_count < 0:
            raise invalid("BAD_TURN", "This class has had no such turn, or no such cue.")
        return heard

    def cutting(self, heard: Heard) -> Heard | None:
        """What was heard when the agents are stopped. With no player, that is all that is written."""
        state = self.state
        if said := self.heard(heard):
            return said
        if state.unplayed:
            return Heard(turn_id=state.unplayed[0].id)
        return Heard(turn_id=state.floor.id, cue_count=len(state.floor.cues)) if state.floor else None
