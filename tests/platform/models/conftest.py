import socket

import pytest

from classmesh.platform.connections import Connections
from classmesh.platform.models import Models, Use, backoff
from classmesh.platform.settings import Settings
from classmesh.v1.school_service_pb2 import Connection, SchoolSettings
from tests.support.providers import stand_in


class Layer:
    """The model layer on one connection, with no bus. The school's tests cover the path through the bus."""

    def __init__(self, connection, **settings):
        self.connection = connection
        self.settings = Settings(**settings)
        self.models = Models(self)

    def part(self, kind):
        assert kind is Connections
        return self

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


@pytest.fixture
def connect(provider, monkeypatch):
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
        allowed.add(url)
        return Layer(Connection(model=model, base_url=url, api_key=key), **settings)

    yield connect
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
