"""The worker process that reads recordings. It is apart from the voice's, so each frees its own memory."""

from contextlib import suppress

from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh_media.worker import Worker, WorkerDied

# Short, since a new one starts while the next learner is still speaking.
IDLE_S = 300.0


class Process:
    def __init__(self, mesh: Mesh) -> None:
        self.worker = Worker(IDLE_S)
        mesh.resources.push_async_callback(self.worker.close)

    async def run(self, function: str, *arguments: object) -> bytes:
        """Calls "module:name" of this package."""
        for _ in range(2):
            with suppress(WorkerDied):
                return await self.worker.run(f"{__package__}.{function}", *arguments)
        message = "Speech recognition keeps stopping. Check that the server has enough free memory."
        raise ClassmeshError(Code.UNAVAILABLE, "RECOGNITION_FAILED", message)
