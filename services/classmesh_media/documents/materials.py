"""Has an uploaded file read in a worker process, and the result kept by storage."""

import asyncio
import re
import tempfile
from pathlib import Path, PurePath

from classmesh.bus.v1.materials_pb2 import ReadMaterialRequest, SaveMaterialRequest
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import derived_id
from classmesh.platform.mesh import Mesh
from classmesh.platform.objects import Objects
from classmesh.v1.common_pb2 import Person
from classmesh.v1.material_service_pb2 import GetMaterialRequest, Material
from classmesh_media.documents.document import MOST_BYTES
from classmesh_media.worker import Worker, WorkerDied

MOST_SECONDS = 120.0


class Materials:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._objects = mesh.part(Objects)
        self._readers = asyncio.Semaphore(2)

    async def read(self, caller: Person, request: ReadMaterialRequest) -> Material:
        name = re.split(r"[/\\]", re.sub(r"[\x00-\x1f]", "", request.file_name))[-1].strip()
        if not 0 < len(name) <= 255:
            raise invalid("BAD_FILE_NAME", "A file needs a name, of at most 255 characters.")
        if await self._objects.size(caller.school_id, request.media_id) > MOST_BYTES:
            raise invalid("FILE_TOO_LARGE", f"This file is over {MOST_BYTES >> 20} MB. Split it into parts.")
        # The ending decides how the bytes are read.
        material_id = derived_id(caller.school_id, request.media_id, PurePath(name).suffix.lower())
        try:
            known = await self._mesh.call(caller, GetMaterialRequest(material_id=material_id), Material)
            if known.file_name == name:
                return known
        except ClassmeshError as error:
            if error.code != Code.NOT_FOUND:
                raise
        async with self._readers:
            reading = await self._reading(caller.school_id, request.media_id, name)
        save = SaveMaterialRequest(
            material_id=material_id,
            file_name=name,
            media_id=request.media_id,
            reading_media_id=await self._objects.put(caller.school_id, reading, "bin"),
        )
        return await self._mesh.call(caller, save, Material)

    async def _reading(self, school_id: str, media_id: str, name: str) -> bytes:
        # Each file has a process of its own, so one that crashes or hangs takes no other with it.
        worker = Worker(idle_s=0)
        try:
            with tempfile.NamedTemporaryFile(prefix="classmesh-") as copy:
                async for chunk in self._objects.read(school_id, media_id):
                    await asyncio.to_thread(copy.write, chunk)
                copy.flush()
                async with asyncio.timeout(MOST_SECONDS):
                    return await worker.run(
                        "classmesh_media.documents.reading:read_capped", Path(copy.name), name
                    )
        except TimeoutError:
            message = f"This file took over {MOST_SECONDS:.0f} seconds to read. Split it into parts."
            raise invalid("FILE_TOO_COMPLEX", message) from None
        except WorkerDied:
            message = "This file is damaged, or needs too much memory to read. Export it again, or split it."
            raise invalid("FILE_TOO_COMPLEX", message) from None
        finally:
            await worker.close()
