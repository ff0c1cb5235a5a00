"""Fits narration to a cast that has changed since it was voiced."""

from collections.abc import Sequence

from classmesh.room.cast import TEACHER
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.lesson_pb2 import Scene


def recast(scene: Scene, voiced_by: Sequence[Agent], cast: Sequence[Agent]) -> bool:
    """The teacher takes the lines of those who left, and clips in an old voice go. True if any did."""
    voices = {agent.id: agent.voice for agent in cast}
    stale = {agent.id for agent in voiced_by if agent.voice != voices.get(agent.id)}
    changed = False
    for cue in scene.narration:
        speech, offer = cue.speech, cue.action.discuss
        left = speech.agent_id and speech.agent_id not in voices
        if left or speech.agent_id in stale:
            speech.agent_id = TEACHER if left else speech.agent_id
            speech.ClearField("clip")
            speech.ClearField("problem")
            changed = True
        elif offer.agent_id and offer.agent_id not in voices:
            students = (agent.id for agent in cast if agent.role == Agent.ROLE_STUDENT)
            offer.agent_id = next(students, TEACHER)
            changed = True
    return changed
