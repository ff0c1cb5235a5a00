"""The services that make lessons, driven over the bus as a school's owner."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from classmesh.bus.v1.materials_pb2 import ReadMaterialRequest
from classmesh.bus.v1.school_pb2 import AuthenticateRequest
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.mesh import Mesh, running
from classmesh.platform.objects import Objects
from classmesh.v1.common_pb2 import Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import CreateLessonRequest, GetLessonRequest, RetryLessonRequest
from classmesh.v1.material_service_pb2 import Material
from tests.support.meshes import OWNER_TOKEN, eventually

SERVICES = ("school", "storage", "media", "action", "generation")


@dataclass
class Studio:
    mesh: Mesh
    owner: Person

    async def call(self, request, response=Lesson):
        return await self.mesh.call(self.owner, request, response)

    async def create(self, topic="Teach photosynthesis to 14-year-olds", **fields):
        return await self.call(CreateLessonRequest(topic=topic, **fields))

    async def until(self, lesson, check, seconds=90):
        async def reached():
            now = await self.call(GetLessonRequest(lesson_id=lesson.id))
            return check(now) and now

        return await eventually(reached, seconds)

    async def finished(self, lesson):
        async def ended():
            head = await self.call(GetLessonRequest(lesson_id=lesson.id, since_revision=2**62))
            # Asking too often would slow the work that it waits for.
            await asyncio.sleep(head.scene_count / 400)
            return head.state in (Lesson.STATE_READY, Lesson.STATE_FAILED)

        await eventually(ended, 150)
        return await self.call(GetLessonRequest(lesson_id=lesson.id))

    async def make(self, *topic, **fields):
        return await self.finished(await self.create(*topic, **fields))

    async def retry(self, lesson, **fields):
        return await self.finished(await self.call(RetryLessonRequest(lesson_id=lesson.id, **fields)))

    async def upload(self, name, content):
        media_id = await self.mesh.part(Objects).put(self.owner.school_id, content, name.rpartition(".")[2])
        return (await self.call(ReadMaterialRequest(file_name=name, media_id=media_id), Material)).id


@asynccontextmanager
async def studio_on(settings, services=SERVICES):
    async with running(settings, services) as mesh:
        yield Studio(mesh, await mesh.call(system(NO_SCHOOL), AuthenticateRequest(token=OWNER_TOKEN), Person))


def speeches(scene):
    return [cue.speech for cue in scene.narration if cue.HasField("speech")]


def pointers(scene):
    actions = [cue.action for cue in scene.narration if cue.HasField("action")]
    return [getattr(action, action.WhichOneof("kind")).target for action in actions]
