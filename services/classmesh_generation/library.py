"""Fetches a lesson's materials from storage, once for all of its jobs."""

import asyncio
from collections.abc import Sequence

from cachetools import TTLCache

from classmesh.bus.v1.materials_pb2 import SearchPassagesRequest, SearchPassagesResponse
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.v1.material_service_pb2 import (
    GetMaterialRequest,
    ListPassagesRequest,
    ListPassagesResponse,
    Material,
    Passage,
)
from classmesh_generation.documents import Document


class Library:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._documents: TTLCache[tuple[str, ...], asyncio.Task[Document]] = TTLCache(8, ttl=300)

    async def materials(self, school_id: str, ids: Sequence[str]) -> list[Material]:
        caller = system(school_id)
        return [await self._mesh.call(caller, GetMaterialRequest(material_id=each), Material) for each in ids]

    async def document(self, school_id: str, ids: Sequence[str]) -> Document:
        key = school_id, *ids
        if (loading := self._documents.get(key)) is None:
            loading = self._documents[key] = self._mesh.tasks.spawn(self._load(school_id, ids))
        try:
            return await asyncio.shield(loading)
        except Exception:
            self._documents.pop(key, None)
            raise

    async def search(self, school_id: str, ids: Sequence[str], query: str) -> Sequence[Passage]:
        request = SearchPassagesRequest(material_ids=ids, query=query, limit=4)
        return (await self._mesh.call(system(school_id), request, SearchPassagesResponse)).passages

    async def _load(self, school_id: str, ids: Sequence[str]) -> Document:
        passages: list[Passage] = []
        for material_id in ids:
            request = ListPassagesRequest(material_id=material_id, page_size=500)
            while True:
                page = await self._mesh.call(system(school_id), request, ListPassagesResponse)
                passages += page.passages
                if not page.next_page_token:
                    break
                request.page_token = page.next_page_token
        return Document(await self.materials(school_id, ids), passages)
