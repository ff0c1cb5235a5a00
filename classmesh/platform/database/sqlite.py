"""A database file in the data folder."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from classmesh.platform.database.nul import replace_nul
from classmesh.platform.settings import Settings

FILE = "classmesh.db"


class Sqlite:
    def __init__(self, settings: Settings) -> None:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.place = str(settings.data / FILE)
        url = URL.create("sqlite+aiosqlite", database=self.place)
        self._engine = create_async_engine(url, connect_args={"timeout": 30}, hide_parameters=True)
        event.listen(self._engine.sync_engine, "connect", _configure)
        replace_nul(self._engine)
        # SQLite has one writer. Queueing here is fair, where its own busy wait sleeps and polls.
        self._writer = asyncio.Lock()

    @asynccontextmanager
    async def read(self, patient: bool) -> AsyncIterator[AsyncConnection]:
        async with self._engine.connect() as connection:
            await connection.exec_driver_sql("BEGIN")
            yield connection

    @asynccontextmanager
    async def write(self, about: tuple[str, ...], patient: bool) -> AsyncIterator[AsyncConnection]:
        async with self._writer, self._engine.begin() as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    async def close(self) -> None:
        await self._engine.dispose()


def _configure(connection: Any, _record: object) -> None:
    # The driver would otherwise begin transactions late, and not at all for schema changes.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
