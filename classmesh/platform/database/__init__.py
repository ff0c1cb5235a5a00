"""The one database, SQLite or PostgreSQL. Each service owns its tables and their migrations."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from sqlalchemy import Dialect, Text, TypeDecorator, text
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.platform.database import schema
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh.platform.telemetry import log

M = TypeVar("M", bound=Message)

# How long a start waits for a database that is itself starting.
_START_S = 300


class MessageJson(TypeDecorator[M]):
    """A column that holds a protobuf message as JSON. In a migration it is sa.Text."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[M]) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: M | None, dialect: Dialect) -> str | None:
        return None if value is None else json_format.MessageToJson(value, indent=None, ensure_ascii=False)

    def process_result_value(self, value: str | None, dialect: Dialect) -> M | None:
        return None if value is None else json_format.Parse(value, self.kind(), ignore_unknown_fields=True)


class _Driver(Protocol):
    place: str

    def read(self, patient: bool) -> AbstractAsyncContextManager[AsyncConnection]: ...

    def write(
        self, about: tuple[str, ...], patient: bool
    ) -> AbstractAsyncContextManager[AsyncConnection]: ...

    async def close(self) -> None: ...


class Database:
    """An outage raises a retryable UNAVAILABLE. `patient` lifts the time limits, as for a backup."""

    def __init__(self, mesh: Mesh) -> None:
        self._driver: _Driver
        if mesh.settings.database_url.get_secret_value():
            from classmesh.platform.database.postgres import Postgres

            self._driver = Postgres(mesh.settings)
        else:
            from classmesh.platform.database.sqlite import Sqlite

            self._driver = Sqlite(mesh.settings)
        # Where it is, without any secret.
        self.place = self._driver.place
        mesh.resources.push_async_callback(self._driver.close)
        mesh.needs.append(self.check)

    def read(self, *, patient: bool = False) -> AbstractAsyncContextManager[AsyncConnection]:
        """Every query in the block sees the same moment."""
        return self._driver.read(patient)

    @asynccontextmanager
    async def write(self, *about: str, patient: bool = False) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed at the end of the block. Make no bus or model call inside it.

        Name what it changes, as in `write(school_id, lesson_id)`. Writes about the same thing take turns,
        across all replicas, so a block can check and then insert. A write that names nothing runs alone:
        that is always safe, but holds up every school.
        """
        async with self._driver.write(about, patient) as connection:
            yield connection

    async def check(self) -> None:
        """Raises a ClassmeshError that names the fault, unless the database answers."""
        async with self.read() as connection:
            await connection.execute(text("SELECT 1"))

    async def wait(self) -> None:
        """Returns once the database answers. A wrong password or the like is raised at once."""
        give_up, pause = time.monotonic() + _START_S, 0.05
        while True:
            try:
                return await self.check()
            except ClassmeshError as error:
                if error.code != Code.UNAVAILABLE or time.monotonic() > give_up:
                    raise
                log.warning("waiting for the database", place=self.place)
            await asyncio.sleep(pause := min(pause * 2, 2))

    async def migrate(self, package: str) -> list[str]:
        """Applies the Alembic revisions in a service's `migrations` folder, and returns their ids."""
        await self.wait()
        # Nearly every start finds nothing to do, and must not then hold up the running replicas.
        async with self.read() as connection:
            if not await connection.run_sync(schema.pending, package):
                return []
        async with self.write(patient=True) as connection:
            return await connection.run_sync(schema.upgrade, package)
