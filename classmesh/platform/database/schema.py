"""A service's migrations, and whether this code may use the schema that it finds.

A migration that older code can live with, such as a new table or a nullable column, says
`suits_older_code = True`. Replicas of the older release can then still start during a rolling upgrade.
"""

from functools import cache
from importlib import resources
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import Script, ScriptDirectory
from sqlalchemy import Column, Connection, MetaData, Table, Text, delete, insert, select

from classmesh.platform.errors import ClassmeshError, Code

# The revision that code must know in order to use a service's tables.
floors = Table(
    "schema_floors",
    MetaData(),
    Column("package", Text, primary_key=True),
    Column("revision", Text, nullable=False),
)


def version_table(package: str) -> str:
    return f"{package}_version"


def _config(package: str) -> Config:
    config = Config()
    for option, path in [
        ("script_location", Path(__file__).parent / "migrations"),
        ("version_locations", resources.files(package) / "migrations"),
        ("path_separator", "newline"),
    ]:
        config.set_main_option(option, str(path).replace("%", "%%"))
    return config


@cache
def _scripts(package: str) -> list[Script]:
    return list(ScriptDirectory.from_config(_config(package)).walk_revisions())[::-1]


def revisions(package: str) -> list[str]:
    """All that this code knows, oldest first."""
    return [script.revision for script in _scripts(package)]


def current(connection: Connection, package: str) -> str | None:
    context = MigrationContext.configure(connection, opts={"version_table": version_table(package)})
    return context.get_current_revision()


def pending(connection: Connection, package: str) -> list[str]:
    """The revisions still to apply. Raises if the schema is too new for this code."""
    known, found = revisions(package), current(connection, package)
    if found is None:
        return known
    if found in known:
        return known[known.index(found) + 1 :]
    if connection.scalar(select(floors.c.revision).where(floors.c.package == package)) in known:
        return []
    message = (
        f"The database was migrated by a newer Classmesh ({package.removeprefix('classmesh_')} is at "
        f"revision {found}, and this release knows up to {known[-1]}). Run the newer one."
    )
    raise ClassmeshError(Code.FAILED_PRECONDITION, "DATABASE_TOO_NEW", message)


def upgrade(connection: Connection, package: str, target: str = "") -> list[str]:
    """Migrates to `target` or the newest revision, inside the caller's transaction."""
    due = pending(connection, package)
    if target:
        due = due[: due.index(target) + 1] if target in due else []
    if not due:
        return []
    config = _config(package)
    config.attributes.update(connection=connection, version_table=version_table(package))
    command.upgrade(config, due[-1])

    applied = _scripts(package)[: revisions(package).index(due[-1]) + 1]
    needed = [script for script in applied if not getattr(script.module, "suits_older_code", False)]
    floors.create(connection, checkfirst=True)
    connection.execute(delete(floors).where(floors.c.package == package))
    connection.execute(insert(floors).values(package=package, revision=(needed or applied[:1])[-1].revision))
    return due
