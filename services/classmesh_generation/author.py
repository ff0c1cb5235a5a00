"""What writes a lesson, with a model or without."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Protocol

from classmesh.bus.v1.lessons_pb2 import Outline, Wishes, Written
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh_generation.documents import Document

MOST_SCENES = 100


@dataclass(frozen=True)
class Commission:
    school_id: str
    # As far as it has been written.
    lesson: Lesson
    wishes: Wishes
    # None for a lesson without materials.
    document: Document | None


class Author(Protocol):
    def outline(self, commission: Commission) -> AsyncGenerator[Outline, None]:
        """Names every scene, unless the lesson has them already, and then gives each its brief."""

    async def cast(self, commission: Commission) -> Lesson:
        """The cast, objectives, audience and theme."""

    async def scene(self, commission: Commission, scene: Scene, parts: Sequence[int]) -> Written: ...
