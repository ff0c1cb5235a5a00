"""Reaching a deployment's parts without importing a service."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module, resources
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import Any

from pydantic import SecretStr

from classmesh.client.address import local_server
from classmesh.local import folder
from classmesh.local.broker import child_broker
from classmesh.local.children import end_leftovers
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import SERVICES, Mesh
from classmesh.platform.settings import Settings


def _all_packages() -> list[str]:
    starts = entry_points(group="classmesh.services")
    return [starts[service].module.partition(".")[0] for service in SERVICES]


def packages() -> list[str]:
    """The packages of the services that keep tables, in starting order."""
    return [name for name in _all_packages() if (resources.files(name) / "migrations").is_dir()]


def hooks(name: str) -> list[Any]:
    """Whatever has this name in the `admin` module of each service that has one."""
    modules = [import_module(f"{each}.admin") for each in _all_packages() if find_spec(f"{each}.admin")]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def is_cluster(settings: Settings) -> bool:
    """Otherwise the deployment is the `classmesh up` of the data folder."""
    return "nats_url" in settings.model_fields_set


@asynccontextmanager
async def unconnected(settings: Settings) -> AsyncIterator[Mesh]:
    """A mesh that has its parts but no bus."""
    mesh = Mesh(settings)
    async with mesh.resources:
        yield mesh


def running_bus(settings: Settings) -> Settings | None:
    """Settings that reach the cluster's bus, or that of the folder's server if it is running."""
    if is_cluster(settings):
        return settings
    try:
        local_server(settings.data)
    except ClassmeshError:
        return None
    config = json.loads((settings.data / "nats/nats.conf").read_bytes())
    token = SecretStr(config["authorization"]["token"])
    return settings.model_copy(update={"nats_url": f"nats://{config['listen']}", "nats_token": token})


@asynccontextmanager
async def with_bus(settings: Settings) -> AsyncIterator[Settings]:
    """Settings that reach the deployment's bus. A stopped folder's broker runs during the block."""
    if reached := running_bus(settings):
        yield reached
        return
    if not (settings.data / "nats").is_dir():
        message = (
            f"No server has run in {settings.data}. Set CLASSMESH_DATA, or CLASSMESH_NATS_URL for a cluster."
        )
        raise ClassmeshError(Code.FAILED_PRECONDITION, "NO_DEPLOYMENT", message)
    with folder.claimed(settings.data):
        end_leftovers((settings.data / "children").glob("*.json"))
        async with child_broker(folder.with_secrets(settings)) as reached:
            yield reached
