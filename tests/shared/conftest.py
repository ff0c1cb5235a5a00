from contextlib import AsyncExitStack

import pytest

from classmesh.client import Client


@pytest.fixture(scope="session")
async def lesson(server):
    async with server.client() as client:
        return await client.finished_lesson((await client.create_lesson("Photosynthesis, for thirty")).id)


@pytest.fixture
async def host(server):
    async with server.client() as client:
        yield client


@pytest.fixture
async def room(host, lesson):
    return await host.start_class(lesson.id)


@pytest.fixture
async def code(host, room):
    return (await host.share_class(room.id)).code


@pytest.fixture
async def join(server, code):
    """Joins the class with a client of its own, whose `guest` says who it is."""
    async with AsyncExitStack() as clients:

        async def joined(name, typed=code):
            client = await clients.enter_async_context(Client(server.url, None))
            client.guest = await client.join_class(typed, name)
            client.id = client.guest.person.id
            return client

        yield joined
