"""Each school's model, voice and recognition, as the school service reports them."""

import time

from classmesh.bus.v1.school_pb2 import ConnectionsChanged, GetConnectionsRequest
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.platform.topology import ANY
from classmesh.v1.school_service_pb2 import SchoolSettings

# Bounds how long a lost notice leaves old settings in use.
_FRESH_S = 30.0


class Connections:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._known: dict[str, tuple[float, SchoolSettings]] = {}
        self._changes = 0
        self._listening = False

    async def of(self, school_id: str) -> SchoolSettings:
        """The settings that apply, keys included. An empty model.model means that none is connected."""
        if not self._listening:
            self._listening = True
            listener = self._mesh.bus.listening(ANY, ConnectionsChanged, ANY, self._changed)
            await self._mesh.resources.enter_async_context(listener)
        known = self._known.get(school_id)
        if known and time.monotonic() < known[0]:
            return known[1]
        changes = self._changes
        settings = await self._mesh.call(system(school_id), GetConnectionsRequest(), SchoolSettings)
        if changes == self._changes:
            self._known[school_id] = time.monotonic() + _FRESH_S, settings
        return settings

    def _changed(self, school_id: str, _: ConnectionsChanged) -> None:
        self._changes += 1
        self._known.pop(school_id, None)
