import socket

import pytest

from classmesh.platform import topology
from classmesh.platform.connections import Connections
from classmesh.platform.limits import Limits
from classmesh.platform.models import Models, Use, backoff
from classmesh.platform.settings import Settings
from classmesh.platform.streams import Stream
from classmesh.v1.school_service_pb2 import Connection, SchoolSettings
from tests.support.meshes import mesh_of
from tests.support.providers import stand_in


class Layer:
    """The model layer on one connection. The school's tests cover how connections reach it."""

    def __init__(self, mesh, connection, **settings):
        self.connection = connection
        self.settings = Settings(**settings)
        self.parts = {Connections: self, Limits: Limits(mesh)}
        self.part = self.parts.get
        self.models = Models(self)

    async def of(self, school_id):
        return SchoolSettings(model=self.connection)

    def stream(self, **options):
        return self.models.stream("school", Use.AGENT, [{"role": "user", "content": "Why?"}], **options)

    async def text(self, **options):
        async with self.stream(**options) as reply:
            return "".join([text async for text in reply])

    async def write(self, draft, **options):
        messages = [{"role": "system", "content": "Teach."}, {"role": "user", "content": "Fractions"}]
        return await self.models.write("school", Use.SCENE, messages, draft, **options)


@pytest.fixture(scope="package")
async def provider():
    async with stand_in() as provider:
        yield provider


@pytest.fixture(scope="package")
async def mesh(tmp_path_factory):
    async with mesh_of(tmp_path_factory.mktemp("models")) as mesh:
        yield mesh


@pytest.fixture
async def connect(provider, mesh, monkeypatch):
    """Makes layers. A connection to anywhere but their addresses is stopped here, and fails the test."""
    allowed, strays = set(), []
    real_connect, real_lookup = socket.socket.connect, socket.getaddrinfo

    def guarded(real, address_in):
        def call(*arguments, **options):
            host, port = address_in(arguments)[:2]
            if f"http://{host}:{port}" not in allowed:
                strays.append((host, port))
                raise OSError("Only the chosen model may be contacted.")
            return real(*arguments, **options)

        return call

    monkeypatch.setattr(socket.socket, "connect", guarded(real_connect, lambda arguments: arguments[1]))
    monkeypatch.setattr(socket, "getaddrinfo", guarded(real_lookup, lambda arguments: arguments))
    monkeypatch.setattr(backoff, "FIRST_PAUSE_S", 0.005)

    def connect(model="openai/tutor", key="sk-secret-123", url=provider.url, **settings):
        allowed.update([url, settings.get("fallback_model_base_url")])
        return Layer(mesh, Connection(model=model, base_url=url, api_key=key), **settings)

    yield connect
    await mesh.tasks.close()
    await Stream(mesh.bus, topology.LIMITS).purge("limit.>")
    assert not strays


@pytest.fixture
def layer(connect):
    return connect()


@pytest.fixture
def closed_url():
    """An address of ours at which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}"
