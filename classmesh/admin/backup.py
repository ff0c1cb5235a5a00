"""Writes a backup: one moment of the database, then the objects.

An object is stored before any row names it and never changes, so that order leaves no row without its object.
"""

import asyncio
import gzip
import hashlib
import itertools
from contextlib import ExitStack
from datetime import UTC, datetime
from importlib.metadata import version
from tempfile import SpooledTemporaryFile
from typing import IO

from sqlalchemy import Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.admin import contents
from classmesh.admin.archive import Writer
from classmesh.admin.contents import Manifest, Totals
from classmesh.admin.rooms import rest_rooms
from classmesh.admin.stores import packages, unconnected, with_bus
from classmesh.platform.database import Database, schema
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.objects import Objects
from classmesh.platform.settings import Settings


async def back_up(settings: Settings, archive: Writer, *, bus: bool = True) -> Totals:
    totals = Totals()
    if not bus:
        totals.warnings.append("Each class is saved as it was when it last came to rest.")
    else:
        async with with_bus(settings) as reached:
            if busy := await rest_rooms(reached):
                totals.warnings.append(f"Classes too busy to save their latest events: {busy}.")
    async with unconnected(settings) as mesh:
        async with mesh.part(Database).read(patient=True) as db:
            revisions = await revisions_in(db)
            if not revisions:
                message = f"{mesh.part(Database).place} holds no Classmesh data."
                raise ClassmeshError(Code.FAILED_PRECONDITION, "NO_DEPLOYMENT", message)
            manifest = Manifest(
                format=contents.FORMAT,
                release=version("classmesh"),
                time=datetime.now(UTC),
                revisions=revisions,
            )
            archive.add(contents.MANIFEST, manifest.model_dump_json().encode())
            for table in contents.tables_at(revisions).sorted_tables:
                totals.rows += await _add_table(archive, db, table)
        objects, batch = mesh.part(Objects), []
        async for school_id, media_id, _ in objects.listing():
            batch.append((school_id, media_id))
            if len(batch) == contents.OBJECTS_AT_ONCE:
                await _add_objects(archive, objects, batch, totals)
                batch = []
        await _add_objects(archive, objects, batch, totals)
    return totals


async def revisions_in(db: AsyncConnection) -> dict[str, str]:
    revisions = {}
    for package in packages():
        if revision := await db.run_sync(schema.current, package):
            if revision not in schema.revisions(package):
                message = (
                    "The database was migrated by a newer Classmesh. Run this command with that release."
                )
                raise ClassmeshError(Code.FAILED_PRECONDITION, "DATABASE_TOO_NEW", message)
            revisions[package] = revision
    return revisions


async def _add_table(archive: Writer, db: AsyncConnection, table: Table) -> int:
    codec, numbers, part, count = contents.row_codec(table), itertools.count(1), bytearray(), 0

    def flush() -> None:
        archive.add(f"tables/{table.name}/{next(numbers)}.jsonl.gz", gzip.compress(part, 1))
        part.clear()

    async with db.stream(select(table)) as result:
        async for rows in result.partitions(500):
            count += len(rows)
            for row in rows:
                part.extend(codec.dump_json(tuple(row)) + b"\n")
                if len(part) >= contents.PART_BYTES:
                    flush()
    if part:
        flush()
    return count


async def _add_objects(
    archive: Writer, objects: Objects, batch: list[tuple[str, str]], totals: Totals
) -> None:
    async def fetch(school_id: str, media_id: str, file: IO[bytes]) -> None:
        digest = hashlib.sha256()
        async for chunk in objects.read(school_id, media_id):
            digest.update(chunk)
            file.write(chunk)
        if digest.hexdigest() != media_id.partition(".")[0]:
            totals.warnings.append(f"The object {school_id}/{media_id} is damaged, and was left out.")
            return
        totals.objects += 1
        totals.object_bytes += file.tell()
        archive.add(f"objects/{school_id}/{media_id}", file)

    with ExitStack() as stack:
        files = [stack.enter_context(SpooledTemporaryFile(contents.SPOOL_BYTES)) for _ in batch]
        work = [fetch(*key, file) for key, file in zip(batch, files, strict=True)]
        for outcome in await asyncio.gather(*work, return_exceptions=True):
            if outcome:
                raise outcome
