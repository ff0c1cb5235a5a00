"""The one database. Each service owns its tables and their migrations."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from google.protobuf import json_format
from google.protobuf.message import Message
from sqlalchemy import URL, Connection, Dialect, Text, TypeDecorator, event
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from classmesh.platform.mesh import Mesh

M = TypeVar("M", bound=Message)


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


class Database:
    def __init__(self, mesh: Mesh) -> None:
        mesh.settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        url = URL.create("sqlite+aiosqlite", database=str(mesh.settings.data / "classmesh.db"))
        self._engine = create_async_engine(url, connect_args={"timeout": 30}, hide_parameters=True)
        event.listen(self._engine.sync_engine, "connect", _configure_sqlite)
        # SQLite has one writer. Queueing here is fair, where its own busy wait sleeps and polls.
        self._writer = asyncio.Lock()
        mesh.resources.push_async_callback(self._engine.dispose)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with self._engine.connect() as connection:
            await connection.exec_driver_sql("BEGIN")
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed at the end of the block. Make no bus or model call inside it.

        Read a row that you will change with `with_for_update()`.
        """
        async with self._writer, self._engine.begin() as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    async def migrate(self, package: str) -> None:
        """Applies the Alembic revisions in a service's `migrations` folder."""

        def upgrade(connection: Connection) -> None:
            config = Config(attributes={"connection": connection, "version_table": f"{package}_version"})
            for option, path in [
                ("script_location", Path(__file__).parent / "migrations"),
                ("version_locations", resources.files(package) / "migrations"),
                ("path_separator", "newline"),
            ]:
                config.set_main_option(option, str(path).replace("%", "%%"))
            command.upgrade(config, "head")

        async with self.write() as connection:
            await connection.run_sync(upgrade)


def _configure_sqlite(connection: Any, _record: object) -> None:
    # The driver would otherwise begin transactions late, and not at all for schema changes.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
