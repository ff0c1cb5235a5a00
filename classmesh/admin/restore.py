"""Restores a backup into an empty deployment, in one transaction that commits after the checksum."""

import asyncio
import gzip
import hashlib
import io
import re
import zlib
from contextlib import AsyncExitStack, ExitStack, suppress
from tempfile import SpooledTemporaryFile
from typing import Any

import nats.js.errors
from pydantic import ValidationError
from sqlalchemy import Connection, MetaData, Table, exc, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.admin import contents
from classmesh.admin.archive import Reader, damaged
from classmesh.admin.backup import revisions_in
from classmesh.admin.contents import Manifest, Totals
from classmesh.admin.stores import hooks, is_cluster, packages, unconnected, with_bus
from classmesh.local import folder
from classmesh.platform import topology
from classmesh.platform.bus import bus_errors
from classmesh.platform.database import Database, schema
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import connected
from classmesh.platform.objects import Objects
from classmesh.platform.settings import Settings

_TABLE = re.compile(r"tables/(\w+)/\d+\.jsonl\.gz")
_OBJECT = re.compile(r"objects/([\w-]{1,64})/([0-9a-f]{64})\.([a-z0-9]{1,8})", re.ASCII)


async def restore(
    settings: Settings, archive: Reader, *, old_secret: str = "", drop_keys: bool = False
) -> Totals:
    """`old_secret` is the secret key of the deployment that the backup came from."""
    manifest, totals = _manifest(archive), Totals()
    await _check_bus(settings)
    async with AsyncExitStack() as stack:
        if not is_cluster(settings):
            stack.enter_context(folder.claimed(settings.data))
            settings = folder.with_secrets(settings)
        mesh = await stack.enter_async_context(unconnected(settings))
        store = _Store(mesh.part(Objects))
        await store.open()
        db = await stack.enter_async_context(mesh.part(Database).write(patient=True))
        try:
            await _clear(db)
            for package, revision in manifest.revisions.items():
                await db.run_sync(schema.upgrade, package, revision)
            tables = contents.tables_at(manifest.revisions).tables
            name = archive.next()
            while name and (found := _TABLE.fullmatch(name)) and found[1] in tables:
                totals.rows += await _load(db, tables[found[1]], archive.read(contents.LARGEST_PART))
                name = archive.next()
            for package in packages():
                await db.run_sync(schema.upgrade, package)
            for adopt in hooks("adopt"):
                totals.warnings += await adopt(db, settings, old_secret, drop_keys)
            while name:
                name = await store.put_some(archive, name, totals)
        except BaseException:
            await store.undo()
            raise
    return totals


def _manifest(archive: Reader) -> Manifest:
    try:
        if archive.next() != contents.MANIFEST:
            raise damaged("it is not a backup")
        manifest = Manifest.model_validate_json(archive.read(1 << 20))
    except ValidationError:
        raise damaged("its manifest is unreadable") from None
    known = {package: schema.revisions(package) for package in packages()}
    unknown = any(revision not in known.get(name, ()) for name, revision in manifest.revisions.items())
    if manifest.format != contents.FORMAT or unknown:
        raise damaged(f"a newer Classmesh ({manifest.release[:40]}) made it, so upgrade this one first")
    return manifest


def _not_empty(what: str) -> ClassmeshError:
    message = (
        f"This deployment is not empty: {what}. Restore into a new data folder, or a new database and bus."
    )
    return ClassmeshError(Code.FAILED_PRECONDITION, "NOT_EMPTY", message)


async def _check_bus(settings: Settings) -> None:
    """Events left on a bus would be read as the sequel to a restored class."""
    if is_cluster(settings) or (settings.data / "nats").is_dir():
        async with with_bus(settings) as reached, connected(reached) as mesh:
            with bus_errors(), suppress(nats.js.errors.NotFoundError):
                if (await mesh.bus.jetstream.stream_info(topology.ROOMS)).state.messages:
                    raise _not_empty("its bus holds classes")


async def _clear(db: AsyncConnection) -> None:
    """Drops the tables, provided that they hold only what a first start puts there.

    Services name the ids that a first start makes, and the column of each table in which those appear.
    """
    revisions = await revisions_in(db)
    present = contents.tables_at(revisions)
    ids = {each for founded in hooks("FOUNDING_IDS") for each in founded}
    columns = {name: column for found in hooks("FOUNDING_COLUMNS") for name, column in found.items()}
    for name, table in present.tables.items():
        others = [table.c[columns[name]].not_in(ids)] if name in columns else []
        if (await db.execute(select(table).where(*others).limit(1))).first():
            raise _not_empty(f"it has {name.replace('_', ' ')}")

    def drop(connection: Connection) -> None:
        present.drop_all(connection)
        for package in revisions:
            Table(schema.version_table(package), MetaData()).drop(connection)

    await db.run_sync(drop)


async def _load(db: AsyncConnection, table: Table, part: bytes) -> int:
    codec, names, count = contents.row_codec(table), table.columns.keys(), 0
    try:
        with gzip.open(io.BytesIO(part)) as unpacked:
            text = io.BytesIO(unpacked.read(contents.LARGEST_PART))
            if unpacked.read(1):
                raise damaged(f"a part of {table.name} is over {contents.LARGEST_PART:,} bytes")
        while lines := text.readlines(1 << 18):
            rows = [dict(zip(names, codec.validate_json(line), strict=True)) for line in lines]
            await db.execute(insert(table), rows)
            count += len(rows)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError, OverflowError, exc.IntegrityError):
        raise damaged(f"the rows of {table.name} are damaged") from None
    return count


class _Store:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._added: list[tuple[str, str]] = []

    async def open(self) -> None:
        await self._objects.check()
        # Objects that are there already do no harm, being named by their content, but are not ours to remove.
        self._was_empty = await anext(self._objects.listing(), None) is None

    async def put_some(self, archive: Reader, name: str | None, totals: Totals) -> str | None:
        """Stores a few objects side by side, and returns the name of the member after them."""
        with ExitStack() as stack:
            batch: list[tuple[str, Any, str]] = []
            while name and len(batch) < contents.OBJECTS_AT_ONCE:
                if not (found := _OBJECT.fullmatch(name)):
                    raise damaged("it holds something that is no part of a backup")
                file: Any = stack.enter_context(SpooledTemporaryFile(contents.SPOOL_BYTES))
                archive.copy(file)
                totals.objects += 1
                totals.object_bytes += file.tell()
                file.seek(0)
                if hashlib.file_digest(file, "sha256").hexdigest() != found[2]:
                    raise damaged(f"the object {found[2][:12]} is damaged")
                batch.append((found[1], file, found[3]))
                self._added.append((found[1], f"{found[2]}.{found[3]}"))
                name = archive.next()
            for outcome in await asyncio.gather(
                *(self._objects.put(*each) for each in batch), return_exceptions=True
            ):
                if isinstance(outcome, BaseException):
                    raise outcome
        return name

    async def undo(self) -> None:
        with suppress(ClassmeshError, OSError):
            for key in self._added if self._was_empty else ():
                await self._objects.delete(*key)
