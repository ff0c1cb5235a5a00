"""The database and the object store, opened without any service running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import resources
from importlib.metadata import entry_points

from classmesh.platform.mesh import SERVICES, Mesh
from classmesh.platform.settings import Settings


def packages() -> list[str]:
    """The packages of the services that keep tables, in starting order."""
    starts = entry_points(group="classmesh.services")
    names = [starts[service].module.partition(".")[0] for service in SERVICES]
    return [name for name in names if (resources.files(name) / "migrations").is_dir()]


@asynccontextmanager
async def unconnected(settings: Settings) -> AsyncIterator[Mesh]:
    """A mesh that has its parts but no bus."""
    mesh = Mesh(settings)
    async with mesh.resources:
        yield mesh
