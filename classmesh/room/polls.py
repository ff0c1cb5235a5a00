"""Where a class's polls come from."""

from collections.abc import Iterator

from classmesh.room.state import RoomState
from classmesh.v1.cue_pb2 import Poll
from classmesh.v1.lesson_pb2 import Lesson


def polls(state: RoomState, lesson: Lesson) -> Iterator[Poll]:
    """The host's, then the agents', then the lecture's as far as it has come; the newest of each first."""
    yield from reversed(state.polls.values())
    for turn in reversed(state.turns.values()):
        yield from (action.poll for action in turn.actions("poll"))
    for scene in reversed(lesson.scenes):
        if scene.number <= state.position.scene_number:
            yield from (cue.action.poll for cue in scene.narration if cue.action.HasField("poll"))
