"""What a guest sees of their marks while the class may still be answering. Pure."""

from classmesh.room.state import RoomState
from classmesh.v1.learning_service_pb2 import Attempt, Mark


def withhold(attempt: Attempt, state: RoomState, scene_count: int) -> None:
    """Leaves only the questions and answers. Even a score gives a key away, to a pupil with a second name."""
    if state.ended or state.position.scene_number > scene_count or attempt.scene_id in state.released:
        return
    for mark in attempt.marks:
        mark.question.ClearField("key")
        mark.CopyFrom(Mark(question=mark.question, answer=mark.answer, state=Mark.STATE_WITHHELD))
