"""Compares a service's tables with what its migrations built."""

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from classmesh.platform.database import Database


async def schema_differences(mesh, metadata):
    def compare(connection):
        def ours(name, kind, _parents):
            return kind != "table" or name in metadata.tables

        return compare_metadata(MigrationContext.configure(connection, opts={"include_name": ours}), metadata)

    async with mesh.part(Database).read() as db:
        return await db.run_sync(compare)
