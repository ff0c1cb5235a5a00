"""Keeps materials, and finds their passages."""

import asyncio
from pathlib import PurePath
from typing import Any

from cachetools import LRUCache
from sqlalchemy import ColumnElement, Row, Select, insert, select, update

from classmesh.bus.v1.materials_pb2 import (
    Reading,
    SaveMaterialRequest,
    SearchPassagesRequest,
    SearchPassagesResponse,
)
from classmesh.platform.database import Database
from classmesh.platform.errors import invalid, not_found
from classmesh.platform.identity import checked_id
from classmesh.platform.mesh import Mesh
from classmesh.platform.objects import Objects
from classmesh.platform.paging import page_key, page_size, page_token
from classmesh.search.ranking import Index, best
from classmesh.v1.common_pb2 import Person
from classmesh.v1.material_service_pb2 import (
    GetMaterialRequest,
    ListPassagesRequest,
    ListPassagesResponse,
    Material,
    Passage,
)
from classmesh_storage.material_tables import materials, passages

_INDEX_BYTES = 128 << 20
_MOST_MATERIALS = 50
_LONGEST_QUERY = 2000
_ROWS_AT_ONCE = 2000


async def serve_materials(mesh: Mesh) -> None:
    keeper = Materials(mesh)
    await mesh.answer(SaveMaterialRequest, keeper.save)
    await mesh.answer(GetMaterialRequest, keeper.get)
    await mesh.answer(ListPassagesRequest, keeper.list_passages)
    await mesh.answer(SearchPassagesRequest, keeper.search)


class Materials:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._database = mesh.part(Database)
        # A material's passages never change, so an index never goes stale.
        self._indexes: LRUCache[tuple[str, str], Index] = LRUCache(
            _INDEX_BYTES, getsizeof=lambda index: min(index.bytes, _INDEX_BYTES)
        )
        self._building: dict[tuple[str, str], asyncio.Task[Index]] = {}

    async def save(self, caller: Person, request: SaveMaterialRequest) -> Material:
        school_id, material_id = caller.school_id, checked_id(request.material_id, "material")
        reading = Reading.FromString(await self._mesh.part(Objects).get(school_id, request.reading_media_id))
        material, mine = reading.material, _material(school_id, material_id)
        title = material.title or PurePath(request.file_name).stem
        async with self._database.write(school_id, material_id) as connection:
            if known := await connection.scalar(select(materials.c.material).where(mine).with_for_update()):
                material = known
            else:
                material.id, material.media_id = material_id, request.media_id
                material.create_time.GetCurrentTime()
            material.file_name, material.title = request.file_name, title
            if known:
                await connection.execute(update(materials).where(mine).values(material=material))
                return material
            await connection.execute(
                insert(materials).values(school_id=school_id, id=material_id, material=material)
            )
            for start in range(0, len(reading.passages), _ROWS_AT_ONCE):
                rows = [
                    {"position": each.index, "page": each.page, "section": each.section, "text": each.text}
                    for each in reading.passages[start : start + _ROWS_AT_ONCE]
                ]
                await connection.execute(
                    insert(passages).values(school_id=school_id, material_id=material_id), rows
                )
        # A lesson and its questions are about to search it.
        self._mesh.tasks.spawn(self._index(caller, material_id))
        return material

    async def get(self, caller: Person, request: GetMaterialRequest) -> Material:
        mine = _material(caller.school_id, checked_id(request.material_id, "material"))
        async with self._database.read() as connection:
            material: Material | None = await connection.scalar(select(materials.c.material).where(mine))
        if material is None:
            raise not_found("material")
        return material

    async def list_passages(self, caller: Person, request: ListPassagesRequest) -> ListPassagesResponse:
        size = page_size(request.page_size, default=200, most=1000)
        material = await self.get(caller, GetMaterialRequest(material_id=request.material_id))
        start = (
            min(max(page_key(request.page_token, int), 0), material.passage_count)
            if request.page_token
            else 0
        )
        page = await self._passages(caller, material.id, start, size)
        more = start + size < material.passage_count
        return ListPassagesResponse(passages=page, next_page_token=page_token(start + size) if more else "")

    async def search(self, caller: Person, request: SearchPassagesRequest) -> SearchPassagesResponse:
        ids = list(dict.fromkeys(request.material_ids))
        if len(ids) > _MOST_MATERIALS:
            raise invalid("TOO_MANY_MATERIALS", f"A search may cover at most {_MOST_MATERIALS} materials.")
        limit = page_size(request.limit, default=5, most=100)
        indexes = [await self._index(caller, each) for each in ids]
        hits = [(ids[place], at) for place, at in best(indexes, request.query[:_LONGEST_QUERY], limit)]
        if not hits:
            return SearchPassagesResponse()
        query = select(passages).where(
            passages.c.school_id == caller.school_id,
            passages.c.material_id.in_({material_id for material_id, _ in hits}),
            passages.c.position.in_({at for _, at in hits}),
        )
        found = {(each.material_id, each.index): each for each in await self._select(query)}
        return SearchPassagesResponse(passages=[found[hit] for hit in hits])

    async def _index(self, caller: Person, material_id: str) -> Index:
        key = caller.school_id, material_id
        if index := self._indexes.get(key):
            return index
        if key not in self._building:
            self._building[key] = self._mesh.tasks.spawn(self._build(caller, material_id))
        return await asyncio.shield(self._building[key])

    async def _build(self, caller: Person, material_id: str) -> Index:
        key = caller.school_id, material_id
        try:
            material = await self.get(caller, GetMaterialRequest(material_id=material_id))
            found = []
            for start in range(0, material.passage_count, _ROWS_AT_ONCE):
                found += await self._passages(caller, material_id, start, _ROWS_AT_ONCE)
            index = self._indexes[key] = await asyncio.to_thread(Index, material.language, found)
            return index
        finally:
            del self._building[key]

    async def _passages(self, caller: Person, material_id: str, start: int, count: int) -> list[Passage]:
        query = select(passages).where(
            passages.c.school_id == caller.school_id,
            passages.c.material_id == material_id,
            passages.c.position >= start,
        )
        return await self._select(query.order_by(passages.c.position).limit(count))

    async def _select(self, query: Select[Any]) -> list[Passage]:
        async with self._database.read() as connection:
            return [_passage(row) for row in await connection.execute(query)]


def _material(school_id: str, material_id: str) -> ColumnElement[bool]:
    return (materials.c.school_id == school_id) & (materials.c.id == material_id)


def _passage(row: Row[Any]) -> Passage:
    return Passage(
        material_id=row.material_id, index=row.position, page=row.page, section=row.section, text=row.text
    )
