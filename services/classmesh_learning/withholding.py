"""What a guest sees of their marks while the class may still be answering. Pure."""

from classmesh.room.audience import marks_released
from classmesh.room.state import RoomState
from classmesh.v1.learning_service_pb2 import Attempt, Mark


def withhold(attempt: Attempt, state: RoomState, scene_count: int) -> None:
    """Leaves only the questions and answers. Even a score gives a key away, to a pupil with a second name."""
    if marks_released(state, attempt.scene_id, scene_count):
        return
    for mark in attempt.marks:
        mark.question.ClearField("key")
        mark.CopyFrom(Mark(question=mark.question, answer=mark.answer, state=Mark.STATE_WITHHELD))
