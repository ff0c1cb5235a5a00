"""What a lesson still needs, and so what state it is in. Its jobs follow from that alone.

outline ── a scene's brief ──▶ write ──▶ voice ──▶ ready
cast ────────────────────────────────────▲
"""

from collections.abc import Sequence
from dataclasses import dataclass

from classmesh.bus.v1.lessons_pb2 import Job
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh_storage.shortfalls import RECASTING


@dataclass(frozen=True)
class Standing:
    """Where one scene has got to."""

    id: str
    number: int
    state: int
    step: int
    problem: Problem | None


def settle(lesson: Lesson, scenes: Sequence[Standing], halt: Problem | None) -> set[tuple[int, str]]:
    """Sets the lesson's counts, state and problem. Returns the jobs that it needs, as step and scene id."""
    planning = not scenes or any(scene.step == Job.STEP_OUTLINE for scene in scenes)
    needed: set[tuple[int, str]] = set()
    if lesson.cast:
        needed |= {(scene.step, scene.id) for scene in scenes if scene.step == Job.STEP_VOICE}
    if lesson.cast_problem == RECASTING:
        needed.add((Job.STEP_CAST, ""))
    if halt is None:
        needed |= {(scene.step, scene.id) for scene in scenes if scene.step == Job.STEP_WRITE}
        if planning:
            needed.add((Job.STEP_OUTLINE, ""))
        if not lesson.cast:
            needed.add((Job.STEP_CAST, ""))

    lesson.scene_count = len(scenes)
    lesson.ready_scene_count = sum(scene.state == Scene.STATE_READY for scene in scenes)
    lesson.written_scene_count = lesson.ready_scene_count + sum(
        each.state == Scene.STATE_VOICING for each in scenes
    )
    lesson.ClearField("problem")
    if needed:
        lesson.state = Lesson.STATE_PLANNING if planning else Lesson.STATE_WRITING
    elif scenes and lesson.ready_scene_count == len(scenes):
        lesson.state = Lesson.STATE_READY
    else:
        lesson.state = Lesson.STATE_FAILED
        lesson.problem.CopyFrom(halt or _scenes_failed(scenes))
    return needed


def _scenes_failed(scenes: Sequence[Standing]) -> Problem:
    failed = [scene for scene in scenes if scene.state == Scene.STATE_FAILED]
    which = ("Scenes " if len(failed) > 1 else "Scene ") + ", ".join(str(scene.number) for scene in failed)
    cause = next((scene.problem.message for scene in failed if scene.problem), "")
    return Problem(reason="SCENES_FAILED", message=f"{which} could not be made. {cause}", retryable=True)
